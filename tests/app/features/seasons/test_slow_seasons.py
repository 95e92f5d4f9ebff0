"""Rounds of slow games, which open by themselves."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.seasons.news import SeasonNews
from tests.support.clients import refusal
from tests.support.groups import Circle, do_what_is_due
from tests.support.waiting import wait_for


def start(circle, *players, days=14, **terms):
    slow = {"options": {"seats": 4, "pace": {"kind": "slow"}}, "days": days}
    circle.admin.post(f"{circle.path}/season", {"rounds": 3, "slow": slow, **terms})
    for guest in players:
        sign(circle, guest)


def sign(circle, guest, *, playing=True, by=None):
    path = f"{circle.path}/seasons/1/players/{guest.id}"
    (by or guest).call("PUT", path, {"playing": playing})


def round_of(circle, number):
    """The names at each of its tables, once all that is due has been done."""
    do_what_is_due(circle.server)
    tables = [each for each in circle.season()["tables"] if each["fixture"]["round"] == number]
    return [sorted(seat["name"] for seat in table["seats"]) for table in tables]


def latest_party(circle):
    return circle.party_at(circle.season()["tables"][-1]["id"])


def test_a_round_waits_for_three_and_takes_in_who_comes_late_and_drops_who_leaves(own_server):
    circle = Circle(own_server, 5)
    ada, bo, cy, di, eve = circle.guests
    start(circle, ada, bo, days=3)
    assert refusal(sign, circle, eve, by=ada) == "not_their_keeper"
    own_server.advance(days=3)
    assert round_of(circle, 1) == []
    sign(circle, cy)
    assert round_of(circle, 1) == [["Ada", "Bo", "Cy"]]
    assert latest_party(circle).view()["status"] == "playing"

    sign(circle, di)
    cy.call("DELETE", f"{circle.path}/members/{cy.id}")
    heir = own_server.guest("Heir")
    bo.post("/recoveries", heir.post("/me/recovery") | {"merge": True})
    assert round_of(circle, 2) == []
    # The first round's game is still going on.
    own_server.advance(days=3)
    assert round_of(circle, 2) == [["Ada", "Di", "Heir"]]


@pytest.mark.slow
def test_twenty_play_at_five_tables_and_there_is_no_seat_for_more(own_server):
    circle = Circle(own_server, 21)
    start(circle, *circle.guests[:20])
    assert refusal(sign, circle, circle.guests[20]) == "signups_full"
    for _ in range(2):
        made = circle.admin.post(f"{circle.path}/seasons/1/rounds", {"round": 1})["tables"]
    tables = round_of(circle, 1)
    assert (len(made), len({name for table in tables for name in table})) == (5, 20)


@pytest.mark.slow
def test_someone_who_never_moves_does_not_stall_the_season(own_server):
    circle = Circle(own_server, 3)
    ada, bo, cy = circle.guests
    start(circle, *circle.guests, rounds=2, days=60, final=2)
    assert round_of(circle, 1) == [["Ada", "Bo", "Cy"]]
    party, timeouts = latest_party(circle), 0
    while (view := party.view())["status"] == "playing":
        seat = view["seats"][view["game"]["turn"]]
        if seat["guest"] != cy.id:
            party.play(view["legal"][-1])
            continue
        if not seat["bot"]:
            timeouts += 1
            own_server.advance(days=1)
        wait_for(lambda view=view: party.view()["step"] > view["step"], "Cy’s turn to be played")
    assert timeouts == 2
    assert {name for name, _ in circle.points()} == {"Ada", "Bo"}
    assert round_of(circle, 2) == [["Ada", "Bo"]]

    latest_party(circle).won_by(bo)
    assert round_of(circle, None) == [["Ada", "Bo"]]
    latest_party(circle).won_by(ada)
    assert circle.season()["champion"] == ada.id


@pytest.mark.slow
def test_a_game_that_is_paused_for_good_ends_and_so_does_the_season(own_server):
    circle = Circle(own_server, 3)
    start(circle, *circle.guests, rounds=1)
    assert round_of(circle, 1)
    party = latest_party(circle).begin()
    party.host.command(party.id, "pause")
    own_server.advance(days=7, minutes=1)
    wait_for(lambda: circle.season()["ended"], "the season to end")


@pytest.mark.slow
def test_a_round_opens_once_with_two_processes_and_an_admin_who_all_try(pair):
    one, other = pair
    for _ in range(5):
        circle = Circle(one, 7)
        start(circle, *circle.guests[:6])
        sign(circle, circle.guests[6])
        by_hand = circle.admin.at(other).post, f"{circle.path}/seasons/1/rounds", {"round": 1}
        with ThreadPoolExecutor() as pool:
            tries = [*(pool.submit(do_what_is_due, each) for each in pair), pool.submit(*by_hand)]
        assert len([each.result() for each in tries][-1]["tables"]) == 2
        assert sorted(len(table["seats"]) for table in circle.season()["tables"]) == [3, 4]


def test_a_crash_while_a_round_opens_leaves_none_of_it_and_the_next_start_opens_it(own_server):
    circle = Circle(own_server, 6)
    start(circle, *circle.guests[:5])

    async def crash(*_):
        raise ConnectionError

    # After its tables have been stored.
    own_server.parts[SeasonNews].round_opened = crash
    own_server.clock.offset += 2 * 86_400_000
    do_what_is_due(own_server)
    own_server.stop()
    assert own_server.sql("SELECT 1 FROM tables") == []
    own_server.start()
    wait_for(lambda: circle.season()["tables"], "the round")
    assert sorted(map(len, round_of(circle, 1))) == [2, 3]


def test_a_season_that_cannot_be_read_holds_no_other_up(own_server):
    circles = [Circle(own_server, 4) for _ in range(3)]
    for circle in circles:
        start(circle, *circle.guests[:3])
    first, damaged, last = circles
    own_server.sql(f"UPDATE seasons SET slow_options = '{{' WHERE group_id = '{damaged.id}'")
    own_server.advance(days=2)
    assert round_of(first, 1) == round_of(last, 1) == [["Ada", "Bo", "Cy"]]
