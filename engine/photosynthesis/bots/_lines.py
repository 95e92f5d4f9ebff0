"""How a game goes on after each of two turns, for when their difference only shows later."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from .._actions import Action
from .._state import State
from ._candidates import after
from ._levels import STYLES
from ._network import evaluate, lead
from ._player import Player

Line = tuple[Action, ...]

# Whole rounds after the turn's own. A line that would stop one short of the end goes on to it.
_ROUNDS = 3


def lines_after(
    state: State, worse: Sequence[Action], better: Sequence[Action], margin: float
) -> tuple[Line, Line]:
    """What `strong` bots play after each turn, up to the end of the same round.

    Both are empty unless the better turn's line ends `margin` points ahead: a line that does not
    bear the turn out cannot be its reason.
    """
    last = state.round + _ROUNDS
    last += last + 1 == state.rules.rounds
    (poor, behind), (good, ahead) = (_play_on(state, turn, last) for turn in (worse, better))
    return (poor, good) if ahead - behind >= margin else ((), ())


def _play_on(state: State, turn: Sequence[Action], last: int) -> tuple[Line, float]:
    """The line, and the lead that it leaves to the seat that played the turn."""
    bot, seat = Player(STYLES["strong"], seed=0), state._game.turn
    line: list[Action] = []
    while (then := reduce(State.play, turn, state)).phase != "over" and then.round <= last:
        state, turn = then, bot.choose_turn(then)
        line += turn
    scores = np.roll(evaluate(after(state._game, turn)), state._game.turn - seat, axis=0)
    return tuple(line), float(lead(scores)[0])
