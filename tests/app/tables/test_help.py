"""Hints, free takebacks and time for one seat."""

import pytest

from photosynthesis_server.platform import DAY, MINUTE, SECOND
from photosynthesis_server.tables import checks, events
from photosynthesis_server.tables.refusals import TableRefusal
from tests.support.games import SETUP
from tests.support.tables import ADA, BO, CY, PureTable

LIVE = {"kind": "live", "bank": 600, "increment": 10}


def helped(help, **options):
    """Ada plays Bo, who has this help."""
    game = PureTable(start=False, **options)
    game.command(ADA, "set_seat", seat_id=2, help=help)
    game.command(ADA, "start")
    return game


def test_only_the_host_gives_help_and_everyone_sees_it():
    game = PureTable(start=False, seats=3)
    game.command(ADA, "add_bot", level="casual")
    assert game.refusal(BO, "set_seat", seat_id=2, help={"hints": True}) == "not_host"
    assert game.refusal(ADA, "set_seat", seat_id=3, help={"hints": True}) == "not_a_player"
    game.command(ADA, "set_seat", seat_id=2, help={"hints": True})
    game.command(ADA, "set_seat", seat_id=2, help={"time": " Double"})
    assert game.seats("help") == [None, {"hints": True, "takebacks": False, "time": "double"}, None]
    game.command(ADA, "set_seat", seat_id=2, help={"hints": False, "time": "usual"})
    assert game.seats("help") == [None] * 3


def test_during_a_game_help_is_only_added_and_never_to_the_host():
    game = helped({"hints": True, "time": "double"}, pace=LIVE)
    assert game.refusal(ADA, "set_seat", seat_id=1, help={"hints": True}) == "not_yourself"
    for less in ({"hints": False}, {"time": "more"}):
        assert game.refusal(ADA, "set_seat", seat_id=2, help=less) == "help_stays"
    assert game.refusal(ADA, "set_seat", seat_id=2, help={"takebacks": True}) is None
    game.command(ADA, "resign")
    assert game.refusal(ADA, "set_seat", seat_id=2, help={"time": "unlimited"}) == "finished"
    game.rematch(ADA)
    assert game.seats("help") == [{"hints": True, "takebacks": True, "time": "double"}, None]


def test_hints_for_a_seat_are_for_its_own_turns_and_open_nothing_else():
    game = helped({"hints": True})
    with pytest.raises(TableRefusal, match="hints_off"):
        checks.require_hint(game.table, ADA.id)
    game.play("place a1")
    checks.require_hint(game.table, BO.id)
    with pytest.raises(TableRefusal, match="hints_off"):
        checks.require_chances(game.table, BO.id)


def test_a_free_takeback_asks_nobody_until_another_person_has_acted():
    game = helped({"takebacks": True}).play("place a1", "place g4")
    for _ in range(2):
        game.command(BO, "ask_takeback", step=game.view["step"])
        assert (game.view["requests"], game.view["game"]["turn"]) == ([], 1)
        game.play("place g3")
    game.play("place d1")
    assert game.refusal(BO, "ask_takeback", step=game.view["step"]) == "too_late"
    game.command(ADA, "ask_takeback", step=game.view["step"])
    assert game.view["requests"][0]["voters"] == [BO.id]


def test_a_free_takeback_does_not_undo_a_timeout():
    game = helped({"takebacks": True}, pace={"kind": "slow"}).play("place a1")
    game.wait(days=1)
    assert game.refusal(BO, "ask_takeback", step=2) == "too_late"


def test_a_host_is_not_helped_from_a_second_browser():
    game = PureTable(start=False, seats=3)
    game.command(ADA, "add_bot", level="casual")
    game.command(ADA, "start")
    game.command(CY, "ask_seat", seat_id=3)
    game.answer(ADA)
    game.command(ADA, "make_host", guest=CY.id)
    assert game.refusal(CY, "set_seat", seat_id=1, help={"hints": True}) == "late_host"


