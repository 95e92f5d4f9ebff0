"""Positions for the bots' tests, taken from whole games that show the rules' edge cases."""

import json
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
    ]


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
