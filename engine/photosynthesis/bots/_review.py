"""A game reviewed turn by turn: who stood to win, and what the worst turns cost."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .._actions import Action
from .._record import Record
from .._state import State
from ._assess import assess
from ._order import cheapest_order

MISTAKES_A_SEAT = 3
# More than a page shows, as it leaves out those for which it finds no reason.
TURNING_POINTS_A_SEAT = 6
# Smaller losses are within the analysis's own error.
_LEAST_POINTS = 0.5
# A chance this near to 0 or 1 hardly moves, however poor the turn.
_SETTLED = 0.05


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """Each seat's expected result, from 0 to 1, after `ply` actions."""

    ply: int
    round: int
    chances: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"ply": self.ply, "round": self.round, "chances": list(self.chances)}


@dataclass(frozen=True, slots=True)
class Mistake:
    """The turn that began after `ply` actions, and the points and expected result that it lost.

    A turning point may have the actions that follow each of the two turns under strong play.
    """

    seat: int
    round: int
    ply: int
    played: tuple[Action, ...]
    better: tuple[Action, ...]
    points_lost: float
    chance_lost: float
    after_played: tuple[Action, ...] = ()
    after_better: tuple[Action, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "round": self.round,
            "ply": self.ply,
            "played": [str(action) for action in self.played],
            "better": [str(action) for action in self.better],
            "points_lost": self.points_lost,
            "chance_lost": self.chance_lost,
            "after_played": [str(action) for action in self.after_played],
            "after_better": [str(action) for action in self.after_better],
        }


@dataclass(frozen=True, slots=True)
class BestTurn:
    """The turn that began after `ply` actions, and the points that it gained over the obvious."""

    seat: int
    round: int
    ply: int
    played: tuple[Action, ...]
    obvious: tuple[Action, ...]
    points_gained: float

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "round": self.round,
            "ply": self.ply,
            "played": [str(action) for action in self.played],
            "obvious": [str(action) for action in self.obvious],
            "points_gained": self.points_gained,
        }


@dataclass(frozen=True, slots=True)
class Review:
    """`curve` has a point at each boundary between turns. `mistakes` has the costliest first.

    `turning_points` has, seat by seat, the mistakes that it can learn most from, in that order.
    """

    curve: tuple[CurvePoint, ...]
    mistakes: tuple[Mistake, ...]
    turning_points: tuple[Mistake, ...] = ()
    best_turns: tuple[BestTurn, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "curve": [point.to_dict() for point in self.curve],
            "mistakes": [mistake.to_dict() for mistake in self.mistakes],
            "turning_points": [mistake.to_dict() for mistake in self.turning_points],
            "best_turns": [turn.to_dict() for turn in self.best_turns],
        }


def chances(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, as the expert sees it. A shared win counts in part."""
    return assess(state).chances


def review(record: Record, *, progress: Callable[[int, int], object] | None = None) -> Review:
    """Review a record's whole turns. `progress(done, total)` is called after each step."""
    from ._analysis import against_the_obvious  # NumPy is loaded only when it is needed.

    states = record.states()
    ends = [ply for ply, action in enumerate(record.actions, 1) if action.ends_turn]
    plies = [0, *ends]
    steps = len(plies) + len(record.players)
    curve, mistakes = [], []
    merits: dict[BestTurn, float] = {}
    for done, (ply, end) in enumerate(zip(plies, [*ends, None], strict=True), 1):
        state, played = states[ply], record.actions[ply:end] if end else ()
        judged = assess(state, played)
        curve.append(CurvePoint(ply, state.round, judged.chances))
        if played and state.turn is not None:
            turn = state.turn, state.round, ply, played
            if judged.points_lost >= _LEAST_POINTS:
                mistakes.append(Mistake(*turn, judged.best, judged.points_lost, judged.chance_lost))
            obvious, gain = against_the_obvious(state, played)
            if gain >= _LEAST_POINTS and cheapest_order(state._game, played) == list(played):
                merits[BestTurn(*turn, obvious, round(gain, 1))] = gain - judged.points_lost
        if progress:
            progress(done, steps)
    mistakes.sort(key=lambda mistake: (-mistake.points_lost, -mistake.chance_lost))
    turning_points: tuple[Mistake, ...] = ()
    for seat in range(len(record.players)):
        for mistake in _ranked(mistakes, seat, curve)[:TURNING_POINTS_A_SEAT]:
            turning_points += (_with_lines(states[mistake.ply], mistake),)
        if progress:
            progress(len(plies) + seat + 1, steps)
    return Review(
        tuple(curve), _few_a_seat(mistakes), turning_points, _best_turns(merits, turning_points)
    )


def _ranked(by_points: Iterable[Mistake], seat: int, curve: Sequence[CurvePoint]) -> list[Mistake]:
    """A seat's mistakes by the chance lost, unless that was settled for a third of the game."""
    own = [mistake for mistake in by_points if mistake.seat == seat]
    settled = sum(not _SETTLED <= point.chances[seat] <= 1 - _SETTLED for point in curve)
    return own if 3 * settled >= len(curve) else sorted(own, key=lambda each: -each.chance_lost)


def _with_lines(state: State, mistake: Mistake) -> Mistake:
    from ._lines import lines_after

    played, better = lines_after(state, mistake.played, mistake.better, _LEAST_POINTS)
    return replace(mistake, after_played=played, after_better=better)


def _few_a_seat(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    kept: list[Mistake] = []
    for mistake in mistakes:
        if sum(other.seat == mistake.seat for other in kept) < MISTAKES_A_SEAT:
            kept.append(mistake)
    return tuple(kept)


def _best_turns(merits: dict[BestTurn, float], blamed: Iterable[Mistake]) -> tuple[BestTurn, ...]:
    plies = {mistake.ply for mistake in blamed}
    rising = sorted((turn for turn in merits if turn.ply not in plies), key=merits.__getitem__)
    best = {turn.seat: turn for turn in rising}
    return tuple(best[seat] for seat in sorted(best))
