"""Nobody is charged for time that they did not have, and nobody gains time by a trick."""

import pytest

from photosynthesis_server.platform.clock import DAY, MINUTE, Outage
from photosynthesis_server.tables import timers
from tests.support.tables import ADA, BO, CY, PureTable

LIVE = {"kind": "live", "bank": 60, "increment": 5}
SLOW = {"kind": "slow", "days": 1}
HOUR = 60 * MINUTE


def started_without_bo():
    table = PureTable(start=False, pace=LIVE)
    table.online = {ADA.id}
    table.command(ADA, "start")
    return table


def test_a_live_clock_waits_until_its_player_has_been_at_the_table():
    table = started_without_bo().play("place a1")
    table.wait(minutes=10)
    assert (table.view["clock"]["deadline"], table.view["absent"], table.view["step"]) == (
        None,
        [2],
        1,
    )
    table.append(timers.arrivals(table.table, [BO.id]))
    assert table.view["clock"] == {"remaining": [65_000, 60_000], "deadline": table.now + 60_000}


def test_a_command_counts_as_being_at_the_table():
    table = started_without_bo().play("place a1")
    table.wait(minutes=10)
    table.play("place a2")
    assert (table.view["clock"]["remaining"], table.view["absent"]) == ([65_000, 65_000], [])


def test_arriving_on_anothers_turn_leaves_their_clock_alone():
    table = started_without_bo()
    deadline = table.view["clock"]["deadline"]
    table.wait(seconds=20)
    table.append(timers.arrivals(table.table, [BO.id]))
    assert (table.view["clock"]["deadline"], table.view["absent"]) == (deadline, [])


def test_someone_who_never_comes_can_be_replaced():
    table = started_without_bo().play("place a1")
    table.wait(seconds=30)
    table.command(ADA, "replace", seat_id=2)
    assert timers.bot_on_turn(table.table) == "strong"


@pytest.mark.parametrize(("pace", "seconds"), [(LIVE, 57), (SLOW, 24 * 3600 - 3)])
def test_a_pause_gives_no_time(pace, seconds):
    table = PureTable(pace=pace)
    table.wait(seconds=seconds)
    for _ in range(2):
        table.command(ADA, "pause")
        table.wait(minutes=1)
        table.command(ADA, "resume")
    assert table.view["clock"]["deadline"] == table.now + 3_000


def after_outages(table, *outages):
    table.append(timers.after_outage(table.table, outages, table.now))


def test_a_live_clock_is_set_back_to_the_first_outage_that_it_ran_through():
    table = PureTable(pace=LIVE)
    start = table.now
    table.now += 2 * HOUR
    earlier, first = Outage(start - HOUR, start - 1), Outage(start + 55_000, start + HOUR)
    after_outages(table, earlier, first, Outage(start + HOUR + 1, table.now))
    assert (table.view["paused"], table.view["clock"]["remaining"]) == ("outage", [5_000, 60_000])


def test_a_slow_turn_gets_back_each_outage_once():
    table = PureTable(pace=SLOW)
    start = table.now
    outages = [Outage(start - HOUR, start + HOUR), Outage(start + 2 * HOUR, start + 3 * DAY)]
    table.now += 3 * DAY
    for _ in range(2):
        after_outages(table, *outages)
    assert table.view["clock"]["deadline"] == table.now + 23 * HOUR


def test_a_restart_is_made_up_for_only_if_the_slow_turn_needs_it():
    table = PureTable(pace=SLOW)
    restart, version = Outage(table.now + 1_000, table.now + 4_000), table.table.version
    table.now += DAY - 1
    after_outages(table, restart)
    assert table.table.version == version
    table.now += 1
    after_outages(table, restart)
    assert table.view["clock"]["deadline"] == table.now + 3_000


def test_everyone_can_agree_to_finish_a_live_game_over_the_week():
    table = PureTable(3, pace=LIVE)
    table.command(BO, "pause")
    table.command(BO, "ask_pace", pace={"kind": "Slow", "days": 7})
    table.answer(ADA)
    assert table.view["requests"][0]["pace"] == {"kind": "slow", "days": 7}
    assert table.view["options"]["pace"]["kind"] == "live"
    table.command(CY, "ask_pace", pace={"kind": "slow", "days": 7})
    view = table.view
    assert (view["options"]["pace"]["days"], view["paused"]) == (7, None)
    assert view["clock"] == {"remaining": [7 * DAY] * 3, "deadline": table.now + 7 * DAY}


def test_a_game_that_turns_live_waits_for_those_who_agreed_earlier():
    table = PureTable(pace=SLOW)
    table.command(ADA, "ask_pace", pace=LIVE)
    table.wait(minutes=300)
    table.answer(BO)
    assert (table.view["clock"]["deadline"], table.view["absent"]) == (None, [1])


def test_the_clock_can_be_taken_away_and_hints_turned_on():
    table = PureTable(pace=LIVE)
    for command, fields in (("ask_pace", {"pace": {"kind": "untimed"}}), ("ask_hints", {})):
        table.command(BO, command, **fields)
        table.answer(ADA)
        table.command(BO, command, **fields)
        assert table.view["requests"] == []
    assert (table.view["clock"], table.view["options"]["hints"]) == (None, True)


@pytest.mark.parametrize(("online", "cause"), [({BO.id}, "timeouts"), (set(), "offline")])
def test_a_pause_by_the_server_says_why(online, cause):
    table = PureTable(pace=LIVE)
    table.online = online
    for _ in range(3):
        table.wait(minutes=2)
    assert (table.view["paused"], table.view["pause_cause"]) == ("deserted", cause)
