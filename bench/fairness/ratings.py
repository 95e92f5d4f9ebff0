"""The ratings that games give, and the worth of light that makes evened games give the same."""

import math
from collections.abc import Sequence
from statistics import fmean

from photosynthesis_server.features.groups import ratings
from photosynthesis_server.features.groups.ratings import WORTH_OF_LIGHT, Skill

from .evenings import Outcome

WORTHS = [quarters / 4 for quarters in range(25)]


def rated(games: Sequence[Outcome], worth: float = WORTH_OF_LIGHT) -> list[int]:
    skills = [Skill()] * len(games[0].scores)
    for game in games:
        results = [*zip(game.wins, game.scores, strict=True)]
        places = [1 + sum(other > own for other in results) for own in results]
        handicaps = [handicap * worth / WORTH_OF_LIGHT for handicap in game.handicaps]
        skills = ratings.after_game(skills, places, handicaps)
    return [skill.rating for skill in skills]


def distance(
    plain: Sequence[list[Outcome]], evened: Sequence[list[Outcome]], worth: float
) -> float:
    """Between the ratings from the two kinds of games, as a root mean square over all circles."""
    return math.sqrt(
        fmean(
            (one - other) ** 2
            for without, with_handicaps in zip(plain, evened, strict=True)
            for one, other in zip(rated(without), rated(with_handicaps, worth), strict=True)
        )
    )
