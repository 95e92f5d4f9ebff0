"""People of unequal strength, with Even it out: `python -m bench.fairness`."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Annotated

import numpy as np
import typer

import photosynthesis as ps
from photosynthesis_server.features.groups.ratings import WORTH_OF_LIGHT

from .evenings import Circle, Outcome
from .ratings import WORTHS, distance, rated

PEOPLE = ("apprentice", "hobbyist", "practised", "strong")
SETTLING, SOON, RATED = 8, 12, 40
THROWN = (1, SETTLING, SETTLING + 1)
LEAST_SHARE, MOST_SHARE, MOST_SPREAD = 0.6, 1.4, 6


def fairness(
    players: Annotated[list[int] | None, typer.Argument(min=2, max=4)] = None,
    games: Annotated[int, typer.Option(min=RATED - SETTLING)] = 200,
    revolutions: int = 3,
    seed: int = 2027,
) -> None:
    """Print how every table of that many of the four fares, after eight games together.

    All start unknown. Wins are multiples of a fair share, and a spread is the widest gap between
    mean scores. Then print the ratings that they get with and without handicaps.
    """
    rules = ps.Rules(revolutions=revolutions)
    circles = [
        Circle(levels, rules, random.Random(f"{seed} {levels}"))
        for count in players or (4, 3, 2)
        for levels in combinations(PEOPLE, count)
    ]
    print(
        f"| People | Handicaps in game {SETTLING + 1} | Mean handicaps | Wins | Spread | Fair "
        f"| Spread in games {SETTLING + 1} to {SETTLING + SOON} "
        f"| Shift by throwing game {_listed(THROWN)} |\n{'|---' * 8}|"
    )
    evened = [_show_evened(circle, games)[:RATED] for circle in circles]
    plain = [[circle.play([0] * len(circle.levels)) for _ in range(RATED)] for circle in circles]
    print(f"\n| People | Ratings after {RATED} plain games | After {RATED} evened |\n|---|---|---|")
    for circle, *both in zip(circles, plain, evened, strict=True):
        print(f"| {_listed(circle.levels)} | {' | '.join(_listed(rated(each)) for each in both)} |")
    best = min(WORTHS, key=lambda worth: distance(plain, evened, worth))
    for name, worth in (("The best fit", best), ("The package's", WORTH_OF_LIGHT), ("None", 0)):
        print(
            f"{name}: a light worth {worth} leaves them {distance(plain, evened, worth):.0f} apart."
        )


def _show_evened(circle: Circle, games: int) -> list[Outcome]:
    outcomes, history = circle.meet(SETTLING + games)
    settled = outcomes[SETTLING:]
    shares = np.mean([game.wins for game in settled], axis=0) * len(circle.levels)
    fair = LEAST_SHARE <= min(shares) <= max(shares) <= MOST_SHARE
    cells = [
        _listed(circle.levels),
        _listed(settled[0].handicaps),
        _listed(np.mean([game.handicaps for game in settled], axis=0).round(1)),
        _listed(shares.round(2)),
        f"{_spread(settled):.1f}",
        "yes" if fair and _spread(settled) <= MOST_SPREAD else "NO",
        f"{_spread(settled[:SOON]):.1f}",
        _listed(circle.shift_by_throwing(history[game - 1]) for game in THROWN),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return outcomes


def _spread(games: Sequence[Outcome]) -> float:
    means = [*map(fmean, zip(*(game.scores for game in games), strict=True))]
    return max(means) - min(means)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


if __name__ == "__main__":
    typer.run(fairness)
