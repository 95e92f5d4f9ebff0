"""The rules of Photosynthesis: pure, immutable, and standard library only.

>>> state = new_game(players=2).play("place a1")
>>> state.turn, len(state.legal_actions())
(1, 17)
"""

from ._actions import Action
from ._errors import GameError, IllegalAction, InvalidRecord, InvalidState, MalformedAction
from ._forest import LEAVES, SPACES, distance
from ._handicaps import MAX_HANDICAP
from ._pieces import MAX_LIGHT, PIECES, PRICES
from ._record import MAX_RECORD_BYTES, Record, Result
from ._rules import Rules
from ._state import Occupant, Player, State, new_game

__all__ = [
    "LEAVES",
    "MAX_HANDICAP",
    "MAX_LIGHT",
    "MAX_RECORD_BYTES",
    "PIECES",
    "PRICES",
    "SPACES",
    "Action",
    "GameError",
    "IllegalAction",
    "InvalidRecord",
    "InvalidState",
    "MalformedAction",
    "Occupant",
    "Player",
    "Record",
    "Result",
    "Rules",
    "State",
    "distance",
    "new_game",
]
