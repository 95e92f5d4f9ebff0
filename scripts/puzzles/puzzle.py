"""Which tasks make a puzzle, and how hard each is."""

import bisect
import math
from typing import Any, NamedTuple

from . import obvious
from .search import Proof, TooLarge, prove
from .task import Actions, Line, Task, best_of

# By the number of turns. A larger search would also take a person too long.
MAX_POSITIONS = {1: 1000, 2: 4000, 3: 8000}
MAX_WAYS, MAX_SHARE = 2, 1 / 5
_GRADES_FROM = (7, 8.5, 10, 11.5)


class Puzzle(NamedTuple):
    task: Task
    proof: Proof
    obvious: Line

    @property
    def grade(self) -> int:
        actions = len(self.proof.solution.actions) - self.task.turns
        effort = actions + math.log2(len(self.proof.first_turns) / self.proof.ways)
        return 1 + bisect.bisect_right(_GRADES_FROM, effort)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.task.id,
            "goal": self.task.goal,
            "turns": self.task.turns,
            "grade": self.grade,
            "target": self.proof.solution.value,
            "solution": _notation(self.proof.solution.actions),
            "obvious": _notation(self.obvious.actions),
            "game": self.task.start.to_dict(),
        }


def _notation(actions: Actions) -> list[str]:
    return [str(action) for action in actions]


def make_puzzle(task: Task) -> Puzzle | None:
    try:
        proof = prove(task, MAX_POSITIONS[task.turns])
    except TooLarge:
        return None
    if proof.ways > min(MAX_WAYS, MAX_SHARE * len(proof.first_turns)):
        return None
    greedy = obvious.greedy(task)
    if greedy.value == proof.solution.value:
        return None
    best = best_of([greedy, *obvious.bot_lines(task)])
    return Puzzle(task, proof, best) if best.value < proof.solution.value else None
