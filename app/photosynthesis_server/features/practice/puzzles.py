"""The puzzles that `scripts/puzzles` has made, and whether a line of play solves one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

import photosynthesis as ps

from ...platform import DAY
from ...platform.compression import Body
from .refusals import PracticeRefusal

Puzzle = dict[str, Any]


class Collection(NamedTuple):
    body: Body
    in_order: list[Puzzle]

    def of_the_day(self, time: int) -> str:
        """Days are those of UTC, so that friends far apart have the same puzzle."""
        return str(self.in_order[time // DAY % len(self.in_order)]["id"])

    def find(self, puzzle_id: str) -> Puzzle:
        for puzzle in self.in_order:
            if puzzle["id"] == puzzle_id.lower():
                return puzzle
        raise PracticeRefusal("unknown_puzzle")


@cache
def collection() -> Collection:
    content = Path(__file__).with_name("puzzles.json").read_bytes()
    return Collection(Body.of(content), orjson.loads(content)["puzzles"])


def solves(puzzle: Puzzle, actions: Sequence[str]) -> bool:
    """The actions are the solver's whole turns. Raises the engine's errors."""
    parsed = [*map(ps.Action.parse, actions)]
    if sum(action.ends_turn for action in parsed) != puzzle["turns"] or not parsed[-1].ends_turn:
        return False
    game = ps.State.from_dict(puzzle["game"])
    solver: int = puzzle["game"]["turn"]
    for action in parsed[:-1]:
        game = game.play(action)
        while game.turn not in (solver, None):
            game = game.play("end")
    income = list(game.income(game.next_sun))
    light = income.pop(solver)
    reached = {"light": light, "lead": light - max(income), "score": game.players[solver].score}
    return bool(reached[puzzle["goal"]] >= puzzle["target"])
