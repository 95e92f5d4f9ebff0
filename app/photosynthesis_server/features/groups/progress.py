"""How one member has fared, read from the group's tally. It is pure."""

from collections.abc import Sequence
from typing import Any

from ...tables.form import handicaps_for
from .tally import RECORDS, Tally, best_of, figures_of, totals_of


def progress_of(tally: Tally, guest: str, members: Sequence[str]) -> dict[str, Any]:
    figures = figures_of(tally, guest)
    in_use = any(each["met_handicap"] for each in tally.values())
    # Scores of a short game and of a long one would make a false curve.
    latest = figures["scores"][-1][2] if figures["scores"] else None
    return {
        **totals_of(figures),
        "bests": [best_of(figures, kind) for kind in RECORDS if kind in figures["best"]],
        "scores": [[at, score] for at, score, length in figures["scores"] if length == latest],
        "revolutions": latest,
        "handicap": _handicap(tally, guest, members) if in_use and figures["needs"] else None,
    }


def _handicap(tally: Tally, guest: str, members: Sequence[str]) -> dict[str, Any]:
    """What they would get against the strongest of today's members, after each of their games."""
    needs = {
        each: found for each in (guest, *members) if (found := figures_of(tally, each)["needs"])
    }

    def least_need(time: int) -> float:
        so_far = ([need for at, need in each if at <= time] for each in needs.values())
        return min(each[-1] for each in so_far if each)

    def handicap(time: int, need: float) -> int:
        return handicaps_for([need, least_need(time)])[0]

    course = [(time, handicap(time, need)) for time, need in needs[guest]]
    # The strongest may have played since.
    latest = max(each[-1][0] for each in needs.values())
    if (now := handicap(latest, needs[guest][-1][1])) != course[-1][1]:
        course.append((latest, now))
    return {
        "now": now,
        "against": min(needs, key=lambda each: needs[each][-1][1]),
        "course": course,
    }
