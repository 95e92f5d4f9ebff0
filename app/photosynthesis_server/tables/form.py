"""How much extra light each player needs, and how that follows the results.

`docs/fair-tables.md` gives the method in words, and `python -m bench.fairness` tries it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

import photosynthesis as ps

Experience = Literal["new", "some", "well"]

# A need is the handicap that would make an even game against the `strong` bot, in the basic game.
# `python -m bench.fairness.needs` measures the levels'.
NEED_OF_LEVEL = {
    "beginner": 36.0,
    "novice": 27.5,
    "apprentice": 17.5,
    "amateur": 11.8,
    "hobbyist": 8.3,
    "casual": 4.8,
    "practised": 2.1,
    "skilled": 0.7,
    "strong": 0.0,
    "seasoned": -0.5,
    "veteran": -1.0,
    "expert": -1.9,
    "master": -2.2,
}
NEED_OF_EXPERIENCE: Mapping[Experience, float] = {"new": 20.0, "some": 12.0, "well": 4.0}

# By revolutions: the handicap for a need of one. Skill counts for more the longer a game lasts.
LIGHT_A_NEED = {2: 0.6, 3: 1.0, 4: 1.3}
# What a need of one costs in points, for each revolution that the game has.
_POINTS_A_NEED = 3.5 / 3
_FIRST_GAMES = 8
# The share of its gap by which a need moves, and the most that it moves: in a player's first
# games, and later. So a game that was thrown moves it no further than one that was clearly lost.
_FIRST_PACE, _LATER_PACE = (0.4, 2.0), (0.125, 0.75)


@dataclass(frozen=True, slots=True)
class Form:
    """What is known of a player. Without games or an answer, they are taken to be in the middle."""

    need: float = NEED_OF_EXPERIENCE["some"]
    games: int = 0
    experience: Experience | None = None

    @classmethod
    def of_answer(cls, experience: Experience | None) -> "Form":
        return cls(NEED_OF_EXPERIENCE[experience], 0, experience) if experience else cls()


def handicaps_for(needs: Sequence[float], revolutions: int = 3) -> list[int]:
    """The strongest gets none."""
    lights = ((need - min(needs)) * LIGHT_A_NEED[revolutions] for need in needs)
    return [min(round(light), ps.MAX_HANDICAP) for light in lights]


class Showing(NamedTuple):
    """A seat that one player, or one bot, played from the start to the end."""

    form: Form
    handicap: int
    score: int
    # A bot's need is known, and stays.
    is_person: bool = True


def after_game(seats: Sequence[Showing], revolutions: int) -> list[Form]:
    """Each need moves towards the one that would have given that seat the table's mean score."""
    # How much better each did than its need and its handicap led one to expect.
    surprises = [
        seat.score / (_POINTS_A_NEED * revolutions)
        - seat.handicap / LIGHT_A_NEED[revolutions]
        + seat.form.need
        for seat in seats
    ]
    # Alone among bots, a person has nobody to meet them halfway.
    alone = sum(seat.is_person for seat in seats) == 1
    share = len(seats) / (len(seats) - 1) if alone else 1
    return [
        _moved(seat.form, share * (fmean(surprises) - surprise)) if seat.is_person else seat.form
        for seat, surprise in zip(seats, surprises, strict=True)
    ]


def _moved(form: Form, gap: float) -> Form:
    share, most = _FIRST_PACE if form.games < _FIRST_GAMES else _LATER_PACE
    return Form(round(form.need + max(-most, min(gap * share, most)), 2), form.games + 1)
