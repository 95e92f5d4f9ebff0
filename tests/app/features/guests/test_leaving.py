"""Taking one's games along, and deleting oneself."""

import asyncio
import io
import json
import zipfile

import pytest

from photosynthesis_server.features.guests import deleting
from photosynthesis_server.features.records import download
from photosynthesis_server.platform.storage import schema
from tests.app.features.admin.support import everything_in
from tests.support.authenticator import Passkey
from tests.support.clients import Party, refusal
from tests.support.devices import another_device, link_of, subscribe
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def gone(server, guest):
    return not server.sql(f"SELECT 1 FROM guests WHERE id = '{guest.id}'")


def test_downloaded_games_have_safe_names_and_open_again(server, monkeypatch):
    monkeypatch.setattr(download, "GAMES_A_FILE", 1)
    party = Party(server).play(*SETUP)
    ada, bo = party.guests
    bo.command(party.id, "set_seat", seat_id=2, name='../Zoë\\ 🌳:"*')
    bo.command(party.id, "resign")
    ada.post("/tables", {"seats": 2})
    server.advance(seconds=1)
    party.rematch()

    def files(part):
        content = ada.request("GET", "/me/games", params={"part": part}).content
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    ((name, record),) = files(1).items()
    assert (name[:5], name[15:]) == ("0001-", "-Ada-Zoë.json")
    opened = ada.request("POST", "/records", content=record).json()["id"]
    assert ada.get(f"/tables/{opened}/record") == ada.get(f"/tables/{party.id}/record")
    # The rematch, and the record that she has just opened.
    assert [name[:5] for part in (2, 3, 4) for name in files(part)] == ["0002-", "0003-"]


@pytest.mark.slow
def test_deleting_oneself_leaves_no_name_also_of_guests_merged_before(new_database, tmp_path):
    with ServerThread(new_database()) as server:
        party, zed, earlier = Party(server), server.guest("Zed-1"), server.guest("Zed-2")
        ada, bo = party.guests
        bo.command(party.id, "set_seat", seat_id=2, name="Zed-3")
        bo.command(party.id, "set_seat", seat_id=2, name="Zed-4")
        bo.command(party.id, "chat", text="Zed-5")
        earlier.command(party.id, "ask_seat", seat_id=1)
        for guest, into in ((earlier, bo), (bo, zed)):
            guest.post("/links", link_of(into) | {"merge": True})
        phone, key = another_device(server, zed), zed.post("/me/recovery")
        subscribe(server, phone, "Zed-6")
        Passkey(server).save(zed)
        link_of(zed)

        with phone.socket(party.id) as phones, ada.socket(party.id) as adas:
            adas.until_present(ada, zed)
            zed.call("DELETE", "/me")
            assert refusal(server.client().post, "/recoveries", key) == "unknown_key"
            assert phones.closing() == (4401, "bad_token")
            view = adas.until(lambda view: view["seats"][1]["guest"] is None)
        assert (view["seats"][1]["name"], view["seats"][1]["bot"]) == ("Former player", "strong")
        wait_for(lambda: gone(server, zed))
        stored = everything_in(server.database_url, tmp_path)
    assert "Zed-" not in json.dumps(stored)
    assert '"Bo"' not in json.dumps([event["data"] for event in stored["events"]]).replace("\\", "")
    personal = {name for name, table in schema.metadata.tables.items() if "guest_id" in table.c}
    holding = {name for name in personal if zed.id in {row["guest_id"] for row in stored[name]}}
    assert holding == {"mentions", "chat"}, "a random id in logs, and on a blanked last message"


@pytest.mark.slow
def test_a_deletion_that_is_cut_short_finishes_by_itself(new_database, monkeypatch):
    with ServerThread(new_database()) as server, monkeypatch.context() as patch:
        party, reached = Party(server), []

        async def hang(*_):
            reached.append(True)
            await asyncio.Future()

        patch.setattr(deleting.Eraser, "_rewrite", hang)
        party.host.call("DELETE", "/me")
        wait_for(lambda: reached)
    assert server.sql("SELECT 1 FROM events WHERE data LIKE '%Ada%'")
    server.clock.offset += deleting.CLAIM
    with server:
        wait_for(lambda: gone(server, party.host))
    assert not server.sql("SELECT 1 FROM events WHERE data LIKE '%Ada%'")


def test_two_deletions_that_rewrite_one_event_do_not_undo_each_other(server, monkeypatch):
    party = Party(server)
    ada, bo = party.guests
    ada.command(party.id, "resign")
    rematch, rewrite, overtaken = party.rematch(), deleting.Eraser._rewrite, []

    async def after_bos(eraser, table_id, *rest):
        if table_id == rematch and not overtaken:
            overtaken.append(True)
            await eraser.delete(bo.id, lambda *_: None)
        return await rewrite(eraser, table_id, *rest)

    monkeypatch.setattr(deleting.Eraser, "_rewrite", after_bos)
    ada.call("DELETE", "/me")
    wait_for(lambda: gone(server, ada))
    ((created,),) = server.sql(
        f"SELECT data FROM events WHERE table_id = '{rematch}' AND version = 1"
    )
    assert [seat["name"] for seat in json.loads(created)["seats"]] == ["", ""]
