"""A bot that plays in the style of a level."""

import math
import time
from functools import partial

import numpy as np

from .._actions import Action
from .._errors import IllegalAction
from .._state import State
from ._candidates import batch_of, candidates
from ._habits import newcomer
from ._layout import HANDICAP, SEAT_FIELDS, SEATS, pack
from ._levels import STYLES, Style
from ._lookahead import look_ahead
from ._network import evaluate, lead
from ._turns import best_turns

# Points of noise on each starting space, so that games open differently.
_OPENING_NOISE = 0.3


class Player:
    """Its turn follows from its seed and the position, whatever it has been asked before."""

    def __init__(self, style: Style, seed: int | None, seconds: float | None = None) -> None:
        hurried = style.effort and seconds is not None and seconds <= 0
        self._style = STYLES["strong"]._replace(master=style.master) if hurried else style
        self._seconds = math.inf if seconds is None else seconds
        self._seed = np.random.SeedSequence().entropy if seed is None else seed % 2**128

    def choose_turn(self, state: State) -> list[Action]:
        if state.phase == "over":
            raise IllegalAction("game_over", "The game is over, so there is no turn to choose.")
        style, position = self._style, pack(state._game)
        until = time.monotonic() + self._seconds
        # Handicaps leave its luck as it is, so that games with and without them can be compared.
        key = np.delete(position, np.s_[SEATS + HANDICAP :: SEAT_FIELDS]).tolist()
        rng = np.random.default_rng(np.random.SeedSequence(self._seed, spawn_key=key))
        network = partial(evaluate, master=style.master)
        judge = newcomer(style.newcomer, rng) if style.newcomer else network
        turns = best_turns(position, style.turns, judge)
        # Both have the best first, and in set-up they match throughout.
        choices, leads = candidates(state._game, turns), turns.leads
        if style.effort:
            columns, scores = look_ahead(batch_of(choices), style.effort, judge, until=until)
            choices, leads = [choices[column] for column in columns], lead(scores)
        noise = rng.normal(0, _OPENING_NOISE, len(leads)) if state.phase == "setup" else 0
        return choices[int(np.argmax(leads + noise))].actions
