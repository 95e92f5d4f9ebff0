"""A deleted person's name goes from wherever others have carried it."""

import json

import pytest

from photosynthesis_server.features.guests import deleting
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.rooms.dispatcher import Dispatcher
from photosynthesis_server.rooms.registry import Rooms
from photosynthesis_server.rooms.store import TableStore
from photosynthesis_server.tables import openings
from photosynthesis_server.tables.commands import Join
from photosynthesis_server.tables.option_inputs import Options
from tests.app.features.admin.support import everything_in, refuse, succeed
from tests.support.clients import Party
from tests.support.devices import link_of
from tests.support.groups import Circle
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


@pytest.fixture
def server(new_database):
    with ServerThread(new_database()) as running:
        yield running


def delete(server, guest):
    guest.call("DELETE", "/me")
    wait_for(lambda: not server.sql(f"SELECT 1 FROM guests WHERE id = '{guest.id}'"))


def stored(server, folder, *, but=()):
    rows = everything_in(server.database_url, folder)
    return json.dumps([rows[name] for name in rows if name not in but])


def handed_over_and_played_on(server):
    """Zed's seat goes to Cy, who plays two more games under that name, and sits out a third."""
    party, cy = Party(server), server.guest("Cy")
    ada, zed = party.guests
    zed.command(party.id, "set_seat", seat_id=2, name="Zed")
    cy.command(party.id, "ask_seat", seat_id=2)
    zed.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    party.guests[1] = cy
    cy.command(party.id, "chat", text="Hello")
    for _ in range(2):
        cy.command(party.begin().id, "ask_hints")
        ada.command(party.id, "resign")
        party.id = party.rematch()
    ada.command(party.id, "resign")
    cy.command(party.id, "play_again", agree=False)
    ada.command(party.id, "play_again")
    assert ada.view(party.view()["rematch"])["sat_out"] == [
        {"name": "Zed", "unnamed": None, "wins": 2}
    ]
    return party, zed


def test_from_the_rematches_of_a_seat_that_was_handed_over(server, tmp_path):
    party, zed = handed_over_and_played_on(server)
    delete(server, zed)
    assert "Zed" not in stored(server, tmp_path)
    assert {seat["name"] for seat in party.view()["seats"]} == {"Ada", "Former player"}
    assert party.host.view(party.view()["rematch"])["sat_out"] == []
    assert "none damaged" in succeed(server.database_url, "verify")


def test_from_the_games_of_the_place_that_they_were_given_back(server, tmp_path):
    circle, heir = Circle(server), server.guest("Bo again")
    ada, bo = circle.guests
    game = circle.duel(ada, bo)
    bo.command(game.id, "chat", text="Well played")
    circle.give_place(bo, to=heir)
    delete(server, heir)
    assert "Bo" not in stored(server, tmp_path, but=["guests"]).replace("\\", "").split('"')
    assert [seat["name"] for seat in game.view()["seats"]] == ["Ada", "Former player"]
    assert circle.results() == {"Ada": (1, 1)}


def test_from_the_records_that_they_opened(server, tmp_path):
    zed = server.guest("Zed")
    zed.post("/records", {"format": 1, "players": ["Zed", "Zed's friend"], "actions": []})
    delete(server, zed)
    assert "Zed" not in stored(server, tmp_path)


@pytest.mark.parametrize("sits_down", ["before the deletion", "after it"])
@pytest.mark.parametrize("stays", [True, False])
def test_from_a_seat_that_was_taken_during_a_merge(server, tmp_path, sits_down, stays):
    zed, heir, party = server.guest("Zed"), server.guest("Heir"), Party(server, 1, start=False)
    parts, late = server.parts, Guest(zed.id, "Zed")

    async def sit_down_late():
        async with parts[Rooms].visit(party.id) as room:
            await parts[Dispatcher].submit(room, late, Join(0))
        lobby = openings.lobby(late, Options(seats=2).chosen())
        async with parts[Database].transaction() as connection:
            await parts[TableStore].create(connection, "a" * 20, lobby, server.clock())

    zed.post("/links", link_of(heir) | {"merge": True})
    steps = [lambda: server.call(sit_down_late()), lambda: delete(server, heir)]
    for step in steps if sits_down == "before the deletion" else reversed(steps):
        step()
    if not stays:
        party.host.command(party.id, "remove", guest=zed.id)
    if sits_down == "after it":
        server.advance(minutes=1)
        wait_for(lambda: server.advance() or not server.sql("SELECT 1 FROM departures"))
    assert "Zed" not in stored(server, tmp_path)


@pytest.mark.slow
def test_verify_finds_the_names_that_were_left_and_rebuild_erases_them(
    server, tmp_path, monkeypatch
):
    party, zed = handed_over_and_played_on(server)
    erase = deleting.Eraser._erase_from_present

    async def only_its_own_table(eraser, table_id, wanted):
        return None if wanted.borne else await erase(eraser, table_id, wanted)

    with monkeypatch.context() as patch:
        patch.setattr(deleting.Eraser, "_erase_from_present", only_its_own_table)
        delete(server, zed)
    ghost = server.guest("Zed the second")
    ghost.post("/tables", {"seats": 2})
    server.sql(f"DELETE FROM tokens WHERE guest_id = '{ghost.id}'")
    server.sql(f"DELETE FROM guests WHERE id = '{ghost.id}'")

    report = refuse(server.database_url, "verify")
    assert report.count("a seat has the name of someone who was deleted") == 2
    succeed(server.database_url, "rebuild")
    assert "Zed" not in stored(server, tmp_path)
    assert "none damaged" in succeed(server.database_url, "verify")
    assert party.view()["status"] == "finished"
