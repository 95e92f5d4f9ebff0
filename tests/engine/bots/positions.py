"""Positions for the bots' tests, taken from whole games that show the rules' edge cases."""

import json
import random
from functools import cache
from pathlib import Path

import photosynthesis as ps

_GAMES = Path(__file__).parents[1] / "data" / "conformance.json"


@cache
def records():
    return [
        ps.Record(
            players=tuple("ABCD"[: game["players"]]),
            rules=ps.Rules(**game["rules"]),
            actions=tuple(map(ps.Action.parse, game["actions"])),
        )
        for game in json.loads(_GAMES.read_text())
    ] + house_records()


@cache
def house_records():
    """Short games and handicaps."""
    return [
        _eager_game(ps.Rules(revolutions=2, last_light=True), (0, 7)),
        _eager_game(ps.Rules(), (36, 1, 15)),
        _eager_game(ps.Rules(revolutions=2), (4, 0, 23, 8)),
    ]


def _eager_game(rules, handicaps):
    """Random play that collects and grows whenever it can."""
    rng, state, actions = random.Random(1), ps.new_game(len(handicaps), rules, handicaps), []
    while legal := state.legal_actions():
        actions.append(rng.choice([a for a in legal if a.verb in ("collect", "grow")] or legal))
        state = state.play(actions[-1])
    players = tuple("ABCD"[: len(handicaps)])
    return ps.Record(players=players, rules=rules, handicaps=handicaps, actions=tuple(actions))


@cache
def steps():
    """Every state of those games but the last, with the action taken and the state after it."""
    found = []
    for record in records():
        states = record.states()
        found += zip(states[:-1], record.actions, states[1:], strict=True)
    return found


def sample(count, where=lambda state: True):
    """States spread evenly over the games, in the middle of turns too."""
    states = [state for state, _, _ in steps() if where(state)]
    assert len(states) >= count
    return [states[number * len(states) // count] for number in range(count)]


def play(state, actions):
    for action in actions.split(",") if isinstance(actions, str) else actions:
        state = state.play(action)
    return state
