from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.support.clients import refusal
from tests.support.devices import link_of
from tests.support.games import conformance_game, play
from tests.support.groups import Circle
from tests.support.practice import practice_game
from tests.support.servers import ServerThread

PATH = "/me/practice-games"


@pytest.mark.parametrize("players", [2, 4])
def test_a_practice_game_joins_its_players_games_and_counts_nowhere(server, players):
    circle = Circle(server)
    ada, before = circle.admin, circle.admin.get("/me/results")
    table = ada.post(PATH, practice_game(uuid4().hex, players))["id"]
    view, final = ada.view(table), play(conformance_game(players), players)
    assert (view["origin"], view["status"]) == ("practice", "finished")
    assert view["game"] == final.to_dict()
    assert [seat["guest"] or seat["bot"] for seat in view["seats"]][:2] == ["casual", ada.id]
    assert {(row["counts"], row["why_not"]) for row in view["results"]} == {(False, "practice")}
    assert [each["id"] for each in ada.get("/me/tables")["tables"]] == [table]
    assert ada.get("/me/results") == before
    assert refusal(ada.post, f"{circle.path}/games", {"table": table})
    assert circle.read("/tables")["tables"] == []
    ada.call("DELETE", f"/tables/{table}")
    assert ada.get("/me/tables")["tables"] == []


def test_it_is_kept_once_through_races_and_a_merge(server):
    ada, phone, game = server.guest(), server.guest(), practice_game(uuid4().hex)
    with ThreadPoolExecutor(4) as tabs:
        [table] = set(tabs.map(lambda _: phone.post(PATH, game)["id"], range(4)))
    phone.post("/links", link_of(ada) | {"merge": True})
    assert ada.post(PATH, game)["id"] == table
    assert [each["id"] for each in ada.get("/me/tables")["tables"]] == [table]


def test_only_a_whole_legal_game_is_kept(server):
    ada, game = server.guest(), practice_game(uuid4().hex)
    actions = game["record"]["actions"]

    def refused(**record):
        return refusal(ada.post, PATH, game | {"record": game["record"] | record})

    assert refused(actions=actions[:-1]) == "practice_unfinished"
    resigned = {"reason": "resigned", "winners": [1]}
    assert refused(actions=actions[:-1], result=resigned) == "practice_unfinished"
    assert refused(actions=actions[1:]) == "invalid_record_action"
    assert refusal(ada.post, PATH, game | {"seat": 2}) == "unknown_seat"
    assert ada.get("/me/tables")["tables"] == []


def test_a_passphrase_guards_it_like_any_new_table(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", passphrase="oak") as server:
        ada = server.guest()
        assert refusal(ada.post, PATH, practice_game()) == "passphrase_required"
        ada.post("/me/passphrase", {"passphrase": "oak"})
        assert ada.view(ada.post(PATH, practice_game())["id"])["origin"] == "practice"
