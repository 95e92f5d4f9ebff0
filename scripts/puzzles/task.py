"""What a puzzle asks, and how an answer is measured."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import photosynthesis as ps

Goal = Literal["light", "lead", "score"]
GOALS: tuple[Goal, ...] = ("light", "lead", "score")
END = ps.Action.parse("end")

Actions = tuple[ps.Action, ...]


class Line(NamedTuple):
    """The solver's actions, each turn closed by `end`, and what they reach."""

    value: int
    actions: Actions

    def after(self, *actions: ps.Action) -> "Line":
        return Line(self.value, actions + self.actions)


def best_of(lines: Iterable[Line]) -> Line:
    """The line that reaches most. Of equals, the shortest, and then the first."""
    return max(lines, key=lambda line: (line.value, -len(line.actions)))


class Task(NamedTuple):
    """`light` and `lead` take one turn. `score` takes all that the solver has left."""

    start: ps.State
    goal: Goal

    @property
    def seat(self) -> int:
        assert self.start.turn is not None
        return self.start.turn

    @property
    def id(self) -> str:
        text = json.dumps([self.start.to_dict(), self.goal, self.turns], sort_keys=True)
        return base64.b32encode(hashlib.sha256(text.encode()).digest())[:8].decode().lower()

    @property
    def turns(self) -> int:
        return self.turns_left(self.start)

    def turns_left(self, state: ps.State) -> int:
        """With the one that is being played."""
        return state.rules.rounds - state.round + 1 if self.goal == "score" else 1

    def measure(self, state: ps.State) -> int:
        """The goal's value before the line's last `end`. No score changes after a last turn."""
        if self.goal == "score":
            return state.players[self.seat].score
        own = state.income(state.next_sun)[self.seat]
        return own if self.goal == "light" else own - self.rivals_light(state)

    def rivals_light(self, state: ps.State) -> int:
        """The most that a rival's trees earn under the next sun."""
        incomes = list(state.income(state.next_sun))
        del incomes[self.seat]
        return max(incomes)

    def next_turn(self, state: ps.State) -> ps.State:
        """The solver ends the turn, and the rivals pass."""
        seat, state = state.turn, state.play(END)
        while state.turn != seat:
            state = state.play(END)
        return state

    def states(self, actions: Actions) -> Iterator[ps.State]:
        """The position before each action of a line."""
        state = self.start
        yield state
        for action in actions[:-1]:
            state = self.next_turn(state) if action == END else state.play(action)
            yield state

    def play(self, actions: Actions) -> Line:
        *_, last = self.states(actions)
        return Line(self.measure(last), actions)
