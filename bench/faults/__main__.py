"""`python -m bench.faults --faults 200 --seed 1`"""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Annotated

import typer

from ..postgres import Cluster, find_programs
from .kinds import KINDS
from .planted import PLANTS, planted
from .report import report
from .run import Plan, fault_run
from .servers import PRODUCT


def main(
    faults: Annotated[int, typer.Option(min=1, help="How many must strike.")] = 200,
    seed: Annotated[int, typer.Option(help="Fixes the schedule of faults.")] = 1,
    tables: Annotated[int, typer.Option(min=1, max=50, help="Games at a time.")] = 4,
    outage: Annotated[
        float, typer.Option(min=0.2, max=20, help="The longest outage or stall, in seconds.")
    ] = 2,
    kind: Annotated[
        list[str] | None, typer.Option(help=f"Only these, of: {', '.join(KINDS)}.")
    ] = None,
    plant: Annotated[
        str | None, typer.Option(help=f"Break the servers on purpose: {', '.join(PLANTS)}.")
    ] = None,
) -> None:
    """Play games through two servers while things break. Exits with 1 if a check fails."""
    kinds = [_one_of(KINDS, name) for name in kind or KINDS]
    program = planted(_one_of(PLANTS, plant)) if plant else PRODUCT
    if not find_programs():
        raise SystemExit("The fault run needs PostgreSQL: initdb was not found.")
    plan = Plan(faults, seed, kinds, tables, outage=outage, program=program)
    with Cluster(fsync=True) as cluster:
        outcome = asyncio.run(fault_run(plan, cluster, partial(typer.echo, err=True)))
    typer.echo("\n".join(report(outcome)))
    raise typer.Exit(1 if outcome.audit.problems else 0)


def _one_of(names: Collection[str], typed: str) -> str:
    if (name := typed.strip().lower()) not in names:
        raise typer.BadParameter(f'"{typed}" is not one of {", ".join(names)}.')
    return name


if __name__ == "__main__":
    typer.run(main)
