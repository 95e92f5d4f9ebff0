"""Which tasks make a puzzle, and how hard each is."""

import bisect
import itertools
import math
from fractions import Fraction
from typing import Any, NamedTuple

import photosynthesis as ps

from .obvious import bot_lines, greedy_lines, luck
from .search import Proof, TooLarge, prove
from .task import Line, Task, best_of

# By the number of turns. A larger search would also take a person too long.
MAX_POSITIONS = {1: 1000, 2: 2000, 3: 8000}
# How many of the distinct first turns may lead to the target.
MAX_WAYS = 2
MAX_SHARES = {"light": 1 / 8, "lead": 1 / 8, "score": 1 / 5}
# Where a greedy turn cannot even be lucky, one turn nearly always has the same answer: collect a
# tall tree and buy it back. So the choice between steps that gain alike may be the puzzle.
_MAX_LUCK = {"light": Fraction(1, 3), "lead": Fraction(1, 3), "score": Fraction(0)}
# The least effort of grades 2 to 5.
_EFFORTS = (6.5, 7.25, 8, 9)


class Puzzle(NamedTuple):
    task: Task
    proof: Proof
    obvious: Line
    luck: Fraction

    @property
    def solution(self) -> Line:
        return self.proof.solution

    @property
    def points_from_light(self) -> int:
        """What a harvest's target owes to leftover light, which takes bookkeeping, not ideas."""
        *_, last = self.task.states(self.solution.actions)
        solver = last.players[self.task.seat]
        return solver.score - sum(solver.tokens) if self.task.goal == "score" else 0

    @property
    def buys_back(self) -> bool:
        """Whether the solution fails if each turn makes its purchases first."""
        turns: list[list[ps.Action]] = [[]]
        for action in self.solution.actions:
            turns[-1].insert(0 if action.verb == "buy" else len(turns[-1]), action)
            if action.ends_turn:
                turns.append([])
        try:
            self.task.play(tuple(itertools.chain(*turns)))
        except ps.IllegalAction:
            return True
        return False

    @property
    def grade(self) -> int:
        """The effort is 1 for each growing or collecting before the last round, for each turn after
        the first, and for having to buy a piece back. Each halving of the share of first turns that
        lead to the target adds 1 more."""
        actions = self.solution.actions
        steps = sum(
            bool(action.spaces) and state.next_sun is not None
            for action, state in zip(actions, self.task.states(actions), strict=True)
        )
        effort = steps + self.task.turns - 1 + self.buys_back - math.log2(self.proof.share)
        return 1 + bisect.bisect_right(_EFFORTS, effort)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.task.id,
            "goal": self.task.goal,
            "turns": self.task.turns,
            "grade": self.grade,
            "target": self.solution.value,
            "solution": [str(action) for action in self.solution.actions],
            "obvious": [str(action) for action in self.obvious.actions],
            "game": self.task.start.to_dict(),
        }


def draft(task: Task) -> Puzzle | None:
    """A puzzle that no bot has tried yet."""
    try:
        proof = prove(task, MAX_POSITIONS[task.turns])
    except TooLarge:
        return None
    if proof.ways > MAX_WAYS or proof.share > MAX_SHARES[task.goal]:
        return None
    if task.goal == "lead" and not _leads_by_shading(task, proof.solution):
        return None
    too_near = _too_near(task, proof)
    if (chance := luck(task, too_near)) > _MAX_LUCK[task.goal]:
        return None
    puzzle = Puzzle(task, proof, best_of(greedy_lines(task)), chance)
    return puzzle if puzzle.obvious.value < too_near and puzzle.points_from_light <= 1 else None


def tried_by_bots(puzzle: Puzzle) -> Puzzle | None:
    lines = [puzzle.obvious]
    for line in bot_lines(puzzle.task):
        if line.value >= _too_near(puzzle.task, puzzle.proof):
            return None
        lines.append(line)
    return puzzle._replace(obvious=best_of(lines))


def _too_near(task: Task, proof: Proof) -> int:
    """What no obvious line may reach. One point of score is only a matter of leftover light."""
    return proof.solution.value - (task.goal == "score")


def _leads_by_shading(task: Task, solution: Line) -> bool:
    """Whether the solver comes out ahead, and the strongest rival earns less than before."""
    *_, last = task.states(solution.actions)
    return solution.value > 0 and task.rivals_light(last) < task.rivals_light(task.start)
