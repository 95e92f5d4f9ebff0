"""Extra light for a seat, a house rule. A handicap is the light that it gains in a revolution."""

from ._errors import InvalidState
from ._forest import SUN_CORNERS

MAX_HANDICAP = 36

Handicaps = tuple[int, ...]  # one for each seat; empty if no seat has any


def read_handicaps(values: object, seats: int) -> Handicaps:
    if values is None or (isinstance(values, list | tuple) and not values):
        return ()
    if not (
        isinstance(values, list | tuple)
        and len(values) == seats
        and all(type(value) is int and 0 <= value <= MAX_HANDICAP for value in values)
    ):
        raise InvalidState(
            "invalid_handicaps",
            f"handicaps must be {seats} whole numbers from 0 to {MAX_HANDICAP}, one for each seat.",
            players=seats,
            limit=MAX_HANDICAP,
        )
    return tuple(values) if any(values) else ()


def extra_in_round(handicap: int, round_number: int) -> int:
    """The handicap, spread evenly over the rounds of a revolution and rounded up."""
    suns = len(SUN_CORNERS)
    return -handicap * (round_number - 1) // suns - -handicap * round_number // suns
