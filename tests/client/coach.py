"""Calling the coach's functions in Node, and games for it to judge."""

import json
import random
from functools import cache

import photosynthesis as ps
from photosynthesis import bots
from tests.support.node import run_module

LEVELS = ["beginner", "novice", "amateur", "casual", "skilled", "strong"]
STRONG = bots.create("strong", 1).choose_turn


def call(tmp_path, module, function, cases, language="en"):
    """What a function of static/review/ returns for each list of arguments."""
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    return run_module(f"""
        import {{ readFileSync }} from "node:fs";
        import "../tests/client/fake-page.js";
        const value = {{ languages: ["{language}"] }};
        Object.defineProperty(globalThis, "navigator", {{ value }});
        const {{ addMessages }} = await import("./i18n/translate.js");
        for (const area of ["common", "game", "review"])
          addMessages((await import(`./messages/{language}/${{area}}.js`)).default);
        const {{ {function} }} = await import("./review/{module}.js");
        const cases = JSON.parse(readFileSync({json.dumps(str(tmp_path / "cases.json"))}));
        console.log(JSON.stringify(cases.map((each) => {function}(...each))));
    """)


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
