"""Who may delete which table, and what a deletion leaves."""

import asyncio

import pytest

from photosynthesis_server.features.records.deletion import may_delete
from photosynthesis_server.rooms.store import TableStore
from photosynthesis_server.tables.events import Merged
from photosynthesis_server.tables.folding import history
from tests.support.clients import refusal
from tests.support.games import SETUP
from tests.support.tables import ADA, BO, CY, PureTable

RECORD = {"format": 1, "players": ["Priya Rao", "Bo"], "actions": SETUP}
AGAINST_A_BOT = {"seats": 2, "order": "seated", "bots": ["beginner"], "start": True}


def deleters(game):
    past = [*history("t", game.log)]
    return [guest for guest in (ADA, BO, CY) if may_delete(guest.id, game.log, past)]


def lobby_with_a_bot():
    game = PureTable(1, start=False, seats=4)
    game.command(ADA, "add_bot", level="casual")
    return game


def hand_over(game, giver, taker):
    game.command(taker, "ask_seat", seat_id=game.table.own_seat(giver.id).id)
    game.answer(giver)
    assert game.table.members == {taker.id}


def test_a_game_against_bots_alone_is_its_openers_from_its_start_on():
    game = lobby_with_a_bot()
    assert deleters(game) == []
    game.command(ADA, "start")
    game.command(BO, "ask_seat", seat_id=1)
    game.answer(ADA, agree=False)
    assert deleters(game) == [ADA]
    game.command(ADA, "resign")
    assert deleters(game) == [ADA]


@pytest.mark.parametrize("other", ["stays", "left the lobby", "is removed", "shares the screen"])
def test_a_game_in_which_another_person_had_a_seat_is_nobodys(other):
    game = lobby_with_a_bot()
    if other == "shares the screen":
        game.command(ADA, "add_seat", name="Bo")
    else:
        game.join(BO)
    if other == "left the lobby":
        game.command(BO, "leave")
    game.command(ADA, "start")
    if other == "is removed":
        game.command(ADA, "remove", guest=BO.id)
    assert deleters(game) == []


def test_a_seat_that_changed_hands_counts_unless_both_are_one_person():
    game = lobby_with_a_bot()
    game.command(ADA, "start")
    hand_over(game, ADA, BO)
    assert deleters(game) == []
    hand_over(game, BO, ADA)
    assert deleters(game) == []
    game.append(Merged(ADA.id, BO.id))
    game.append(Merged(BO.id, CY.id))
    assert CY in deleters(game)


def test_merging_two_opponents_does_not_make_their_game_deletable():
    game = PureTable()
    game.append(Merged(BO.id, ADA.id))
    assert deleters(game) == []


@pytest.mark.parametrize("kind", ["record", "branch", "game"])
def test_the_opener_deletes_it_for_everyone(server, kind):
    ada, bo = server.guest("Ada"), server.guest("Bo")
    if kind == "branch":
        source = bo.post("/records", RECORD)["id"]
        position = {"actions": SETUP, "seat": 0, "level": "beginner"}
        table = ada.post(f"/tables/{source}/branches", position)["id"]
    else:
        opening = ("/records", RECORD) if kind == "record" else ("/tables", AGAINST_A_BOT)
        table = ada.post(*opening, key="once")["id"]
    path = f"/tables/{table}"
    assert [guest.get(f"{path}/deletion")["allowed"] for guest in (ada, bo)] == [True, False]
    assert refusal(bo.call, "DELETE", path) == "cannot_delete"
    with bo.socket(table) as watching:
        watching.command("chat", text="Is that Priya?")
        ada.call("DELETE", path)
        assert watching.closing() == (4404, "unknown_table")
    assert [refusal(ada.call, method, path) for method in ("GET", "DELETE")] == [
        "unknown_table"
    ] * 2
    assert ada.get("/me/tables")["tables"] == []
    for rows in ("events", "chat", "mentions", "idempotency_keys"):
        assert server.sql(f"SELECT 1 FROM {rows} WHERE table_id = '{table}'") == []


def test_a_record_follows_its_opener_through_a_merge_and_one_without_is_nobodys(server):
    ada, phone = server.guest("Ada"), server.guest("Ada's phone")
    own, nobodys = (each.post("/records", RECORD)["id"] for each in (phone, server.client()))
    phone.post("/recoveries", {"key": ada.post("/me/recovery")["key"], "merge": True})
    codes = [refusal(ada.call, "DELETE", f"/tables/{table}") for table in (own, nobodys)]
    assert codes == [None, "cannot_delete"]


def test_a_game_offers_a_new_rematch_once_its_rematch_is_deleted(server):
    ada = server.guest()
    first = ada.post("/tables", AGAINST_A_BOT)["id"]
    ada.command(first, "resign")
    ada.command(first, "play_again")
    second = ada.view(first)["rematch"]
    ada.call("DELETE", f"/tables/{second}")
    assert ada.get(f"/tables/{first}/current")["id"] == first
    ada.command(first, "play_again")
    third = ada.view(first)["rematch"]
    ada.call("DELETE", f"/tables/{first}")
    assert [each["id"] for each in ada.get("/me/tables")["tables"]] == [third]
    assert ada.view(third)["status"] == "playing"


def test_a_seat_that_is_handed_over_during_the_request_keeps_the_game(server, monkeypatch):
    ada, bo, delete = server.guest("Ada"), server.guest("Bo"), server.parts[TableStore].delete
    table = ada.post("/tables", AGAINST_A_BOT)["id"]
    bo.command(table, "ask_seat", seat_id=1)
    (request,) = ada.view(table)["requests"]

    async def hand_over_first(*arguments):
        await asyncio.to_thread(ada.command, table, "answer", request_id=request["id"], agree=True)
        await delete(*arguments)

    monkeypatch.setattr(server.parts[TableStore], "delete", hand_over_first)
    assert refusal(ada.call, "DELETE", f"/tables/{table}") == "cannot_delete"
    assert bo.view(table)["seats"][0]["guest"] == bo.id


@pytest.mark.slow
def test_another_process_closes_its_sockets_too(pair):
    one, other = pair
    ada = one.guest()
    table = ada.post("/tables", AGAINST_A_BOT)["id"]
    with ada.at(other).socket(table) as socket:
        socket.next("snapshot")
        ada.call("DELETE", f"/tables/{table}")
        other.advance()
        assert socket.closing() == (4404, "unknown_table")
    assert refusal(ada.at(other).view, table) == "unknown_table"
