"""The lines that need no thought. A puzzle is kept only if they all miss its target."""

import itertools
import statistics
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import photosynthesis as ps
from photosynthesis import bots

from .task import END, Actions, Line, Task

# The levels up to these must miss. Stronger ones bring in nearly every harvest of two turns.
_TOP_LEVELS = {"light": "strong", "lead": "strong", "score": "hobbyist"}
# The weaker levels have lapses by chance, so each plays several times.
_BOT_SEEDS = range(3)
_TIE_ORDERS = (attrgetter("space"), attrgetter("height", "space"), attrgetter("cost", "space"))
_TALL = ps.PIECES.index("tall")


class Step(NamedTuple):
    """Growing or collecting one piece, with the purchase that it needs."""

    actions: Actions
    space: str
    height: int
    cost: int
    before: ps.State
    after: ps.State


# How much a habit likes a step. It takes none that it likes 0 or less.
Habit = Callable[[Task, Step], Fraction | int]


def _steps(state: ps.State) -> Iterator[Step]:
    board, legal = state.board, state.legal_actions()
    purchases = [action for action in legal if action.verb == "buy" and action.piece != "seed"]
    for purchase in [(), *zip(purchases)]:
        ready = state.play(*purchase) if purchase else state
        for action in ready.legal_actions():
            if action.verb in ("grow", "collect") and not (purchase and action in legal):
                (space,) = action.spaces
                actions, after = (*purchase, action), ready.play(action)
                cost = sum(state.cost(part) or 0 for part in actions)
                yield Step(actions, space, board[space].height, cost, state, after)


def _gain(task: Task, step: Step) -> int:
    return task.measure(step.after) - task.measure(step.before)


def _gain_per_light(task: Task, step: Step) -> Fraction:
    return Fraction(_gain(task, step), step.cost)


def _ripening(task: Task, step: Step) -> int:
    """The token of a tree that can still be collected in time."""
    in_time = _TALL - step.height < task.turns_left(step.before)
    return (step.before.token(step.space) or 0) if in_time else 0


def _tallest_first(task: Task, step: Step) -> int:
    token = _ripening(task, step)
    return token and 100 * step.height + token


def _collecting_last(task: Task, step: Step) -> int:
    """Tall trees stand and earn until the last turn."""
    waits = step.height == _TALL and task.turns_left(step.before) > 1
    return 0 if waits else _tallest_first(task, step)


def _habits(task: Task) -> list[Habit]:
    harvesting = [_tallest_first, _collecting_last] if task.goal == "score" else []
    return [_gain, _gain_per_light, *harvesting]


def _favourites(task: Task, habit: Habit, state: ps.State) -> list[Step]:
    liked = [(habit(task, step), step) for step in _steps(state)]
    most = max((liking for liking, _ in liked), default=0)
    return [step for liking, step in liked if liking == most > 0]


def greedy_lines(task: Task) -> Iterator[Line]:
    """Passing, and each habit with each rule for ties."""
    yield task.play((END,) * task.turns)
    for habit, order, pick in itertools.product(_habits(task), _TIE_ORDERS, (min, max)):
        state, actions = task.start, Actions()
        for turn in range(task.turns):
            state = task.next_turn(state) if turn else state
            while favourites := _favourites(task, habit, state):
                step = pick(favourites, key=order)
                state, actions = step.after, actions + step.actions
            actions += (END,)
        yield Line(task.measure(state), actions)


def luck(task: Task, value: int) -> Fraction:
    """The best chance that a habit has of reaching a value, if it breaks its ties at random."""

    @cache
    def chance(habit: Habit, state: ps.State) -> Fraction:
        if favourites := _favourites(task, habit, state):
            return statistics.mean(chance(habit, step.after) for step in favourites)
        if task.turns_left(state) > 1:
            return chance(habit, task.next_turn(state))
        return Fraction(task.measure(state) >= value)

    return max(chance(habit, task.start) for habit in _habits(task))


def bot_lines(task: Task) -> Iterator[Line]:
    levels = bots.LADDER[: bots.LADDER.index(_TOP_LEVELS[task.goal]) + 1]
    for seed in _BOT_SEEDS:
        for level in reversed(levels):
            bot = bots.create(level, seed)
            actions = tuple(bot.choose_turn(task.start))
            for _ in range(task.turns - 1):
                *_, last = task.states(actions)
                actions += tuple(bot.choose_turn(task.next_turn(last)))
            yield task.play(actions)
