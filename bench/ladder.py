"""Each level against the one below it: `python -m bench.ladder`."""

import itertools
import statistics

import typer

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.cli.matches import Entrant, play_match


def ladder(games: int = 60, seed: int = 2027) -> None:
    """Print the ladder as the table in docs/bots.md."""
    print("| Level | Against | Wins | 95% interval | Mean scores | CPU a turn, mean and worst |")
    print("|---|---|---|---|---|---|")
    for levels in itertools.pairwise(bots.LEVELS):
        lower, higher = map(Entrant.of_level, levels)
        for _ in play_match([higher, lower], games, ps.Rules(), seed):
            pass
        low, high = higher.interval()
        seconds = higher.turn_seconds
        print(
            f"| `{higher.name}` | `{lower.name}` | {higher.wins:g} of {games} "
            f"| {low:.0%} to {high:.0%} "
            f"| {higher.points / games:.0f} to {lower.points / games:.0f} "
            f"| {statistics.mean(seconds) * 1000:.0f} ms, {max(seconds) * 1000:.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(ladder)
