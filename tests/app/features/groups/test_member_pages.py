"""A member's page, the tree that they like, and what a group shows of ratings and handicaps."""

import pytest

from photosynthesis_server.features.lobbies import lists
from tests.support.clients import Party, refusal
from tests.support.devices import link_of
from tests.support.groups import Circle


def wish(guest, species):
    return guest.call("PATCH", "/me", {"species": species})


def games_of(circle, guest):
    found, cursor = [], ""
    while cursor is not None:
        page = circle.read(f"/members/{guest.id}/tables", cursor=cursor)
        found, cursor = [*found, *(table["id"] for table in page["tables"])], page["next"]
    return found


@pytest.mark.slow
def test_a_page_and_the_records_tell_of_a_handicap(server):
    circle = Circle(server)
    ada, bo = circle.guests
    game = circle.handicapped_game(ada, bo)
    (listed,) = circle.read(f"/members/{bo.id}/tables")["tables"]
    page, score = circle.read(f"/members/{bo.id}"), listed["scores"][1]
    assert (page["name"], page["games"], page["scores"]) == ("Bo", 1, [[listed["finished"], score]])
    terms = {"table": game.id, "handicap": 9, "rival_handicap": 0, "revolutions": 3}
    assert page["bests"][0] == {"kind": "score", "value": score, **terms}
    record = circle.read("/standings")["records"][0]
    assert record["handicap" if record["guest"] == bo.id else "rival_handicap"] == 9

    lobby = circle.table(ada, bo, start=False, even_out=True)
    shown = [circle.read(f"/members/{guest.id}")["handicap"]["now"] for guest in (ada, bo)]
    assert [seat["handicap"] for seat in lobby.view()["seats"]] == shown != [0, 0]


@pytest.mark.slow
def test_their_games_are_paged_and_come_with_their_place(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    earlier = [circle.duel(ada, bo).id for _ in range(lists.PAGE)]
    circle.duel(ada, cy)
    circle.table(ada, bo)
    circle.give_place(bo, to=(again := server.guest("Bo again")))
    assert refusal(games_of, circle, bo) == refusal(circle.read, f"/members/{bo.id}")
    assert refusal(games_of, circle, bo) == "unknown_member"
    assert games_of(circle, again) == earlier[::-1]
    latest = circle.duel(again, cy).id
    assert games_of(circle, again) == [latest, *earlier[::-1]]
    bo.post(f"/group-invites/{circle.invite()}")
    assert games_of(circle, bo) == []


def test_tables_give_the_tree_that_someone_likes_when_it_is_free(server):
    party = Party(server, 1, start=False, seats=3)
    bo, cy = server.guest("Bo"), server.guest("Cy")
    assert wish(bo, "Maple") == bo.get("/me") == {"id": bo.id, "name": "Bo", "species": "maple"}
    assert wish(cy, "maple") | {"name": "C"} == cy.call("PATCH", "/me", {"name": "C"})
    for guest in (bo, cy):
        guest.post(f"/invites/{party.invite}")
    assert [seat["species"] for seat in party.view()["seats"]] == ["oak", "maple", "spruce"]
    assert cy.view(cy.post("/tables", {"seats": 2})["id"])["seats"][0]["species"] == "maple"
    assert refusal(wish, bo, "birch") == "invalid_request"
    assert wish(bo, None)["species"] is None


@pytest.mark.parametrize(("heirs", "kept"), [(None, "maple"), ("poplar", "poplar")])
def test_a_merge_keeps_one_tree(server, heirs, kept):
    old, ada = server.guest("Old"), server.guest("Ada")
    wish(old, "maple")
    wish(ada, heirs)
    old.post("/links", link_of(ada) | {"merge": True})
    assert ada.get("/me")["species"] == kept


def test_a_split_keeps_trees_the_short_game_and_evens_out(server):
    circle = Circle(server, 5)
    ada, bo, *_ = circle.guests
    wish(bo, "maple")
    lobby = circle.table(ada, start=False, seats=4, rules={"revolutions": 2})
    ada.command(lobby.id, "even_out")
    options = circle.read()["options"]
    assert (options["rules"]["revolutions"], options["even_out"]) == (2, True)
    again = ada.post("/tables", options | {"group": circle.id})["id"]
    assert ada.view(again)["options"] == lobby.view()["options"]

    everyone = {"guests": [guest.id for guest in circle.guests]}
    for table in ada.post(f"{circle.path}/split", everyone)["tables"]:
        trees = {seat["guest"]: seat["species"] for seat in ada.view(table)["seats"]}
        assert trees.get(bo.id, "maple") == "maple"
        for guest in (guest for guest in circle.guests if guest.id in trees):
            guest.post(f"/tables/{table}/join")
        assert all(seat["basis"] for seat in ada.view(table)["seats"])
        options = ada.view(table)["options"]
        assert (options["rules"]["revolutions"], options["even_out"]) == (2, True)


def test_hidden_ratings_reach_nobody_and_are_not_lost(server):
    circle = Circle(server, 5)
    ada, bo, *_ = circle.guests
    circle.duel(bo, ada)
    before, version = circle.read("/standings"), circle.read()["standings_version"]
    answer = ada.call("PATCH", circle.path, {"hide_ratings": True})
    assert answer == {"name": "Tuesday foresters", "hide_ratings": True}
    assert circle.read()["standings_version"] > version
    assert ada.call("PATCH", circle.path, {"name": "Elms"})["hide_ratings"]
    for span in ("all", "season"):
        rows = circle.read("/standings", span=span)["standings"]
        assert {(row["rating"], *row["ratings"]) for row in rows} == {(None,)}
    assert "rating" not in str(circle.read(f"/members/{bo.id}"))
    split = {"by": "rating", "guests": [guest.id for guest in circle.guests]}
    assert refusal(ada.post, f"{circle.path}/split", split) == "ratings_hidden"
    ada.call("PATCH", circle.path, {"hide_ratings": False})
    assert circle.read("/standings") == before
