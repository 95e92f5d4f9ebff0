"""Write the practice page's puzzles, or prove them again: python -m scripts.puzzles"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from . import store
from .days import TooFew, choose
from .games import drafts


def main(
    count: Annotated[int, typer.Option(min=1, help="Puzzles to write.")] = 420,
    games: Annotated[int, typer.Option(min=1, help="Games to choose them from.")] = 3000,
    seed: int = 2027,
    processes: Annotated[int, typer.Option(min=1, help="They do not change the result.")] = 1,
    file: Path = store.FILE,
    check: Annotated[bool, typer.Option("--check", help="Prove the stored puzzles again.")] = False,
) -> None:
    """Choose puzzles from seeded games between bots, and prove each target best."""
    with ProcessPoolExecutor(processes) as pool:
        if check:
            _check(file, pool)
            return
        try:
            puzzles = choose(pool.map(partial(drafts, seed), range(games)), count, seed)
        except TooFew as error:
            raise typer.BadParameter(str(error), param_hint="--games") from None
    store.write(file, puzzles)
    print(f"Wrote {len(puzzles)} puzzles to {file}.")


def _check(file: Path, pool: ProcessPoolExecutor) -> None:
    puzzles = store.read(file)
    faults = list(pool.map(store.fault, puzzles))
    for puzzle, fault in zip(puzzles, faults, strict=True):
        if fault:
            print(f"{puzzle['id']}: {fault}")
    print(f"Proved {faults.count(None)} of {len(puzzles)} puzzles.")
    if any(faults):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
