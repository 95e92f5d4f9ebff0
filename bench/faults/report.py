"""A run's figures, as the tables in docs/reliability.md."""

import statistics
from collections.abc import Iterator, Sequence

from .kinds import KINDS
from .run import Outcome


def report(outcome: Outcome) -> Iterator[str]:
    audit = outcome.audit
    totals = {
        "Faults that struck": sum(map(len, outcome.recoveries.values())),
        "Tries that missed, not counted": outcome.missed,
        "Whole games": audit.whole_games,
        "Logs replayed": audit.tables,
        "Bot turns": audit.bot_turns,
        "Commands acknowledged": audit.acknowledged,
        "Commands refused": audit.refused,
        "Answers of `unavailable` on sockets": outcome.put_off,
        "Versions whose views were compared": audit.views,
        "Lost": audit.lost,
        "Duplicated": audit.duplicated,
        "Problems of any kind": len(audit.problems),
        "Seconds": round(outcome.seconds),
    }
    yield "| In all | |\n|---|---|"
    yield from (f"| {name} | {count:,} |" for name, count in totals.items())
    yield "\n| Fault | Struck | Median recovery | Worst |\n|---|---|---|---|"
    for kind in KINDS:
        if kind in outcome.recoveries:
            yield _row(f"`{kind}`", outcome.recoveries[kind])
    yield "\n| Time | Samples | Median | Worst |\n|---|---|---|---|"
    yield from (_row(what, seconds) for what, seconds in sorted(outcome.timings.items()))
    yield from (f"\nPROBLEM: {problem}" for problem in audit.problems)


def _row(name: str, seconds: Sequence[float]) -> str:
    median, worst = (_duration(each) for each in (statistics.median(seconds), max(seconds)))
    return f"| {name} | {len(seconds):,} | {median} | {worst} |"


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 0.1 else f"{seconds:.1f} s"
