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


class Terms(TypedDict):
    """The highest handicaps in a game, or in a streak of them."""

    handicap: int
    rival_handicap: int


class Best(Terms):
    value: int
    table: str
    revolutions: int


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
    # The time and need after each of those games, ever more thinly into the past.
    needs: list[tuple[int, float]]
    # Whether anyone had a handicap in a game of theirs.
    met_handicap: bool
    # The time, score and revolutions of their latest games.
    scores: list[tuple[int, int, int]]
    streak: int
    streak_terms: Terms
    # By the kind of record.
    best: dict[str, Best]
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
    counted = (row for row in results if row.counts and not row.took_over)
    # Someone who has come by two results keeps the worse.
    people = {
        heirs.get(row.guest, row.guest): row
        for row in sorted(counted, key=lambda row: row.place or 0)
        if row.guest
    }
    if len(people) < 2:
        return
    # A friendly game shows as much of its players' strength as any other.
    _follow_forms(tally, at, results, heirs)
    if results[0].friendly:
        return
    places = {guest: row.place or 0 for guest, row in people.items()}
    before = [_skill(tally.setdefault(guest, _newcomer())) for guest in people]
    after = ratings.after_game(before, [*places.values()], [r.handicap for r in people.values()])
    for guest, skill in zip(people, after, strict=True):
        figures = tally[guest]
        figures["mu"], figures["sigma"] = skill
        _count_result(figures, table_id, at, people[guest], results)
        _extend_chart(figures, at)
        for other, place in places.items():
            if places[guest] < place:
                figures["ahead"][other] = figures["ahead"].get(other, 0) + 1


def forms_of(tally: Tally, guests: Iterable[str]) -> dict[str, Form]:
    found = {guest: tally[guest]["form"] for guest in guests if guest in tally}
    return {guest: Form(*form) for guest, form in found.items() if form}


def figures_of(tally: Tally, guest: str) -> Figures:
    return tally.get(guest) or _newcomer()


def totals_of(figures: Figures) -> dict[str, Any]:
    mean = round(figures["points"] / figures["scored"], 1) if figures["scored"] else None
    return {"games": figures["games"], "wins": figures["wins"], "mean_score": mean}


def best_of(figures: Figures, kind: str) -> dict[str, Any]:
    return {"kind": kind, **figures["best"][kind]}


def standings_of(tally: Tally, names: Mapping[str, str], *, rated: bool = True) -> dict[str, Any]:
    """For the members in `names`: the settled by rating, the provisional, and then the rest.

    Unless it is `rated`, they go by wins, and nothing in it depends on a rating.
    """
    members = {guest: figures_of(tally, guest) for guest in names}

    def rank(guest: str) -> tuple[float, ...]:
        figures, skill = members[guest], _skill(members[guest])
        merit = (skill.provisional, -skill.mu) if rated else (-figures["wins"], figures["games"])
        return not figures["games"], *merit

    order = sorted(members, key=rank)
    records = []
    for kind in RECORDS:
        having = (guest for guest in order if kind in members[guest]["best"])
        if bests := [{**best_of(members[guest], kind), "guest": guest} for guest in having]:
            records.append(max(bests, key=lambda best: best["value"]))
    rows = [_standing(guest, members[guest], names, rated=rated) for guest in order]
    return {"standings": rows, "records": records}


def _follow_forms(
    tally: Tally, at: int, results: Sequence[Result], heirs: Mapping[str, str]
) -> None:
    people = [heirs.get(row.guest, row.guest) for row in results if row.guest]
    before = forms_of(tally, people)
    forms = dict(before)
    even_out.learn(forms, results, heirs)
    for guest in people:
        figures = tally.setdefault(guest, _newcomer())
        figures["met_handicap"] |= any(row.handicap for row in results)
    for guest, form in forms.items() - before.items():
        figures = tally[guest]
        figures["form"] = form.need, form.games
        if len(figures["needs"]) == MAX_CHART_POINTS:
            del figures["needs"][1 : MAX_CHART_POINTS // 2 : 2]
        figures["needs"].append((at, form.need))


def _standing(
    guest: str, figures: Figures, names: Mapping[str, str], *, rated: bool
) -> dict[str, Any]:
    ahead, skill = figures["ahead"], _skill(figures)
    if not ahead.keys() <= names.keys():
        ahead = {other: count for other, count in ahead.items() if other in names}
    return {
        "guest": guest,
        "name": names[guest],
        **totals_of(figures),
        "best_score": figures["best"]["score"]["value"] if figures["scored"] else None,
        "rating": skill.rating if rated else None,
        "provisional": rated and skill.provisional,
        "ahead": ahead,
        "ratings": _chart(figures) if rated else [],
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
        needs=[],
        met_handicap=False,
        scores=[],
        streak=0,
        streak_terms=Terms(handicap=0, rival_handicap=0),
        best={},
        ahead={},
        chart=[],
        stride=1,
        extremes=[],
    )


def _skill(figures: Figures) -> Skill:
    return Skill(figures["mu"], figures["sigma"])


def _count_result(
    figures: Figures, table_id: str, at: int, result: Result, results: Sequence[Result]
) -> None:
    won, score, scores = result.won, result.score, scores_of(results)
    rivals = max(row.handicap for row in results if row.seat != result.seat)
    terms = Terms(handicap=result.handicap, rival_handicap=rivals)
    figures["games"] += 1
    figures["wins"] += won
    so_far = figures["streak_terms"] if figures["streak"] else terms
    figures["streak_terms"] = Terms(
        handicap=max(result.handicap, so_far["handicap"]),
        rival_handicap=max(rivals, so_far["rival_handicap"]),
    )
    figures["streak"] = figures["streak"] + 1 if won else 0
    feats = {"streak": figures["streak"]} if figures["streak"] > 1 else {}
    if scores and score is not None and result.own_score:
        figures["scored"] += 1
        figures["points"] += score
        figures["scores"].append((at, score, result.revolutions))
        del figures["scores"][:-MAX_CHART_POINTS]
        feats["score"] = score
        if won and (margin := score - sorted(scores)[-2]) > 0:
            feats["margin"] = margin
    for kind, value in feats.items():
        if kind not in figures["best"] or value > figures["best"][kind]["value"]:
            used = figures["streak_terms"] if kind == "streak" else terms
            figures["best"][kind] = Best(
                **used, value=value, table=table_id, revolutions=result.revolutions
            )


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
