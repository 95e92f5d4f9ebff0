"""Computer players, with reasons for their turns and a review of whole games.

>>> import photosynthesis as ps
>>> [action.verb for action in create("casual", seed=1).choose_turn(ps.new_game())]
['place']
"""

from typing import Protocol

from .._actions import Action
from .._errors import GameError, quote
from .._state import State
from ._assess import Assessment, assess
from ._explain import Reason, explain
from ._levels import STYLES
from ._review import BestTurn, CurvePoint, Mistake, Review, chances, review

__all__ = [
    "LADDER",
    "Assessment",
    "BestTurn",
    "Bot",
    "CurvePoint",
    "Mistake",
    "Reason",
    "Review",
    "UnknownLevel",
    "assess",
    "chances",
    "create",
    "explain",
    "review",
]

# Every level, weakest first.
LADDER = tuple(STYLES)


class Bot(Protocol):
    """Anything that can play a turn."""

    def choose_turn(self, state: State) -> list[Action]:
        """The rest of the turn: actions that finish with `end`, or in set-up one `place`."""


class UnknownLevel(GameError):
    """No bot has this level."""


def create(level: str, seed: int | None = None, *, seconds: float | None = None) -> Bot:
    """A bot of a level of the `LADDER`. With a seed, it always plays the same in the same position.

    With `seconds`, it stops looking ahead after about that long, and so may play less well.
    """
    name = level.strip().lower() if isinstance(level, str) else None
    if name not in LADDER:
        raise UnknownLevel(
            "unknown_level",
            f'"{quote(level)}" is not a level. Use one of {", ".join(LADDER)}.',
            level=quote(level),
        )
    from ._player import Player  # NumPy is loaded only when it is needed.

    return Player(STYLES[name], seed, seconds)
