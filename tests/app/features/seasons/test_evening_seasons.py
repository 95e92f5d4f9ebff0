"""Seasons whose rounds are splits, and seasons without rounds."""

import pytest

from tests.support.clients import refusal
from tests.support.games import conformance_game
from tests.support.groups import Circle
from tests.support.waiting import wait_for


def start(circle, **terms):
    return circle.admin.post(f"{circle.path}/season", terms or None)


def play_round(circle, *duels):
    """Each is its winner and its loser."""
    circle.server.clock.offset += 1
    for party, (winner, _) in zip(circle.split(*duels), duels, strict=True):
        party.won_by(winner)


def test_rounds_a_final_and_a_champion_who_is_kept(server):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    assert start(circle, name=" Winter  league ", rounds=3, best=2, final=2)["number"] == 1
    final = f"{circle.path}/seasons/1/final"
    play_round(circle, (bo, ada), (cy, di))
    play_round(circle, (bo, cy), (di, ada))
    assert refusal(ada.post, final) == "rounds_left"
    outlooks = {row["name"]: row["outlook"]["state"] for row in circle.season()["standings"]}
    assert outlooks == {"Bo": "ahead", "Cy": "ahead", "Di": "behind", "Ada": "behind"}
    play_round(circle, (bo, di), (cy, ada))
    season = circle.season(1)
    assert (season["name"], season["stage"], season["champion"]) == ("Winter league", "final", None)
    assert circle.points() == [("Bo", 12), ("Cy", 12), ("Di", 6), ("Ada", 0)]
    assert [row["games"] for row in season["standings"]] == [3] * 4

    # A split is no round now, and the final's host cannot choose their rivals.
    assert refusal(circle.split) == "cannot_split"
    party = circle.party_at(ada.post(final)["table"])
    assert ada.post(final) == {"table": party.id}
    assert [(seat["name"], seat["held"]) for seat in party.view()["seats"]] == [
        ("Bo", True),
        ("Cy", True),
    ]
    assert refusal(bo.command, party.id, "remove", guest=cy.id) == "finalists_only"
    assert refusal(bo.command, party.id, "configure", options={"friendly": True}) == "season_table"
    party.won_by(cy)
    wait_for(lambda: circle.season()["ended"], "the season to end")

    assert start(circle)["number"] == 2
    circle.duel(ada, cy)
    cy.call("DELETE", f"{circle.path}/members/{cy.id}")
    past = circle.season(1)
    assert (past["champion"], past["champion_name"], len(past["tables"])) == (cy.id, "Cy", 7)
    assert [each["number"] for each in circle.read("/seasons")["seasons"]] == [2, 1]
    assert refusal(circle.season, 3) == "unknown_season"


@pytest.mark.slow
def test_a_table_of_four_gives_its_points_by_place_and_the_last_round_ends_the_season(server):
    circle = Circle(server, 4)
    start(circle, rounds=1)
    (party,) = circle.split(circle.guests)
    results = party.sit().play(*conformance_game(4)).view()["results"]
    assert sorted(row["place"] for row in results) == [1, 2, 3, 4]
    season = circle.season()
    by_guest = {row["guest"]: row["points"] for row in season["standings"]}
    assert by_guest == {row["guest"]: 2 * (4 - row["place"]) for row in results}
    assert season["champion"] == next(row["guest"] for row in results if row["won"])


def test_latecomers_join_the_round_and_a_friendly_split_or_a_rematch_is_none(server):
    circle = Circle(server, 6)
    ada, bo, cy, di, eve, fay = circle.guests
    start(circle, rounds=3)
    first, second = circle.split([ada, bo], [cy, di])
    first.sit(), second.sit()
    late, *_ = circle.split([eve, fay])
    assert late.view()["fixture"] == {"season": 1, "round": 1}
    for party in (first, second, late):
        party.won_by(party.guests[0])
    assert ada.view(first.rematch())["fixture"] is None
    friendly = circle.split(options={"seats": 4, "friendly": True})[0]
    assert (friendly.view()["fixture"], circle.season()["played"]) == (None, 1)


