"""Adding a group's games up, one at a time and in the order that they ended. It is pure."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from ...tables import even_out
from ...tables.form import Form
from ...tables.results import Result, scores_of
from . import ratings
from .ratings import Skill

MAX_CHART_POINTS = 32
# The highest and the lowest are kept beside these.
_SPREAD_POINTS = MAX_CHART_POINTS - 2
RECORDS = ("score", "margin", "streak")


class Figures(TypedDict):
    """One person's. They are stored as JSON."""

    games: int
    wins: int
    # The games that have a score, and the sum of those.
    scored: int
    points: int
    mu: float
    sigma: float
    # Their need, and the games that it rests on.
    form: tuple[float, int] | None
    streak: int
    # By the kind of record: its value and its table.
    best: dict[str, tuple[int, str]]
    # By opponent: how often this person finished ahead of them.
    ahead: dict[str, int]
    # The time and rating after every `stride`th game, and after the latest.
    chart: list[tuple[int, int]]
    stride: int
    # The lowest point and the highest.
    extremes: list[tuple[int, int]]


Tally = dict[str, Figures]


def count_game(
    tally: Tally, table_id: str, at: int, results: Sequence[Result], heirs: Mapping[str, str]
) -> None:
    """`heirs` are those for whom another guest's result counts."""
    _follow_forms(tally, results, heirs)
    counted = (row for row in results if row.counts and not row.took_over)
    # Someone who has come by two results keeps the worse.
    people = {
        heirs.get(row.guest, row.guest): row
        for row in sorted(counted, key=lambda row: row.place or 0)
        if row.guest
    }
    if len(people) < 2:
        return
    places = {guest: row.place or 0 for guest, row in people.items()}
    before = [_skill(tally.setdefault(guest, _newcomer())) for guest in people]
    after = ratings.after_game(before, [*places.values()], [r.handicap for r in people.values()])
    for guest, skill in zip(people, after, strict=True):
        figures = tally[guest]
        figures["mu"], figures["sigma"] = skill
        _count_result(figures, table_id, people[guest], scores_of(results))
        _extend_chart(figures, at)
        for other, place in places.items():
            if places[guest] < place:
                figures["ahead"][other] = figures["ahead"].get(other, 0) + 1


def forms_of(tally: Tally, guests: Iterable[str]) -> dict[str, Form]:
    found = {guest: tally[guest]["form"] for guest in guests if guest in tally}
    return {guest: Form(*form) for guest, form in found.items() if form}


def standings_of(tally: Tally, names: Mapping[str, str]) -> dict[str, Any]:
    """For the members in `names`: the settled by rating, the provisional, and then the rest."""
    members = {guest: tally.get(guest) or _newcomer() for guest in names}

    def rank(guest: str) -> tuple[bool, bool, float]:
        skill = _skill(members[guest])
        return not members[guest]["games"], skill.provisional, -skill.mu

    order = sorted(members, key=rank)
    records = []
    for kind in RECORDS:
        bests = {guest: best for guest in order if (best := members[guest]["best"].get(kind))}
        if holder := max(bests, key=lambda guest: bests[guest][0], default=None):
            value, table = bests[holder]
            records.append({"kind": kind, "guest": holder, "value": value, "table": table})
    rows = [_standing(guest, members[guest], names) for guest in order]
    return {"standings": rows, "records": records}


def _follow_forms(tally: Tally, results: Sequence[Result], heirs: Mapping[str, str]) -> None:
    forms = forms_of(tally, (heirs.get(row.guest, row.guest) for row in results if row.guest))
    even_out.learn(forms, results, heirs)
    for guest, form in forms.items():
        tally.setdefault(guest, _newcomer())["form"] = form.need, form.games


def _standing(guest: str, figures: Figures, names: Mapping[str, str]) -> dict[str, Any]:
    scored, ahead = figures["scored"], figures["ahead"]
    if not ahead.keys() <= names.keys():
        ahead = {other: count for other, count in ahead.items() if other in names}
    return {
        "guest": guest,
        "name": names[guest],
        "games": figures["games"],
        "wins": figures["wins"],
        "mean_score": round(figures["points"] / scored, 1) if scored else None,
        "best_score": figures["best"]["score"][0] if scored else None,
        "rating": _skill(figures).rating,
        "provisional": _skill(figures).provisional,
        "ahead": ahead,
        "ratings": _chart(figures),
    }


def _newcomer() -> Figures:
    return Figures(
        games=0,
        wins=0,
        scored=0,
        points=0,
        mu=Skill().mu,
        sigma=Skill().sigma,
        form=None,
        streak=0,
        best={},
        ahead={},
        chart=[],
        stride=1,
        extremes=[],
    )


def _skill(figures: Figures) -> Skill:
    return Skill(figures["mu"], figures["sigma"])


def _count_result(
    figures: Figures, table_id: str, result: Result, scores: Sequence[int] | None
) -> None:
    won, score = result.won, result.score
    figures["games"] += 1
    figures["wins"] += won
    figures["streak"] = figures["streak"] + 1 if won else 0
    feats = {"streak": figures["streak"]} if figures["streak"] > 1 else {}
    if scores and score is not None and result.own_score:
        figures["scored"] += 1
        figures["points"] += score
        feats["score"] = score
        if won and (margin := score - sorted(scores)[-2]) > 0:
            feats["margin"] = margin
    for kind, value in feats.items():
        if kind not in figures["best"] or value > figures["best"][kind][0]:
            figures["best"][kind] = value, table_id


def _extend_chart(figures: Figures, at: int) -> None:
    """A full chart loses every other point, so that its size does not grow with the history."""
    chart = figures["chart"]
    if (figures["games"] - 1) % figures["stride"]:
        chart.pop()
    elif len(chart) == _SPREAD_POINTS:
        del chart[::2]
        figures["stride"] *= 2
    chart.append((at, _skill(figures).rating))
    points = [*figures["extremes"], chart[-1]]
    figures["extremes"] = [pick(points, key=lambda point: point[1]) for pick in (min, max)]


def _chart(figures: Figures) -> list[tuple[int, int]]:
    """A stored point comes back as a list. Games that ended at one moment keep their order."""
    points = [(at, rating) for at, rating in figures["chart"]]
    extremes = {(at, rating) for at, rating in figures["extremes"]} - {*points}
    return sorted([*extremes, *points], key=lambda point: point[0])
