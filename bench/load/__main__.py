import gc
import statistics
import sys
from collections.abc import AsyncIterator, Callable
from typing import Annotated

import typer
import uvloop

from photosynthesis_server.server.serving import allow_many_sockets

from ..postgres import Cluster
from . import commits, crowds, flood, groups, race, thinking, volume
from .driving import Figures
from .scripts import GAMES, script

Scenario = Callable[[Cluster], AsyncIterator[tuple[str, Figures]]]

SCENARIOS: dict[str, Scenario] = {
    "engine": thinking.engine,
    "race": race.race,
    "release": race.first_release,
    "idle": crowds.idle,
    "spectators": crowds.spectators,
    "restart": crowds.restart,
    "flood": flood.flood,
    "every-flood": flood.every_flood,
    "bots": thinking.bots,
    "commits": commits.commits,
    "stored": volume.stored,
    "group": groups.group_page,
    "endurance": volume.endurance,
}
# Each of these is long, and repeats within itself.
_ONCE = ("every-flood", "stored", "endurance")


def main(
    names: Annotated[list[str] | None, typer.Argument(help=" ".join(SCENARIOS))] = None,
    runs: Annotated[int, typer.Option(min=1, help="The figures are medians of this many.")] = 3,
) -> None:
    """Measure the server on this machine, which should be doing nothing else."""
    if unknown := set(names or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{min(unknown)} is not one of: {', '.join(SCENARIOS)}")
    allow_many_sockets()
    # Playing these takes seconds, which must not fall into a run.
    for number in range(GAMES):
        script(number)
    gc.freeze()
    for name in names or SCENARIOS:
        results = uvloop.run(_measure(SCENARIOS[name], 1 if name in _ONCE else runs))
        print(_table(name, results), flush=True)


async def _measure(scenario: Scenario, runs: int) -> dict[str, list[Figures]]:
    results: dict[str, list[Figures]] = {}
    with Cluster(fsync=True) as cluster:
        for _ in range(runs):
            async for label, figures in scenario(cluster):
                results.setdefault(label, []).append(figures)
                print(f"  {label}: {', '.join(map(_number, figures.values()))}", file=sys.stderr)
    return results


def _table(name: str, results: dict[str, list[Figures]]) -> str:
    columns = list(next(iter(results.values()))[0])
    rows = [[name, *columns], ["---"] * (len(columns) + 1)]
    for label, runs in results.items():
        medians = (statistics.median(run[column] for run in runs) for column in columns)
        rows.append([label, *map(_number, medians)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    typer.run(main)
