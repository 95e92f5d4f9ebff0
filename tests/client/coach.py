"""Calling the coach's functions in Node, and games for it to judge."""

import random
from functools import cache

import photosynthesis as ps
from photosynthesis import bots
from tests.client.speaking import speak

LEVELS = ["beginner", "novice", "amateur", "casual", "skilled", "strong"]
STRONG = bots.create("strong", 1).choose_turn


def call(tmp_path, module, function, cases, language="en"):
    """What a function of static/review/ returns for each list of arguments."""
    return speak(tmp_path, language, f"review/{module}.js", function, cases)


def game_between(players, rules=None, handicaps=None):
    """A whole game, in which each of `players` gives its seat's turn for a state."""
    state, actions = ps.new_game(len(players), rules, handicaps), []
    while state.turn is not None:
        for action in players[state.turn](state):
            state = state.play(action)
            actions.append(ps.Action.parse(str(action)))
    names = tuple("ABCD"[: len(players)])
    return ps.Record(
        players=names, rules=state.rules, handicaps=handicaps or (), actions=tuple(actions)
    )


@cache
def mixed_game(seed):
    """Two to four bots of mixed levels, with every option and handicaps now and then."""
    rng, seats = random.Random(seed), 2 + seed % 3
    rules = ps.Rules(
        revolutions=2 if seed % 7 == 6 else 3, shade_blocks=seed % 5 == 4, last_light=seed % 2 == 1
    )
    handicaps = tuple(rng.choice([0, 9, 36]) for _ in range(seats)) if seed % 4 == 3 else None
    players = [bots.create(rng.choice(LEVELS), seed).choose_turn for _ in range(seats)]
    return game_between(players, rules, handicaps)
