"""Fit the review's chances to self-play, and check them on new games: `python -m bench.chances`."""

import itertools
import random
from typing import NamedTuple

import numpy as np
import typer

import photosynthesis as ps
from photosynthesis.bots._analysis import UNCERTAINTY, win_chances
from photosynthesis.bots._layout import Floats, Ints, pack
from photosynthesis.bots._network import evaluate
from photosynthesis.bots._turns import best_turns
from photosynthesis_server.cli.matches import Entrant, play_match

BANDS = np.linspace(0, 1, 6)


class Forecasts(NamedTuple):
    """One position a column."""

    scores: Floats
    rounds_left: Ints
    results: Floats


def forecasts(seats: int, games: int, seed: int, rules: ps.Rules, handicap: int) -> Forecasts:
    """The network's view of one turn a round in games between strong bots, and how each ended."""
    rng, rows = random.Random(seed), []
    for game in range(games):
        handicaps = [0, *(rng.randint(0, handicap) for _ in range(seats - 1))]
        entrants = [Entrant.of_level("strong", each) for each in handicaps]
        (record,) = play_match(entrants, 1, rules, seed + game)
        *states, final = record.states()
        result = np.isin(range(seats), final.winners) / len(final.winners)
        starts = [
            after
            for after, action in zip(states[1:], record.actions, strict=False)
            if action.verb == "end"
        ]
        for state in starts[game % seats :: seats]:
            if left := state.rules.rounds - state.round:
                scores = best_turns(pack(state._game), 2, evaluate).scores[:, 0]
                rows.append((scores, left, np.roll(result, -state._game.turn)))
    return Forecasts(*(np.array(column).T for column in zip(*rows, strict=True)))


def fit(data: Forecasts) -> tuple[float, float]:
    def surprise(uncertainty: tuple[float, float]) -> float:
        chances = win_chances(data.scores, data.rounds_left, uncertainty)
        return float(-(data.results * np.log(chances + 1e-9)).sum())

    grid = itertools.product(np.arange(2, 30) / 10, np.arange(40) / 20)
    return min(((float(base), float(growth)) for base, growth in grid), key=surprise)


def chances(games: int = 100, seed: int = 0, revolutions: int = 3, handicap: int = 0) -> None:
    """Print the best UNCERTAINTY for these games, and how the package's own does on them.

    With --handicap, every seat but one gets a random handicap of up to that.
    """
    said, happened = [], []
    for seats, uncertainty in UNCERTAINTY.items():
        data = forecasts(seats, games, seed, ps.Rules(revolutions=revolutions), handicap)
        print(f"{seats} players: the best fit is {fit(data)}; the package has {uncertainty}.")
        said += win_chances(data.scores, data.rounds_left, uncertainty).ravel().tolist()
        happened += data.results.ravel().tolist()
    bands = np.digitize(said, BANDS[1:-1])
    print("| Chance given | Mean chance | Games won |\n|---|---|---|")
    for band, (low, high) in enumerate(itertools.pairwise(BANDS)):
        mean, won = (np.array(values)[bands == band].mean() for values in (said, happened))
        print(f"| {low:.0%} to {high:.0%} | {mean:.0%} | {won:.0%} |")


if __name__ == "__main__":
    typer.run(chances)
