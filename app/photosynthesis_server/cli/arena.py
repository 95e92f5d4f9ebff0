"""`photosynthesis arena`: bots against each other, a user's own included."""

import importlib
import inspect
import math
import os
import runpy
import statistics
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
from rich.text import Text

import photosynthesis as ps
from photosynthesis import bots

from .matches import Entrant, EntrantError, describe, play_match

MAX_GAMES = 1_000_000
_INTERRUPTED = 130


def arena(
    entrants: Annotated[
        list[str],
        typer.Argument(
            help="2 to 4 bots. Each is a level from beginner to master, or your own class "
            "as module:Class or path/file.py:Class.",
            show_default=False,
        ),
    ],
    games: Annotated[
        int,
        typer.Option(min=1, max=MAX_GAMES, help="Rounded up, to give each bot each seat as often."),
    ] = 24,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    revolutions: Annotated[
        int, typer.Option(min=2, max=4, help="2 for the short game, 4 for the long game.")
    ] = 3,
    shade_blocks: Annotated[
        bool, typer.Option("--shade-blocks", help="Shaded pieces can neither grow nor drop seeds.")
    ] = False,
    last_light: Annotated[
        bool, typer.Option("--last-light", help="Light is earned once more after the last turn.")
    ] = False,
    handicaps: Annotated[
        str | None, typer.Option(help="Each bot's extra light in a revolution, as in 0,9.")
    ] = None,
) -> None:
    """Play bots against each other, and show their win rates."""
    if not 2 <= len(entrants) <= 4:
        raise typer.BadParameter(f"Name 2 to 4 bots, not {len(entrants)}.")
    extra = [0] * len(entrants) if handicaps is None else _handicaps(handicaps, len(entrants))
    # The bots' matrices are small: more threads would only spin, and count as their time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    rules = ps.Rules(revolutions=revolutions, shade_blocks=shade_blocks, last_light=last_light)
    games = math.ceil(games / len(entrants)) * len(entrants)
    field: list[Entrant] = []
    try:
        field += [
            replace(_load(name.strip()), handicap=light)
            for name, light in zip(entrants, extra, strict=True)
        ]
        match = play_match(field, games, rules, seed)
        for _ in track(match, "Playing", total=games, console=Console(stderr=True)):
            pass
    except EntrantError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        # A match that was cut short still shows its finished games.
        if field and all(entrant.games for entrant in field):
            _show(field)


def _handicaps(text: str, count: int) -> tuple[int, ...]:
    try:
        return ps.new_game(count, handicaps=[int(part) for part in text.split(",")]).handicaps
    except (ValueError, ps.InvalidState):
        raise typer.BadParameter(
            f"Give {count} handicaps from 0 to {ps.MAX_HANDICAP}, with commas between them."
        ) from None


def _load(name: str) -> Entrant:
    if name.lower() in bots.LADDER:
        return Entrant.of_level(name.lower())
    source, _, class_name = name.rpartition(":")
    if not source or not class_name.isidentifier():
        raise EntrantError(
            f'"{name}" is not a bot. Name a level ({", ".join(bots.LADDER)}), '
            "or a class as module:Class or path/file.py:Class."
        )
    bot_class: Any = _names_in(source).get(class_name)
    if not callable(bot_class):
        raise EntrantError(f"{source} has no class {class_name}.")
    if not callable(getattr(bot_class, "choose_turn", None)):
        raise EntrantError(f"{name} needs a method choose_turn(self, state).")
    if "seed" in inspect.signature(bot_class).parameters:
        return Entrant(name, lambda seed: bot_class(seed=seed))
    return Entrant(name, lambda seed: bot_class())


def _names_in(source: str) -> dict[str, Any]:
    """Run a user's file or module. Its neighbours can be imported, as when Python runs it."""
    path = Path(source).expanduser() if source.lower().endswith(".py") else None
    if path and not path.is_file():
        raise EntrantError(f"There is no file {source}.")
    sys.path.insert(0, str(path.resolve().parent if path else Path.cwd()))
    try:
        return runpy.run_path(str(path)) if path else vars(importlib.import_module(source))
    except (Exception, SystemExit) as error:
        raise EntrantError(f"{source} could not be loaded: {describe(error)}") from error


def _show(field: list[Entrant]) -> None:
    headings = ("Wins", "Win rate", "95% interval", "Mean score", "CPU a turn")
    table = Table(
        Column("Bot", overflow="fold"),
        *(Column(heading, justify="right") for heading in headings),
        title=f"{field[0].games} games",
    )
    for entrant in field:
        low, high = entrant.interval()
        table.add_row(
            Text(f"{entrant.name} +{entrant.handicap}" if entrant.handicap else entrant.name),
            f"{round(entrant.wins, 1):g}",
            f"{entrant.wins / entrant.games:.0%}",
            f"{low:.0%} to {high:.0%}",
            f"{entrant.points / entrant.games:.1f}",
            f"{statistics.mean(entrant.turn_seconds) * 1000:.1f} ms",
        )
    Console().print(table)
