"""What only the networks for games with handicaps are told: three terms for each seat."""

from ._layout import HANDICAP, ROUNDS_LEFT, SEAT_FIELDS, SEATS, Floats, Ints

SEAT_TERMS = 3


def write_terms(position: Ints, terms: Floats) -> None:
    """Each seat's handicap, its square, and its extra light to come, at about the size of a flag.

    The trainer compiles this, so it takes one position and allocates nothing.
    """
    for seat in range(len(terms) // SEAT_TERMS):
        handicap = position[SEATS + seat * SEAT_FIELDS + HANDICAP] / 12
        terms[seat * SEAT_TERMS] = handicap
        terms[seat * SEAT_TERMS + 1] = handicap * handicap / 4
        terms[seat * SEAT_TERMS + 2] = handicap * position[ROUNDS_LEFT] / 12
