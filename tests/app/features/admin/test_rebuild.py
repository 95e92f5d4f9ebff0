from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from photosynthesis_server.features.admin import rebuilding
from tests.app.features.admin.support import refuse, sql, succeed
from tests.support.clients import Party
from tests.support.games import SETUP

SPOIL = (
    "UPDATE tables SET status = 'lobby', listed = NOT listed, turn_guest = 'x', due_at = NULL, "
    "summary = '', updated_at = 0, invite_version = 99",
    "DELETE FROM members",
    "DELETE FROM mentions",
    "INSERT INTO members SELECT 'stranger', id FROM tables",
)


def projections(url):
    return [sorted(sql(url, f"SELECT * FROM {name}")) for name in ("tables", "members", "mentions")]


@pytest.mark.slow
def test_spoilt_lists_are_reported_and_then_made_again_as_they_were(own_server):
    url = own_server.database_url
    timed = Party(own_server, pace={"kind": "slow"}).play(*SETUP)
    own_server.advance(minutes=1)
    timed.play("buy seed")
    lobby = Party(own_server, 3, start=False, visibility="public")
    lobby.host.command(lobby.id, "remove", guest=lobby.guests[2].id)
    before = projections(url)
    assert succeed(url, "rebuild") == "Rebuilt the lists of 2 tables: none had differed.\n"

    for statement in SPOIL:
        sql(url, statement)
    assert "2 damaged" in refuse(url, "verify")
    assert succeed(url, "rebuild") == "Rebuilt the lists of 2 tables: 2 had differed.\n"
    assert projections(url) == before


def test_a_damaged_log_is_named_and_holds_up_no_other_table(own_server):
    url, damaged, sound = own_server.database_url, Party(own_server), Party(own_server)
    sql(url, f"DELETE FROM events WHERE table_id = '{damaged.id}' AND version = 2")
    sql(url, "DELETE FROM members")
    assert f"{damaged.id}: event 2 is missing; it was left" in refuse(url, "rebuild")
    assert sql(url, "SELECT DISTINCT table_id FROM members") == [(sound.id,)]


def test_a_move_that_is_made_during_a_rebuild_is_not_overwritten(own_server, monkeypatch):
    url, party = own_server.database_url, Party(own_server)
    sql(url, "DELETE FROM members")
    replay_stored, moves = rebuilding.replay_stored, []

    async def replay_and_then_move(*arguments):
        table = await replay_stored(*arguments)
        moves.append(other_thread.submit(party.play, "place a1"))
        # Without the lock, the move would be done in this time.
        wait(moves, timeout=0.3)
        return table

    monkeypatch.setattr(rebuilding, "replay_stored", replay_and_then_move)
    with ThreadPoolExecutor(1) as other_thread:
        succeed(url, "rebuild")
    moves[0].result()
    assert "none damaged" in succeed(url, "verify")


@pytest.mark.slow
def test_a_server_rebuilds_the_lists_once_after_an_upgrade(own_server):
    url, party = own_server.database_url, Party(own_server)
    for built_for, listed in (("value", 0), ("'0001'", 1)):
        own_server.stop()
        sql(url, "DELETE FROM members")
        sql(url, f"UPDATE site_values SET value = {built_for} WHERE name = 'projections'")
        assert len(party.host.at(own_server.start()).get("/me/tables")["tables"]) == listed
