"""The handicap at which each level plays evenly with `strong`: `python -m bench.fairness.needs`."""

import random
import statistics
from typing import Annotated

import typer

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.tables.form import NEED_OF_LEVEL, handicaps_for

from .evenings import Circle

# The light by which a game's handicap moves for each point of the last one's margin.
_STEP = 0.04


def needs(
    levels: Annotated[list[str] | None, typer.Argument()] = None,
    games: int = 100,
    revolutions: int = 3,
    seed: int = 2027,
) -> None:
    """Print each level's need: its mean handicap, while that moves against every margin.

    It starts from the package's figure, and the first fifth of the games are left out.
    Below zero, it is `strong` that has the handicap.
    """
    print("| Level | Need | The package has | Mean margin | Wins |\n|---|---|---|---|---|")
    for level in levels or [level for level in bots.LADDER if level != "strong"]:
        circle = Circle((level, "strong"), ps.Rules(revolutions=revolutions), random.Random(seed))
        need, rows = NEED_OF_LEVEL[level], []
        for _ in range(games):
            game = circle.play(handicaps_for([need, 0]))
            margin = game.scores[0] - game.scores[1]
            rows.append((game.handicaps[0] - game.handicaps[1], margin, game.wins[0]))
            need -= _STEP * margin
        light, points, wins = map(statistics.fmean, zip(*rows[games // 5 :], strict=True))
        print(
            f"| `{level}` | {light:.1f} | {NEED_OF_LEVEL[level]} | {points:+.1f} | {wins:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(needs)
