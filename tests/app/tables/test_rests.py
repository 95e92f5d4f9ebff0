"""Turns of hours, with their nights; days away; and nudges."""

import random

import pytest

from photosynthesis_server.features.push.notices import reminder_at
from photosynthesis_server.platform import DAY, HOUR, Refusal
from photosynthesis_server.platform.clock import Outage
from photosynthesis_server.tables import timers
from photosynthesis_server.tables.events import Excused
from photosynthesis_server.tables.rests import MOST_AWAY, Rest
from tests.support.tables import ADA, BO, CY, EVE, PureTable

MIDNIGHT = 100 * DAY


def table_at(hour, rest, players=2, **pace):
    """Ada's turn begins at this hour of UTC."""
    table = PureTable(players, start=False, pace={"kind": "slow", **(pace or {"hours": 4})})
    table.now = MIDNIGHT + hour * HOUR
    table.command(ADA, "start")
    table.append(Excused(1, rest))
    return table


def hour_of(time):
    return (time - MIDNIGHT) / HOUR


def deadline(table):
    return hour_of(table.view["clock"]["deadline"])


@pytest.mark.parametrize(
    ("begins", "offset", "ends"),
    [(9, 0, 13), (18, 0, 22), (20, 0, 34), (23, 0, 36), (3, 0, 12), (19, 2, 33), (20, -5, 24)],
)
def test_the_night_in_the_players_own_zone_is_not_charged(begins, offset, ends):
    assert deadline(table_at(begins, Rest(offset * HOUR))) == ends


def test_a_turn_of_days_has_no_nights_but_has_days_away():
    away = ((MIDNIGHT + 24 * HOUR, MIDNIGHT + 72 * HOUR),)
    assert deadline(table_at(20, Rest(0), days=1)) == 44
    assert deadline(table_at(20, Rest(0, away), days=1)) == 44 + 48
    assert deadline(table_at(20, Rest(0, away))) == 72 + 8 + 2


def test_a_turn_runs_out_in_the_morning_and_its_reminder_does_not_ring_at_night():
    table = table_at(20, Rest(0))
    assert hour_of(reminder_at(table.table)) == 33
    table.wait(minutes=14 * 60 - 1)
    assert table.view["step"] == 0
    table.wait(minutes=1)
    assert table.view["log"][-1]["timeout"]


def test_a_pause_or_an_outage_in_the_night_neither_costs_nor_gives_time():
    table = table_at(20, Rest(0))
    table.now += 6 * HOUR
    night = [Outage(MIDNIGHT + 23 * HOUR, table.now)]
    assert timers.after_outage(table.table, night, table.now) is None
    table.command(BO, "pause")
    table.now += HOUR
    table.command(BO, "resume")
    assert deadline(table) == 34


@pytest.mark.parametrize("seed", range(20))
def test_the_deadline_is_when_the_whole_time_has_been_charged(seed):
    dice = random.Random(seed)
    begins, since, time = (dice.randrange(5 * DAY) for _ in range(3))
    rest = Rest(
        dice.randrange(-12 * HOUR, 14 * HOUR), ((begins, begins + dice.randrange(3 * DAY)),)
    )
    ends = rest.runs_out(since, time)
    assert (rest.charged(since, ends - 1), rest.charged(since, ends)) == (time - 1, time)


def test_one_game_gives_a_seat_no_more_days_than_the_allowance_whoever_asks():
    rest, now = Rest(), 0
    for _ in range(5):
        rest = Rest(None, rest.away_with((now, now + 20 * DAY), now))
        assert rest.away_with((now, now + 20 * DAY), now + DAY) == rest.away
        now += 21 * DAY
    assert sum(ends - begins for begins, ends in rest.away) == MOST_AWAY


@pytest.mark.parametrize("pace", [{"days": 0}, {"days": 1, "hours": 4}, {"hours": 24}])
def test_a_slow_pace_has_days_or_hours(pace):
    table = PureTable()
    with pytest.raises(Refusal, match="invalid_request"):
        table.command(ADA, "ask_pace", pace={"kind": "slow", **pace})


def test_each_player_can_nudge_once_a_turn_and_not_at_night():
    table = table_at(20, Rest(0), players=3)
    assert [table.refusal(guest, "nudge", seat_id=1) for guest in (ADA, EVE, BO, BO)] == [
        "not_yourself",
        "not_seated",
        None,
        "already_nudged",
    ]
    assert (table.view["nudged"], table.refusal(CY, "nudge", seat_id=2)) == ([2], "nobody_to_nudge")
    table.now += 3 * HOUR
    assert table.refusal(CY, "nudge", seat_id=1) == "resting"
    table.play("place a1", "place g4")
    assert table.refusal(BO, "nudge", seat_id=3) is None
    assert PureTable(pace={"kind": "live"}).refusal(BO, "nudge", seat_id=1) == "nobody_to_nudge"
