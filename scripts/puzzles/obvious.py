"""The lines that need no thought. A puzzle is kept only if they all miss its target."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import photosynthesis as ps
from photosynthesis import bots

from .task import END, Actions, Line, Task, best_of

WEAK_LEVELS = bots.LADDER[: bots.LADDER.index("casual") + 1]
# These levels have lapses by chance, so each plays several times.
_BOT_SEEDS = range(3)
_TALL = ps.PIECES.index("tall")


class Step(NamedTuple):
    """Growing or collecting one piece, with the purchase that it needs."""

    actions: Actions
    space: str
    height: int
    before: ps.State
    after: ps.State


# How much a habit likes a step. It takes none that it likes 0 or less.
Habit = Callable[[Task, Step], Fraction | int]


def steps(state: ps.State) -> Iterator[Step]:
    board, legal = state.board, state.legal_actions()
    purchases = [action for action in legal if action.verb == "buy" and action.piece != "seed"]
    for purchase in [(), *zip(purchases)]:
        ready = state.play(*purchase) if purchase else state
        for action in ready.legal_actions():
            if action.verb in ("grow", "collect") and not (purchase and action in legal):
                (space,) = action.spaces
                after = ready.play(action)
                yield Step((*purchase, action), space, board[space].height, state, after)


def gain(task: Task, step: Step) -> int:
    return task.measure(step.after) - task.measure(step.before)


def _gain_per_light(task: Task, step: Step) -> Fraction:
    cost = step.before.players[task.seat].light - step.after.players[task.seat].light
    return Fraction(gain(task, step), cost)


def _ripening(task: Task, step: Step) -> int:
    """The token of a tree that can still be collected in time."""
    in_time = _TALL - step.height < task.turns_left(step.before)
    return (step.before.token(step.space) or 0) if in_time else 0


def _tallest_first(task: Task, step: Step) -> int:
    return _ripening(task, step) * 10**step.height


def _collecting_last(task: Task, step: Step) -> int:
    """Tall trees stand and earn until the last turn."""
    waits = step.height == _TALL and task.turns_left(step.before) > 1
    return 0 if waits else _tallest_first(task, step)


def greedy(task: Task) -> Line:
    """The best that any habit reaches, however its ties are broken. Passing counts as one."""
    habits: list[Habit] = [gain, _gain_per_light]
    if task.goal == "score":
        habits += [_tallest_first, _collecting_last]
    passing = task.play((END,) * task.turns)
    return best_of([passing, *(_follow(task, habit) for habit in habits)])


def _follow(task: Task, habit: Habit) -> Line:
    @cache
    def best(state: ps.State) -> Line:
        liked = [(habit(task, step), step) for step in steps(state)]
        most = max((liking for liking, _ in liked), default=0)
        if most > 0:
            favourites = [step for liking, step in liked if liking == most]
            return best_of(best(step.after).after(*step.actions) for step in favourites)
        if task.turns_left(state) == 1:
            return Line(task.measure(state), (END,))
        return best(task.next_turn(state)).after(END)

    return best(task.start)


def bot_lines(task: Task) -> Iterator[Line]:
    for seed in _BOT_SEEDS:
        for level in reversed(WEAK_LEVELS):
            bot, state = bots.create(level, seed), task.start
            actions = bot.choose_turn(state)
            turn = actions
            for _ in range(task.turns - 1):
                for action in turn[:-1]:
                    state = state.play(action)
                state = task.next_turn(state)
                turn = bot.choose_turn(state)
                actions = actions + turn
            yield task.play(tuple(actions))
