"""Bots that know of handicaps against bots that do not: `python -m bench.handicaps`."""

import operator
import statistics
from collections.abc import Iterable
from functools import partial
from typing import Annotated

import typer

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.cli.matches import Entrant, play_match


class Unaware:
    """Spends the light that it has, but expects no extra light for anyone."""

    def __init__(self, level: str, seed: int) -> None:
        self._bot = bots.create(level, seed)

    def choose_turn(self, state: ps.State) -> list[ps.Action]:
        return self._bot.choose_turn(ps.State(state._game._replace(handicaps=())))


def leads(
    level: str, handicaps: list[int], aware: bool, games: int, rules: ps.Rules, seed: int
) -> list[float]:
    """In each game, the first entrant's points ahead of the others' mean. Only it may be aware."""
    entrants = [
        Entrant(
            str(place), partial(bots.create if aware and not place else Unaware, level), handicap
        )
        for place, handicap in enumerate(handicaps)
    ]
    found = []
    for record in play_match(entrants, games, rules, seed):
        scores = [player.score for player in record.states()[-1].players]
        own = scores.pop(record.players.index("0"))
        found.append(own - statistics.fmean(scores))
    return found


def compare(
    handicaps: Annotated[list[int] | None, typer.Argument()] = None,
    level: str = "strong",
    players: int = 2,
    games: int = 100,
    revolutions: int = 3,
    seed: int = 2027,
) -> None:
    """Print the points of lead that a bot gains by knowing, while the others do not know.

    With the handicap, it alone has one. Against it, all the others have.
    """
    print("| Handicap | Gain with it (95% interval) | Gain against it |\n|---|---|---|")
    play = partial(leads, level, games=games, rules=ps.Rules(revolutions=revolutions), seed=seed)
    every: tuple[list[float], ...] = [], []
    for handicap in handicaps or (3, 6, 12, 24, 36):
        tables = [handicap] + [0] * (players - 1), [0] + [handicap] * (players - 1)
        for table, gains in zip(tables, every, strict=True):
            gains += map(operator.sub, play(table, True), play(table, False))
        _show(handicap, [gains[-games:] for gains in every])
    _show("All", every)


def _show(label: object, columns: Iterable[list[float]]) -> None:
    cells = [
        f"{statistics.fmean(gains):+.1f} ± {1.96 * statistics.stdev(gains) / len(gains) ** 0.5:.1f}"
        for gains in columns
    ]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    typer.run(compare)
