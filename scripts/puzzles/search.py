"""Proves a task's target, by trying every line through the engine.

Two kinds of action are left out, because a line without them is legal and reaches as much.

- Buying and planting seeds. A seed casts no shadow, earns nothing, and cannot grow in the turn of
  its planting. Within three turns it can only become a small tree that earns once, and that 1 light
  is what its growing took just before.
- All but collecting in the game's last turn. Nothing that grows then can still be collected, and
  light that is spent scores nothing.
"""

from typing import NamedTuple

import photosynthesis as ps

from .task import END, Line, Task, best_of

MAX_TURNS = 3


class TooLarge(Exception):
    """The search met more positions than it was allowed."""


class Proof(NamedTuple):
    solution: Line
    # The most that can be reached after each distinct first turn, by the spaces that it changes.
    first_turns: dict[tuple[str, ...], int]

    @property
    def ways(self) -> int:
        return sum(value == self.solution.value for value in self.first_turns.values())

    @property
    def share(self) -> float:
        return self.ways / len(self.first_turns)


def prove(task: Task, max_positions: int) -> Proof:
    assert task.turns <= MAX_TURNS, "with more turns, a seed can pay"
    known: dict[ps.State, Line] = {}
    first_turns: dict[tuple[str, ...], int] = {}

    def best(state: ps.State) -> Line:
        if line := known.get(state):
            return line
        if len(known) > max_positions:
            raise TooLarge
        if task.turns_left(state) == 1:
            ended = Line(task.measure(state), (END,))
        else:
            ended = best(task.next_turn(state)).after(END)
        if state.round == task.start.round:
            first_turns[state.used] = max(ended.value, first_turns.get(state.used, ended.value))
        lines = [best(state.play(action)).after(action) for action in _worth_trying(state)]
        # Of equal lines the first is kept, so a solution buys a piece just before it needs it.
        lines = sorted([*lines, ended], key=lambda line: line.actions[0].verb == "buy")
        known[state] = line = best_of(lines)
        return line

    return Proof(best(task.start), first_turns)


def _worth_trying(state: ps.State) -> list[ps.Action]:
    verbs = ("collect",) if state.next_sun is None else ("collect", "grow", "buy")
    legal = state.legal_actions()
    return [action for action in legal if action.verb in verbs and action.piece != "seed"]
