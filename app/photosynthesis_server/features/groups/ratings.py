"""Ratings: openskill's Plackett-Luce model, from the order of finishing."""

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_RATING = 1000
# Shown points for one of openskill's.
_SCALE = 40
# A newcomer's deviation is 8.33. It falls below this within five to ten games.
SURE_BELOW = 7.5

# What one light of a handicap is worth, in openskill's points. `python -m bench.fairness` fits it.
WORTH_OF_LIGHT = 2.25

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + _SCALE * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.sigma >= SURE_BELOW


def after_game(
    skills: Sequence[Skill], places: Sequence[int], handicaps: Sequence[float]
) -> list[Skill]:
    """A shared place gives the mean of every order in which those people could have finished.

    The model's own rule for ties gives two winners no more than the third.
    Someone with a handicap plays as a stronger player would, and is expected to.
    """
    boosts = [WORTH_OF_LIGHT * handicap for handicap in handicaps]
    as_played = [
        Skill(mu + boost, sigma) for (mu, sigma), boost in zip(skills, boosts, strict=True)
    ]
    outcomes = [
        _MODEL.rate(
            [[_MODEL.rating(*skill)] for skill in as_played],
            ranks=[float(order.index(person)) for person in range(len(skills))],
        )
        for order in permutations(range(len(skills)))
        if [places[person] for person in order] == sorted(places)
    ]
    return [
        Skill(fmean(each.mu for (each,) in own) - boost, fmean(each.sigma for (each,) in own))
        for boost, *own in zip(boosts, *outcomes, strict=True)
    ]