def test_a_free_takeback_undoes_the_reply_of_a_bot():
    game = PureTable(start=False, seats=3)
    game.command(ADA, "add_bot", level="casual")
    game.command(ADA, "set_seat", seat_id=2, help={"takebacks": True}, handicap=6)
    game.command(ADA, "start")
    game.play("place a1", "place g4").append(events.Acted(("place d1",)))
    game.command(BO, "ask_takeback", step=3)
    assert (list(game.view["game"]["board"]), game.view["game"]["turn"]) == (["a1"], 1)
    assert game.view["game"]["handicaps"] == [0, 6, 0]


@pytest.mark.parametrize(("time", "share"), [("more", 1.5), ("double", 2)])
def test_more_time_is_in_the_bank_the_increment_and_a_slow_turn(time, share):
    game = helped({"time": time}, pace=LIVE)
    assert game.view["clock"]["remaining"] == [600 * SECOND, 600 * SECOND * share]
    game.play("place a1", "place g4")
    assert game.view["clock"]["remaining"] == [610 * SECOND, 610 * SECOND * share]
    game = helped({"time": time}, pace={"kind": "slow", "days": 2}).play(*SETUP[:3])
    assert game.view["clock"]["deadline"] == game.now + 2 * DAY * share


def test_more_time_during_a_turn_moves_its_deadline():
    game = PureTable(pace=LIVE).play("place a1")
    deadline = game.view["clock"]["deadline"]
    game.wait(minutes=9)
    game.command(ADA, "set_seat", seat_id=2, help={"time": "more"})
    assert game.view["clock"]["deadline"] == deadline + 5 * MINUTE
    game.command(ADA, "set_seat", seat_id=2, help={"time": "unlimited"})
    assert game.view["clock"]["deadline"] is None


def test_a_seat_without_a_clock_never_runs_out_and_the_others_clocks_still_run():
    game = helped({"time": "unlimited"}, pace=LIVE).play("place a1")
    game.wait(days=3)
    assert (game.view["step"], game.view["clock"]["deadline"]) == (1, None)
    game.play("place g4")
    assert game.view["clock"]["deadline"] == game.now + 610 * SECOND


def test_a_seat_without_a_clock_cannot_hold_a_slow_game_up_for_good():
    game = helped({"time": "unlimited"}, pace={"kind": "slow", "days": 2}).play("place a1")
    game.wait(days=5)
    assert game.refusal(ADA, "replace", seat_id=2) == "still_has_time"
    game.wait(days=1, seconds=1)
    assert game.refusal(ADA, "replace", seat_id=2) is None


def test_any_player_gives_another_a_minute():
    game = PureTable(3, pace=LIVE)
    deadline = game.view["clock"]["deadline"]
    game.command(BO, "give_time", seat_id=1)
    game.command(BO, "give_time", seat_id=3)
    remaining = [11 * MINUTE, 10 * MINUTE, 11 * MINUTE]
    assert game.view["clock"] == {"remaining": remaining, "deadline": deadline + MINUTE}
    assert game.view["time_given"] == {"version": game.table.version, "by": 2, "to": 3}
    assert game.refusal(CY, "give_time", seat_id=3) == "not_yourself"


def test_time_is_given_only_to_a_live_clock_and_within_a_limit():
    for pace in ("untimed", "slow"):
        assert (
            PureTable(pace={"kind": pace}).refusal(ADA, "give_time", seat_id=2) == "no_live_clock"
        )
    game = helped({"time": "unlimited"}, pace=LIVE)
    assert game.refusal(ADA, "give_time", seat_id=2) == "no_live_clock"
    game = helped({"time": "double"}, pace={"kind": "live", "bank": 7200})
    refusals = [game.refusal(ADA, "give_time", seat_id=2) for _ in range(121)]
    assert refusals == [None] * 120 + ["time_limit"]
