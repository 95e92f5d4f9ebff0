"""What the operator's commands share."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from ..operations.access import Progress
    from ..storage.database import Database

_Result = TypeVar("_Result")
_QUIET = logging.NullHandler()


def run(work: Coroutine[None, None, _Result]) -> _Result:
    # A command says what went wrong in its own one line, without the server's log of it.
    logging.getLogger("photosynthesis").addHandler(_QUIET)
    return asyncio.run(work)


def on_database(url: str | None, work: "Callable[[Database], Awaitable[_Result]]") -> _Result:
    from ..operations.access import opened
    from ..storage.location import locate

    async def within() -> _Result:
        async with opened(locate(url)) as database:
            return await work(database)

    return run(within())


@contextlib.contextmanager
def progress_bar(doing: str) -> "Iterator[Progress]":
    """Shown on a terminal only."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    quiet = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, disable=quiet, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
