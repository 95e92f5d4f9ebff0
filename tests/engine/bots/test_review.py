import json
from dataclasses import replace

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis.bots import _analysis, _lines, _review
from photosynthesis.bots._levels import Effort
from tests.engine.bots.positions import house_records, play, records


@pytest.fixture(scope="module", autouse=True)
def _short_look_ahead():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_analysis, "_EFFORT", Effort(depth=1, lines=4, replies=2))
        yield


@pytest.fixture(scope="module")
def thrown_game():
    """Two strong bots, of which seat 1 passes in the last round."""
    state, actions, bot = ps.new_game(), [], bots.create("strong", 1)
    while state.turn is not None:
        passing = (state.round, state.turn) == (18, 1)
        turn = [ps.Action.parse("end")] if passing else bot.choose_turn(state)
        state, actions = play(state, turn), actions + turn
    return ps.Record(players=("Ann", "Ben"), actions=tuple(actions))


@pytest.fixture(scope="module")
def reviewed(thrown_game):
    calls = []
    review = bots.review(thrown_game, progress=lambda done, total: calls.append((done, total)))
    return json.loads(json.dumps(review.to_dict())), calls


def test_the_worst_turn_comes_first_with_its_cost(thrown_game, reviewed):
    worst = reviewed[0]["mistakes"][0]
    assert (worst["seat"], worst["round"], worst["played"]) == (1, 18, ["end"])
    state = thrown_game.states()[worst["ply"]]
    gain = play(state, worst["better"]).players[1].score - state.players[1].score
    assert 10 < gain <= worst["points_lost"] + 0.5


def test_mistakes_are_real_turns_with_legal_alternatives(thrown_game, reviewed):
    mistakes, states = reviewed[0]["mistakes"], thrown_game.states()
    points = [mistake["points_lost"] for mistake in mistakes]
    assert points == sorted(points, reverse=True)
    for mistake in mistakes:
        state, played = states[mistake["ply"]], mistake["played"]
        assert (state.turn, state.round, state.used) == (mistake["seat"], mistake["round"], ())
        assert play(state, played) == states[mistake["ply"] + len(played)]
        assert play(state, played) != play(state, mistake["better"])
        assert 0 <= mistake["chance_lost"] <= 1


def test_the_curve_runs_from_about_even_to_the_result(thrown_game, reviewed):
    curve, final = reviewed[0]["curve"], thrown_game.states()[-1]
    assert len(curve) == 1 + 4 + 36
    assert (curve[0]["ply"], curve[-1]["ply"]) == (0, len(thrown_game.actions))
    assert curve[0]["chances"] == pytest.approx([0.5, 0.5], abs=0.2)
    assert curve[-1]["chances"] == [seat in final.winners for seat in (0, 1)]
    assert all(sum(point["chances"]) == pytest.approx(1, abs=0.01) for point in curve)


def test_progress_counts_up_to_its_total(reviewed):
    assert reviewed[1] == [(done, 43) for done in range(1, 44)]


@pytest.mark.slow(0, 2)
@pytest.mark.parametrize("idle", [0, 1, 2])
def test_a_player_who_only_passes_loses_their_chances_and_has_three_mistakes(idle):
    state, actions, bot = ps.new_game(3), [], bots.create("strong", 1)
    while state.round < 7:
        passing = state.phase == "play" and state.turn == idle
        turn = [ps.Action.parse("end")] if passing else bot.choose_turn(state)
        state, actions = play(state, turn), actions + turn
    review = bots.review(ps.Record(players=("A", "B", "C"), actions=tuple(actions)))
    assert review.curve[-1].chances[idle] < 0.1
    assert sum(mistake.seat == idle for mistake in review.mistakes) == 3


def test_a_game_resigned_within_a_turn_is_reviewed_up_to_that_turn():
    record = records()[0]
    assert record.actions[4].verb != "end"
    resigned = replace(record, actions=record.actions[:5], result=ps.Result("resigned", (1,)))
    assert [point.ply for point in bots.review(resigned).curve] == [0, 1, 2, 3, 4]


@pytest.mark.slow(1, 2)
@pytest.mark.parametrize("number", range(3))
def test_short_games_and_games_with_handicaps_are_reviewed_to_their_end(number):
    record = house_records()[number]
    review, states = bots.review(record), record.states()
    assert review.curve[-1].round == record.rules.rounds
    assert review.curve[-1].chances[states[-1].winners[0]] > 0
    assert review.mistakes
    for mistake in review.mistakes:
        assert bots.assess(states[mistake.ply], mistake.played).best == mistake.better


@pytest.mark.parametrize("revolutions", [2, 3, 4])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_chances_favour_a_seat_with_a_handicap_from_the_start(seats, revolutions):
    rules, others = ps.Rules(revolutions=revolutions), [0] * (seats - 1)
    none, small, large = (
        bots.chances(ps.new_game(seats, rules, [*others, handicap]))[-1] for handicap in (0, 2, 12)
    )
    assert none + 0.1 < small < large
    assert large > 0.9


