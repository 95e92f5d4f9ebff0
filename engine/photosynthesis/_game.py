"""A position as the rules see it. `State` is its public face."""

from typing import Literal, NamedTuple

from ._forest import Spaces
from ._handicaps import Handicaps
from ._pieces import FIRST_AVAILABLE, FULL_STOCK, HEIGHTS, Counts, Stacks, first_stacks
from ._rules import Rules

Phase = Literal["setup", "play", "over"]


class Holdings(NamedTuple):
    """All that one player has."""

    spaces: Spaces
    light: int
    available: Counts
    stock: Counts
    tokens: tuple[int, ...]


class Game(NamedTuple):
    rules: Rules
    phase: Phase
    round: int
    sun: int
    turn: int  # 0 once the game is over
    sizes: tuple[Spaces, ...]  # where the pieces of each height stand
    used: Spaces
    players: tuple[Holdings, ...]
    stacks: Stacks
    handicaps: Handicaps


def opening(players: int, rules: Rules, handicaps: Handicaps = ()) -> Game:
    holdings = Holdings(spaces=0, light=0, available=FIRST_AVAILABLE, stock=FULL_STOCK, tokens=())
    seats, stacks = (holdings,) * players, first_stacks(players)
    return Game(rules, "setup", 1, 0, 0, (0, 0, 0, 0), 0, seats, stacks, handicaps)


def occupied(game: Game) -> Spaces:
    seeds, small, medium, tall = game.sizes
    return seeds | small | medium | tall


def height_at(game: Game, space: Spaces) -> int:
    for height in HEIGHTS:
        if game.sizes[height] & space:
            return height
    raise LookupError("the space is empty")


def leader(game: Game, round_number: int) -> int:
    """The seat that goes first in a round."""
    return (round_number - 1) % len(game.players)
