"""Each level against the one below it: `python -m bench.ladder`."""

import itertools
import statistics
from typing import Annotated

import typer

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.cli.matches import Entrant, play_match


def ladder(
    levels: Annotated[list[str] | None, typer.Argument(help="Weakest first.")] = None,
    games: int = 200,
    players: int = 2,
    revolutions: int = 3,
    seed: int = 2027,
) -> None:
    """Print the ladder as a table. The lower level fills all seats but one."""
    print("| Level | Against | Wins | 95% interval | Mean scores | CPU a turn, mean and worst |")
    print("|---|---|---|---|---|---|")
    for below, level in itertools.pairwise(levels or bots.LADDER):
        higher, lower = Entrant.of_level(level), [Entrant.of_level(below)] * (players - 1)
        for _ in play_match([higher, *lower], games, ps.Rules(revolutions=revolutions), seed):
            pass
        low, high = higher.interval()
        seconds = higher.turn_seconds
        print(
            f"| `{level}` | `{below}` | {higher.wins:g} of {games} | {low:.0%} to {high:.0%} "
            f"| {higher.points / games:.0f} to {lower[0].points / lower[0].games:.0f} "
            f"| {statistics.mean(seconds) * 1000:.0f} ms, {max(seconds) * 1000:.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(ladder)