def test_a_finalist_who_cannot_come_is_passed_over(server):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    start(circle, rounds=1, final=2)
    play_round(circle, (bo, ada), (cy, di))
    final = f"{circle.path}/seasons/1/final"
    first = ada.post(final)["table"]
    second = circle.party_at(ada.post(final, {"without": [bo.id]})["table"])
    server.sweep()
    assert (second.names[0], len(second.names)) == ("Cy", 2)
    assert refusal(ada.view, first) == "unknown_table"


def test_a_correction_takes_a_game_out_of_the_season_and_the_standings_in_view_of_all(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    start(circle)
    game = circle.duel(bo, cy).id
    friendly = circle.table(cy, bo, friendly=True).begin()
    bo.command(friendly.id, "resign")
    assert (circle.points(), circle.results()["Bo"]) == ([("Bo", 6), ("Cy", 0)], (1, 1))
    assert circle.read()["options"]["friendly"] is False
    for table, is_friendly in ((game, True), (friendly.id, False)):
        ada.call("PATCH", f"{circle.path}/games/{table}", {"friendly": is_friendly})
    assert (circle.points(), circle.results()["Bo"]) == ([("Cy", 6), ("Bo", 0)], (1, 0))
    ruling = cy.get(f"{circle.path}/games/{game}")["ruling"]
    assert ruling == {"by": ada.id, "at": server.clock(), "added": False}
    other = Circle(server)
    assert (
        refusal(other.admin.call, "PATCH", f"{other.path}/games/{game}", {"friendly": False})
        == "unknown_table"
    )


def test_points_follow_a_merge_and_a_place_that_is_given_back(server):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    start(circle, rounds=2)
    play_round(circle, (bo, ada), (cy, di))
    bo.post("/recoveries", server.guest("Bo’s phone").post("/me/recovery") | {"merge": True})
    circle.give_place(cy, to=server.guest("Cy again"))
    wanted = {("Bo’s phone", 6), ("Cy again", 6), ("Ada", 0), ("Di", 0)}
    wait_for(lambda: set(circle.points()) == wanted, "the points to follow")


def test_a_champion_who_is_deleted_leaves_no_name_and_no_heir_to_the_title(server):
    circle = Circle(server, 3)
    ada, bo, _ = circle.guests
    start(circle)
    circle.duel(bo, ada)
    server.clock.offset += 1
    ada.post(f"{circle.path}/seasons/1/end")
    bo.call("DELETE", "/me")
    wait_for(lambda: not server.sql(f"SELECT 1 FROM guests WHERE id = '{bo.id}'"))
    season = circle.season(1)
    assert (season["champion"], season["champion_name"]) == (bo.id, None)
    assert circle.points(1) == [(None, 6), ("Ada", 0)]


def test_terms_have_limits_and_change_only_while_they_can(server):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    slow = {"options": {"seats": 4, "pace": {"kind": "slow"}}}
    bad = {"rounds": 53}, {"rounds": 2, "best": 3}, {"final": 5}, {"slow": slow}
    assert {refusal(start, circle, **terms) for terms in bad} == {"invalid_request"}
    assert refusal(start, circle, name="x" * 61) == "name_too_long"
    start(circle, rounds=4)
    for _ in range(2):
        play_round(circle, (bo, ada), (cy, di))

    def change(**changes):
        return refusal(ada.call, "PATCH", f"{circle.path}/seasons/1", changes)

    assert (change(rounds=1), change(rounds=2)) == ("rounds_played", None)
    assert (change(rounds=3), change(name="Short")) == ("season_over", None)
    assert circle.season()["champion"] == bo.id


def test_a_start_that_is_sent_again_does_not_end_its_own_season(server):
    circle = Circle(server)
    numbers = [
        circle.admin.post(f"{circle.path}/season", {"rounds": rounds}, key=key)["number"]
        for rounds, key in ((3, "a"), (3, "a"), (4, "a"), (4, "b"), (4, None), (4, None))
    ]
    assert numbers == [1, 1, 2, 3, 4, 5]