def test_a_record_without_actions_has_one_point():
    review = bots.review(ps.Record(players=("A", "B", "C", "D")))
    assert ([point.ply for point in review.curve], review.mistakes) == ([0], ())


def test_the_chances_of_a_state_are_those_of_the_reviews_curve(thrown_game, reviewed):
    states = thrown_game.states()
    for point in reviewed[0]["curve"][-3:]:
        assert bots.chances(states[point["ply"]]) == pytest.approx(point["chances"], abs=0.05)
    assert bots.chances(states[-1]) == tuple(float(seat in states[-1].winners) for seat in (0, 1))


@pytest.fixture(scope="module")
def lopsided():
    """A beginner against a strong bot, whose game is decided long before its end."""
    state, actions = ps.new_game(), []
    players = bots.create("beginner", 1), bots.create("strong", 1)
    while state.turn is not None:
        turn = players[state.turn].choose_turn(state)
        state, actions = play(state, turn), actions + turn
    record = ps.Record(players=("Ann", "Ben"), actions=tuple(actions))
    return record.states(), bots.review(record)


def test_a_seat_whose_chance_is_soon_gone_has_its_turns_ranked_by_points(lopsided):
    _, review = lopsided
    own = [each for each in review.turning_points if each.seat == 0]
    points = [each.points_lost for each in own]
    assert (len(own), points) == (6, sorted(points, reverse=True))
    assert own[0].chance_lost < 0.005
    assert min(each.round for each in own[:3]) > 1


def test_in_an_open_game_turns_are_ranked_by_the_chance_lost():
    early, late = (
        bots.Mistake(0, number, 0, (), (), points, chance)
        for number, points, chance in [(5, 3, 0.2), (18, 9, 0.01)]
    )
    for settled, first in [(2, early), (3, late)]:
        for end in (0.01, 0.99):
            chances = [0.5] * (9 - settled) + [end] * settled
            curve = [bots.CurvePoint(0, 1, (each, 1 - each)) for each in chances]
            assert _review._ranked([late, early], 0, curve)[0] == first


def test_both_lines_of_a_turning_point_are_legal_and_end_in_the_same_round(lopsided):
    states, review = lopsided
    followed = [each for each in review.turning_points if each.after_better]
    assert len(followed) >= 6
    for each in followed:
        worse = play(states[each.ply], each.played + each.after_played)
        better = play(states[each.ply], each.better + each.after_better)
        assert (worse.phase, worse.round, worse.turn) == (better.phase, better.round, better.turn)
        assert better.phase == "over" or better.round == each.round + 4


@pytest.mark.parametrize("ply", [4, 40, 80])
def test_a_line_is_kept_only_if_it_bears_the_better_turn_out(lopsided, ply):
    state = next(each for each in lopsided[0][ply:] if each.turn == 1 and not each.used)
    turns = [ps.Action.parse("end")], bots.create("strong", 1).choose_turn(state)
    kept = [all(_lines.lines_after(state, *pair, 0.01)) for pair in (turns, turns[::-1])]
    assert kept == [True, False]


def test_each_seats_best_turn_was_played_and_beats_the_obvious_one(lopsided):
    states, review = lopsided
    assert [best.seat for best in review.best_turns] == [0, 1]
    for best in review.best_turns:
        state = states[best.ply]
        assert (state.turn, state.round) == (best.seat, best.round)
        assert play(state, best.played) == states[best.ply + len(best.played)]
        assert play(state, best.obvious) != play(state, best.played)
        assert best.points_gained >= 0.5
        assert best.ply not in [each.ply for each in review.turning_points]


def test_assessing_a_turn_agrees_with_the_review(thrown_game, reviewed):
    worst = reviewed[0]["mistakes"][0]
    state = thrown_game.states()[worst["ply"]]
    assert bots.assess(state, worst["played"]).points_lost == worst["points_lost"]
    assert bots.assess(state, worst["better"][:-1]).points_lost == 0
    alone = bots.assess(state)
    assert (alone.points_lost, alone.to_dict()["best"]) == (0, worst["better"])


def test_any_position_can_be_assessed_but_only_one_turn(thrown_game):
    states = thrown_game.states()
    for state in [*states[:12], *states[-12:]]:
        judged = bots.assess(state)
        assert sum(judged.chances) == pytest.approx(1, abs=0.01)
        assert state.turn is None or play(state, judged.best) != state
    for state, turn, code in [
        (states[4], ["end", "end"], "not_one_turn"),
        (states[0], ["place d4"], "not_on_edge"),
        (states[-1], ["end"], "game_over"),
    ]:
        with pytest.raises(ps.IllegalAction) as refused:
            bots.assess(state, turn)
        assert refused.value.code == code
