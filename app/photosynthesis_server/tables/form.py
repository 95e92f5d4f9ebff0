"""How much extra light each player needs, and how that follows the results.

`docs/fair-tables.md` gives the method in words, and `python -m bench.fairness` tries it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

import photosynthesis as ps

Experience = Literal["new", "some", "well"]

# A need is the handicap that would make an even game against the `strong` bot.
NEED_OF_LEVEL = {
    "beginner": 28.0,
    "novice": 21.0,
    "apprentice": 15.0,
    "amateur": 10.0,
    "hobbyist": 7.0,
    "casual": 4.5,
    "practised": 2.5,
    "skilled": 1.0,
    "strong": 0.0,
    "seasoned": -1.0,
    "veteran": -2.0,
    "expert": -3.0,
    "master": -4.0,
}
NEED_OF_EXPERIENCE: Mapping[Experience, float] = {"new": 17.0, "some": 9.0, "well": 3.0}

# What one light in each revolution adds to a lead, for each revolution that the game has.
_POINTS_A_LIGHT = 3.5 / 3
_LEAST_RATE = 0.12
# A need moves by at most the first figure, divided by the game's number, or else by the second.
# So a game that was thrown moves it no further than one that was honestly lost.
_FIRST_STEP, _LEAST_STEP = 6.0, 0.75


@dataclass(frozen=True, slots=True)
class Form:
    """What is known of a player. Without games or an answer, they are taken to be in the middle."""

    need: float = NEED_OF_EXPERIENCE["some"]
    games: int = 0
    experience: Experience | None = None

    @classmethod
    def of_answer(cls, experience: Experience | None) -> "Form":
        return cls(NEED_OF_EXPERIENCE[experience], 0, experience) if experience else cls()


def handicaps_for(needs: Sequence[float]) -> list[int]:
    """The strongest gets none."""
    return [min(round(need - min(needs)), ps.MAX_HANDICAP) for need in needs]


class Showing(NamedTuple):
    """A seat that one player, or one bot, played from the start to the end."""

    form: Form
    handicap: int
    score: int
    # A bot's need is known, and stays.
    is_person: bool = True


def after_game(seats: Sequence[Showing], revolutions: int) -> list[Form]:
    """Each need moves towards the one that would have given that seat the others' mean score."""
    if len(seats) < 2:
        return [seat.form for seat in seats]
    # In light: how much better each did than its need and its handicap led one to expect.
    surprises = [
        seat.score / (_POINTS_A_LIGHT * revolutions) - seat.handicap + seat.form.need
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
    games = form.games + 1
    step, most = gap * max(1 / games, _LEAST_RATE), max(_FIRST_STEP / games, _LEAST_STEP)
    return Form(round(form.need + max(-most, min(step, most)), 2), games)
