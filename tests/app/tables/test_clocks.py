import pytest

from photosynthesis_server.platform.clock import DAY
from tests.support.games import SETUP
from tests.support.tables import ADA, BO, PureTable

LIVE = {"kind": "Live", "bank": 60, "increment": 5}


def test_a_table_is_untimed_by_default():
    table = PureTable()
    table.wait(days=30)
    assert (table.view["clock"], table.view["step"]) == (None, 0)


def test_a_turn_uses_the_bank_and_earns_the_increment():
    table = PureTable(pace=LIVE)
    assert table.view["clock"] == {"remaining": [60_000] * 2, "deadline": table.now + 60_000}
    table.wait(seconds=20)
    table.play("place a1")
    assert table.view["clock"] == {"remaining": [45_000, 60_000], "deadline": table.now + 60_000}


def test_a_turn_taken_back_gives_its_increment_back():
    table = PureTable(pace=LIVE).play("place a1")
    assert table.view["clock"]["remaining"] == [65_000, 60_000]
    table.command(ADA, "ask_takeback", step=1)
    table.answer(BO)
    assert table.view["clock"]["remaining"] == [60_000, 60_000]


@pytest.mark.parametrize(("before", "played"), [((), "place g4"), (SETUP, "end")])
def test_a_turn_that_runs_out_is_played_or_ended_at_its_deadline(before, played):
    table = PureTable(pace=LIVE).play(*before)
    table.wait(seconds=(table.view["clock"]["deadline"] - table.now - 1) / 1000)
    assert table.view["step"] == len(before)
    table.wait(seconds=0.001)
    assert table.view["log"][-1] == {"seat": 0, "round": 1, "actions": [played], "timeout": True}
    assert table.view["clock"]["remaining"][0] == 10_000


def test_a_paused_table_uses_no_time_and_takes_no_move():
    table = PureTable(pace=LIVE)
    table.wait(seconds=15)
    table.command(BO, "pause")
    table.wait(minutes=30)
    assert table.refusal(ADA, "act", step=0, actions=["place a1"]) == "paused"
    table.command(ADA, "resume")
    assert table.view["clock"]["deadline"] == table.now + 45_000


def test_a_live_game_with_nobody_there_pauses_rather_than_playing_itself():
    table = PureTable(pace=LIVE)
    table.online.clear()
    table.wait(minutes=2)
    assert (table.view["paused"], table.view["step"]) == ("deserted", 0)


def test_a_slow_game_gives_days_a_turn_and_stops_once_everyone_has_run_out():
    table = PureTable(pace={"kind": "slow", "days": 2})
    table.online.clear()
    for step in (1, 2):
        assert table.view["clock"]["deadline"] == table.now + 2 * DAY
        table.wait(days=2)
        assert table.view["step"] == step
    table.wait(days=2)
    assert (table.view["paused"], table.view["step"]) == ("deserted", 2)
    table.command(ADA, "resume")
    assert table.view["clock"]["deadline"] == table.now + 2 * DAY
