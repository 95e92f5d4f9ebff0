import pytest

from photosynthesis_server.features.admin import verifying
from tests.app.features.admin.support import SETUP, refuse, sql, succeed
from tests.support.clients import Party
from tests.support.games import conformance_game

DAMAGE = {
    "DELETE FROM events WHERE table_id = '{}' AND version = 2": "event 2 is missing",
    "DELETE FROM events WHERE table_id = '{}'": "its log is empty",
    "DELETE FROM events WHERE table_id = '{}' AND version > 4": "its listing differs",
    "UPDATE events SET data = '[' WHERE table_id = '{}' AND version = 3": "event 3 does not replay",
    "UPDATE events SET data = replace(data, 'g4', 'd4') WHERE table_id = '{}'": "event 5 does not",
    "UPDATE tables SET status = 'lobby' WHERE id = '{}'": "its listing differs",
    "UPDATE tables SET summary = '' WHERE id = '{}'": "its listing differs from its log in summary",
    "DELETE FROM members WHERE table_id = '{}'": "its listing differs from its log in members",
}


def test_every_kind_of_sound_table_passes(own_server):
    pace = {"kind": "live", "bank": 600, "increment": 15}
    timed = Party(own_server, pace=pace).play(*SETUP, "buy seed", "end", "buy seed")
    timed.guests[1].command(timed.id, "undo", step=7)
    # As the server marks live clocks after an outage. The claim keeps it from seeing to them.
    own_server.sql(f"UPDATE tables SET due_at = 0, claimed_until = {2**62}")
    lobby = Party(own_server, 3, start=False, visibility="public")
    lobby.host.command(lobby.id, "remove", guest=lobby.guests[2].id)
    resigned = Party(own_server)
    resigned.host.command(resigned.id, "resign")
    resigned.rematch()
    record = {"format": 1, "players": ["A", "B"], "rules": {}, "actions": conformance_game(2)}
    lobby.host.post("/records", record)
    assert succeed(own_server.database_url, "verify") == "Checked 5 tables: none damaged.\n"


@pytest.mark.slow
def test_each_damaged_table_is_named_with_its_fault(own_server, monkeypatch):
    monkeypatch.setattr(verifying, "_PAGE", 2)
    sound, *others = [Party(own_server).play(*SETUP[:2]).id for _ in range(len(DAMAGE) + 1)]
    own_server.stop()
    url = own_server.database_url
    for table_id, statement in zip(others, DAMAGE, strict=True):
        sql(url, statement.format(table_id))

    report = refuse(url, "verify")
    for table_id, fault in zip(others, DAMAGE.values(), strict=True):
        assert f"{table_id}: {fault}" in report
        succeed(url, "delete-table", table_id, "--yes")
    assert sound not in report
    assert "Checked 9 tables: 8 damaged.\n`photosynthesis rebuild` mends" in report
    assert succeed(url, "verify") == "Checked 1 table: none damaged.\n"
