"""A run's figures, as tables.

Recovery counts from the signal for kills, `sigterm` and failovers, and else from the fault's end.
"""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence

from .kinds import KINDS
from .run import Outcome

_TOTALS: dict[str, Callable[[Outcome], int]] = {
    "Faults that struck": lambda o: o.struck,
    "Tries that missed, not counted": lambda o: o.missed,
    "Whole games": lambda o: o.audit.whole_games,
    "Logs replayed": lambda o: o.audit.tables,
    "Bot turns": lambda o: o.audit.bot_turns,
    "Commands acknowledged": lambda o: o.audit.acknowledged,
    "Commands refused": lambda o: o.audit.refused,
    "Answers of `unavailable` on sockets": lambda o: o.put_off,
    "Versions whose views were compared": lambda o: o.audit.views,
    "Turns on a live clock": lambda o: o.audit.clocks.turns,
    "Timeouts": lambda o: o.audit.clocks.timeouts,
    "Clocks that ran into an outage": lambda o: o.audit.clocks.outages_met,
    "Lost": lambda o: o.audit.lost,
    "Duplicated": lambda o: o.audit.duplicated,
    "Problems of any kind": lambda o: len(o.audit.problems),
}


def report(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """A column for each setup."""
    columns = {f"`{o.setup}`": [e for e in outcomes if e.setup == o.setup] for o in outcomes}
    yield _heading(["", *columns, "In all"])
    for name, count in _TOTALS.items():
        yield _row(
            [name, *(f"{sum(map(count, each)):,}" for each in (*columns.values(), outcomes))]
        )

    yield "\n" + _heading(["Recovery from", *columns])
    for kind in KINDS:
        samples = [
            [s for o in each for s in o.recoveries.get(kind, ())] for each in columns.values()
        ]
        if any(samples):
            yield _row([f"`{kind}`", *map(_spread, samples)])

    yield "\n" + _heading(["Time", *columns])
    for what in sorted({what for outcome in outcomes for what in outcome.timings}):
        samples = [[s for o in each for s in o.timings.get(what, ())] for each in columns.values()]
        yield _row([what, *map(_spread, samples)])

    for outcome in outcomes:
        yield from (f"\nPROBLEM on {outcome.setup}: {each}" for each in outcome.audit.problems)


def _heading(cells: Sequence[str]) -> str:
    return f"{_row(cells)}\n{'|---' * len(cells)}|"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _spread(seconds: Sequence[float]) -> str:
    """The median, the worst and the number of samples."""
    if not seconds:
        return ""
    return f"{_duration(statistics.median(seconds))}, {_duration(max(seconds))} ({len(seconds):,})"


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 0.1 else f"{seconds:.1f} s"
