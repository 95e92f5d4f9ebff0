"""The browser's bots, held against the engine's."""

import itertools
import random
from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pytest

import photosynthesis as ps
from bench.twins.node import LEVELS, twins
from photosynthesis import bots
from photosynthesis.bots import _candidates, _features, _layout
from photosynthesis.bots._habits import newcomer
from photosynthesis.bots._levels import STYLES
from photosynthesis.bots._network import evaluate, lead, load
from photosynthesis.bots._order import cheapest_order
from photosynthesis.bots._turns import best_turns
from photosynthesis_server.cli.matches import Entrant, play_match
from scripts import write_rule_numbers
from tests.client.test_rules import VARIANTS, ask_page, played_out, rare_positions
from tests.engine.bots.test_order import random_turn, rich_positions, without_end
from tests.support.node import require_package

# In points. The engine adds in single precision.
TOLERANCE = 1e-3
FEW_AND_MANY = pytest.mark.parametrize("each", [1, pytest.param(20, marks=pytest.mark.slow)])

ask = partial(ask_page, script="answer_bots.js")


@pytest.fixture(scope="module", autouse=True)
def _libraries():
    require_package("fflate")


@pytest.fixture(scope="module")
def twin(_libraries):
    with twins() as create:
        yield create


@cache
def seeded_games():
    """The states of one game for each number of players and each set of rules."""
    chance = random.Random(30)
    return [played_out(chance, ps.new_game(*variant))[:-1] for variant in VARIANTS]


def positions(each):
    """From every game: the last placement and another, the last round, and `each` from between."""
    chance, found = random.Random(each), []
    for states in seeded_games():
        last_placing = 2 * len(states[0].players) - 1
        last_round = [state for state in states if state.round == states[-1].round]
        found += states[chance.randrange(last_placing)], states[last_placing]
        found += chance.choice(last_round), *chance.sample(states[last_placing + 1 :], each)
    return found + [state for state in rare_positions() if state.phase != "over"]


def to_judge(state, chance):
    """The question for the browser, and the engine's batch of the same position."""
    if state.phase != "setup":
        return {"game": state.to_dict()}, _layout.pack(state._game)
    placing = chance.choice(state.legal_actions())
    question = {"game": state.to_dict(), "placing": str(placing)}
    return question, _candidates.after(state._game, [placing])


def same_luck(level, chance):
    """What gives the browser's judge the luck of the engine's, and the engine's judge."""
    share, lapses = STYLES[level].newcomer, [chance.random() for _ in range(3)]
    whims = np.array([chance.getrandbits(56) for _ in range(3)])
    rng = SimpleNamespace(random=iter(lapses).__next__, integers=lambda *_, size: whims)
    likings = [int(whim >> index & 1) for index in _layout.INDEXES for whim in whims]
    return {"share": share, "draws": lapses + likings}, newcomer(share, rng) if share else evaluate


def lead_after(state, turn):
    return lead(evaluate(_candidates.after(state._game, turn)))[0]


@pytest.mark.slow
def test_the_weights_are_read_exactly():
    counts = (2, 3, 4)
    for players, layers in zip(counts, ask("weights", counts), strict=True):
        network = load(players)
        assert set(layers) == {name for name in network._fields if getattr(network, name).any()}
        for name, values in layers.items():
            assert np.array_equal(values, getattr(network, name).ravel()), name


def test_the_numbers_are_the_engines():
    stale = "run `python -m scripts.write_rule_numbers`"
    assert write_rule_numbers.BOTS_TARGET.read_text() == write_rule_numbers.bots_source(), stale


@FEW_AND_MANY
def test_the_network_is_told_what_the_engines_is(each):
    chance = random.Random(1)
    asked, batches = zip(*(to_judge(state, chance) for state in positions(each)), strict=True)
    for question, batch, inputs in zip(asked, batches, ask("inputs", asked), strict=True):
        expected = _features.inputs(*_features.describe(batch))[:, 0]
        assert np.allclose(inputs, expected, rtol=0, atol=1e-6), question


@FEW_AND_MANY
def test_every_level_values_a_position_as_its_twin_does(each):
    chance, asked, expected = random.Random(2), [], []
    for state in positions(each):
        for level in ("strong", chance.choice(LEVELS[:-1])):
            (question, batch), (luck, judge) = to_judge(state, chance), same_luck(level, chance)
            scores = judge(batch)
            asked.append(question | luck)
            expected.append([*scores[:, 0], *lead(scores)])
    for question, value, answer in zip(asked, expected, ask("value", asked), strict=True):
        assert answer == pytest.approx(value, abs=TOLERANCE), question


@FEW_AND_MANY
def test_every_level_finds_turns_as_good_as_its_twins(each):
    chance, asked, expected = random.Random(3), [], []
    for state in positions(each):
        level = chance.choice(LEVELS)
        (luck, judge), width = same_luck(level, chance), STYLES[level].turns
        asked.append({"game": state.to_dict(), "width": width} | luck)
        expected.append(best_turns(_layout.pack(state._game), width, judge).leads.tolist())
    for question, leads, answer in zip(asked, expected, ask("beam", asked), strict=True):
        assert answer == pytest.approx(leads, abs=TOLERANCE), question


@pytest.mark.slow
def test_strong_plays_a_turn_of_the_same_value_as_its_twin(twin):
    for state in positions(20):
        if state.phase == "play" and not state.rules.shade_blocks:
            turns = [create("strong", 0).choose_turn(state) for create in (twin, bots.create)]
            ours, theirs = (lead_after(state, turn) for turn in turns)
            assert ours == pytest.approx(theirs, abs=TOLERANCE), state


def test_a_turn_is_put_in_the_engines_order_and_stays_legal_where_shade_blocks():
    chance, states = random.Random(4), rich_positions()
    turns = [random_turn(state, chance) for state in states]
    asked = [
        {"game": state.to_dict(), "actions": without_end(turn)}
        for state, turn in zip(states, turns, strict=True)
    ]
    changed = 0
    for state, turn, order in zip(states, turns, ask("order", asked), strict=True):
        allowed = [without_end(cheapest_order(state._game, turn))]
        allowed += [without_end(turn)] * state.rules.shade_blocks
        assert tuple(order) in allowed, state
        changed += tuple(order) != without_end(turn)
    assert changed > 40


@pytest.mark.slow(*(level for level in LEVELS if level != "novice"))
@pytest.mark.parametrize("level", LEVELS)
def test_whole_games_are_legal(twin, level):
    """A match raises on an illegal action, and on a turn that does not end."""
    for players, revolutions in itertools.product((2, 3, 4), (2, 3)):
        entrant = Entrant(level, partial(twin, level))
        (record,) = play_match([entrant] * players, 1, ps.Rules(revolutions=revolutions), players)
        assert record.states()[-1].phase == "over"
        assert {"buy", "plant", "grow"} <= {action.verb for action in record.actions}


def test_a_seed_gives_one_turn_whatever_was_asked_before_and_other_seeds_give_others(twin):
    opening, later = ps.new_game(2), rich_positions()[0]
    for level, state in (("strong", opening), ("novice", later)):
        turns = [tuple(twin(level, seed).choose_turn(state)) for seed in [*range(12)] * 2]
        assert turns[:12] == turns[12:]
        assert len(set(turns)) > 1
