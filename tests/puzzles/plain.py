"""The goals and a search, written from the rules alone: nothing here comes from the script."""

import json
from functools import partial
from pathlib import Path

import photosynthesis as ps

FILE = Path(__file__).parents[2] / "app/photosynthesis_server/features/practice/puzzles.json"
PUZZLES = json.loads(FILE.read_text())["puzzles"]


def start(puzzle):
    return ps.State.from_dict(puzzle["game"])


def rivals_pass(state, seat):
    while state.turn not in (seat, None):
        state = state.play("end")
    return state


def value(puzzle, state):
    """What a line has reached, from the position before its last `end`."""
    seat = puzzle["game"]["turn"]
    if puzzle["goal"] == "score":
        over = rivals_pass(state.play("end"), seat)
        assert over.phase == "over"
        return over.players[seat].score
    incomes = state.income(state.sun + 1)
    rivals = max(income for other, income in enumerate(incomes) if other != seat)
    return incomes[seat] - (rivals if puzzle["goal"] == "lead" else 0)


def reached(puzzle, actions):
    assert actions[-1] == "end"
    assert actions.count("end") == puzzle["turns"]
    state = start(puzzle)
    for action in actions[:-1]:
        state = rivals_pass(state.play(action), puzzle["game"]["turn"])
    return value(puzzle, state)


def best(puzzle, tried=lambda state, action: True):
    """The most that any line reaches, and its fewest actions."""
    seat, layer = puzzle["game"]["turn"], {start(puzzle)}
    last_round = puzzle["game"]["round"] + puzzle["turns"] - 1
    seen, shortest, length = set(layer), {}, 0
    while layer:
        length += 1
        following = set()
        for state in layer:
            for action in filter(partial(tried, state), state.legal_actions()):
                if action.ends_turn and state.round == last_round:
                    shortest.setdefault(value(puzzle, state), length)
                else:
                    following.add(rivals_pass(state.play(action), seat))
        layer = following - seen
        seen |= layer
    return max(shortest.items())
