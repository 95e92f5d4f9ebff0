"""Whole games to play in tests."""

import json
from pathlib import Path

import photosynthesis as ps

CONFORMANCE = json.loads((Path(__file__).parents[1] / "engine/data/conformance.json").read_text())


def conformance_game(players):
    """A whole game of the basic rules, as its list of actions."""
    basic = ps.Rules().to_dict()
    return next(
        g["actions"] for g in CONFORMANCE if g["players"] == players and g["rules"] == basic
    )


def record_of(game):
    """A game in the shape of `CONFORMANCE`'s, which may also have `handicaps`."""
    players = ["Ada", "Bo", "Cy", "Di"][: game["players"]]
    return ps.Record.from_dict({**game, "format": 2, "players": players})


def _shortened(game, handicaps):
    """Its actions stay legal, as more light forbids nothing."""
    ends = [ply for ply, action in enumerate(game["actions"], 1) if action == "end"]
    return {
        "players": game["players"],
        "rules": game["rules"] | {"revolutions": 2, "last_light": True},
        "handicaps": handicaps,
        "actions": game["actions"][: ends[12 * game["players"] - 1]],
    }


SHORT_WITH_HANDICAPS = _shortened(CONFORMANCE[0], [0, 9])


def play(actions, players=2, **rules):
    state = ps.new_game(players, ps.Rules(**rules))
    for action in actions:
        state = state.play(action)
    return state


# Two players' set-up, after which seat 0 is on turn with 2 light, at step 4.
SETUP = ("place a1", "place g4", "place d1", "place d7")


def opening(players):
    """The set-up and a round of passes, after which a game counts."""
    spaces = ("a1", "g4", "d1", "d7", "a4", "g1", "b1", "f5")[: 2 * players]
    return [*(f"place {space}" for space in spaces), *["end"] * players]
