"""Each of the browser's levels against the engine's: `python -m bench.twins.strength`."""

from functools import partial
from typing import Annotated

import typer

import photosynthesis as ps
from photosynthesis_server.cli.matches import Entrant, play_match

from .node import LEVELS, twins


def strength(
    levels: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    games: int = 400,
    players: int = 2,
    revolutions: int = 3,
    seed: int = 2027,
) -> None:
    """Print the browser's wins as a table. The engine's bot fills all seats but one."""
    print("| Level | Wins | Share | 95% interval | Mean scores, the browser's first |")
    print("|---|---|---|---|---|")
    with twins() as create:
        for level in levels or LEVELS:
            twin = Entrant(f"The browser's {level}", partial(create, level))
            original = Entrant.of_level(level)
            entrants = [twin, *[original] * (players - 1)]
            for _ in play_match(entrants, games, ps.Rules(revolutions=revolutions), seed):
                pass
            low, high = twin.interval()
            print(
                f"| `{level}` | {twin.wins:g} of {games} | {twin.wins / games:.1%} "
                f"| {low:.0%} to {high:.0%} "
                f"| {twin.points / games:.1f} to {original.points / original.games:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(strength)
