"""No turn that a bot plays or the review calls best is cheaper in another order."""

import contextlib
import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis.bots import _analysis
from photosynthesis.bots._levels import Effort
from photosynthesis.bots._order import cheapest_order
from photosynthesis_server.features.bots.players import quick_turn
from tests.engine.bots.positions import play, steps
from tests.support.positions import drawn, forest

WASTEFUL = Path(__file__).parents[1] / "data" / "wasteful-turn.json"


def without_end(turn):
    return tuple(str(action) for action in turn if not action.ends_turn)


def left(state, turn=()):
    """The light, and then the pieces in stock."""
    player = play(state, without_end(turn)).players[state.turn]
    return player.light, sum(player.stock.values())


def most_left(start, turn):
    """Over every order that the engine allows."""

    @cache
    def search(state, rest):
        if not rest:
            return left(state)
        legal = {str(action) for action in state.legal_actions()}
        return max(
            (
                search(state.play(action), rest[:at] + rest[at + 1 :])
                for at, action in enumerate(rest)
                if action in legal
            ),
            default=(-1, 0),
        )

    return search(start, tuple(sorted(without_end(turn))))


@cache
def rich_positions():
    """Turns' starts in real games, with light for a long turn, and half with blocking shade."""
    rng, found = random.Random(24), []
    for _, action, state in steps():
        if action.verb == "end" and state.phase == "play" and state.round > 5:
            game = state._game
            players = tuple(each._replace(light=rng.randint(10, 20)) for each in game.players)
            rules = replace(game.rules, shade_blocks=rng.random() < 0.5)
            found.append(ps.State(game._replace(players=players, rules=rules)))
    return rng.sample(found, 400)


def random_turn(state, rng):
    turn = []
    while (legal := state.legal_actions()[:-1]) and len(turn) < 7:
        verb = rng.choice(sorted({action.verb for action in legal}))
        turn.append(rng.choice([action for action in legal if action.verb == verb]))
        state = state.play(turn[-1])
    return [*turn, ps.Action.parse("end")]


def test_any_turn_is_put_in_its_best_order_and_a_best_order_is_left_alone():
    rng, improved = random.Random(1), 0
    for state in rich_positions():
        turn = random_turn(state, rng)
        ordered = cheapest_order(state._game, turn)
        assert sorted(map(str, ordered)) == sorted(map(str, turn))
        assert (left(state, ordered), ordered[-1].verb) == (most_left(state, turn), "end")
        assert (ordered == turn) == (left(state, turn) == left(state, ordered))
        improved += ordered != turn
    assert improved > 40


def test_where_shade_forbids_the_usual_order_the_best_legal_one_is_found():
    """Once the tree on a1 has grown, it shades the seed on c3, but not the one on g1."""
    pieces = forest(a1="A1", c3="A0", g1="A0", a4="A1", d7="A1", g4="A1", d1="A1")
    state = drawn(pieces, round=7, available={"small": 1, "medium": 1}, shade_blocks=True)
    assert "c3" in state.play("grow a1").shaded()
    turn = [*map(ps.Action.parse, ["grow c3", "buy small", "grow g1", "grow a1", "end"])]
    ordered = cheapest_order(state._game, turn)
    assert without_end(ordered) == ("grow c3", "grow a1", "buy small", "grow g1")
    assert left(state, turn) < left(state, ordered) == most_left(state, turn)


@pytest.mark.slow("beginner", "casual", "seasoned", "expert")
@pytest.mark.parametrize("level", ["beginner", "casual", "strong", "seasoned", "expert"])
def test_a_bot_pays_no_more_than_it_must(level):
    for state in rich_positions()[: {"expert": 40, "strong": 100}.get(level)]:
        turn = bots.create(level, 0).choose_turn(state)
        assert left(state, turn) == most_left(state, turn)


def test_nor_does_the_servers_stand_in_for_a_failed_bot():
    for state in rich_positions()[:100]:
        turn = quick_turn(state)
        assert left(state, turn)[0] == most_left(state, turn)[0]


@pytest.mark.slow
def test_the_best_turn_is_never_wasteful_even_if_it_is_the_one_played(monkeypatch):
    monkeypatch.setattr(_analysis, "_EFFORT", Effort(depth=1, lines=4, replies=2))
    rng, wasteful = random.Random(2), 0
    for state in rich_positions()[:150]:
        best = bots.assess(state).best
        assert left(state, best) == most_left(state, best)
        early_purchases = sorted(best, key=lambda action: action.verb != "buy")
        played = None
        with contextlib.suppress(ps.IllegalAction):
            played = early_purchases if left(state, early_purchases) < left(state, best) else None
        wasteful += bool(played)
        judged = bots.assess(state, played or random_turn(state, rng)).best
        assert left(state, judged) == most_left(state, judged)
    assert wasteful > 10


def test_a_turn_is_not_blamed_in_favour_of_its_own_dearer_order():
    record = ps.Record.from_dict(json.loads(WASTEFUL.read_text()))
    state, played = record.states()[71], record.actions[71:77]
    assert without_end(played) == ("grow d5", "buy small", "grow e6", "buy small", "grow b4")
    judged = bots.assess(state, played)
    assert judged.points_lost < 0.5
    for turn in (judged.best, bots.create("expert", 0).choose_turn(state)):
        assert left(state, turn) == most_left(state, turn)


def test_a_wasteful_turn_is_not_praised(monkeypatch):
    record = ps.Record.from_dict(json.loads(WASTEFUL.read_text()))
    dearer = "buy small,grow b4,buy small,grow e6,grow d5,end"
    # Only the turn in question beats the obvious one.
    monkeypatch.setattr(
        _analysis, "against_the_obvious", lambda state, _: ((), 5 * (state.round == 11))
    )
    monkeypatch.setattr(
        _analysis, "analyse", lambda _, played: _analysis.Analysis(played, [0.5, 0.5], 0, 0)
    )
    for turn, praised in ((record.actions[71:77], [71]), (dearer.split(","), [])):
        actions = *record.actions[:71], *(ps.Action.parse(str(each)) for each in turn)
        review = bots.review(ps.Record(players=record.players, actions=actions))
        assert [each.ply for each in review.best_turns] == praised
