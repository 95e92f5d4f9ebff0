"""A season's table, from its games. It is pure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from .points import MOST

# Every table's points are multiples of this.
_STEP = 0.5


class Game(NamedTuple):
    table: str
    # None in a season without rounds.
    round: int | None
    points: Mapping[str, float]


class Entry(NamedTuple):
    game: Game
    points: float
    # Among the season's games, in their order.
    position: int


class Outlook(NamedTuple):
    """For the title, or for a seat in the final."""

    state: Literal["sure", "ahead", "behind", "out"]
    # The points that would make it sure whatever others do, if they can still be had.
    to_be_sure: float | None
    # How far behind the last such place they are.
    behind: float


@dataclass
class Line:
    guest: str
    best: int | None
    entries: list[Entry] = field(default_factory=list)

    @property
    def counted(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: -entry.points)[: self.best]

    @property
    def points(self) -> float:
        return sum(entry.points for entry in self.counted)

    @property
    def wins(self) -> int:
        return sum(each.points == max(each.game.points.values()) for each in self.entries)

    def most_with(self, games: int) -> float:
        return sum(([MOST] * games + [entry.points for entry in self.counted])[: self.best])


def table_of(games: Sequence[Game], guests: Collection[str], best: int | None) -> list[Line]:
    """The best first. Ties go by wins, their own meetings, all points, and who was first."""
    lines = {guest: Line(guest, best) for guest in guests}
    for position, game in enumerate(games):
        for guest in game.points.keys() & lines.keys():
            entries = lines[guest].entries
            # Whoever has sat down twice in a round has played it with their first game.
            if game.round is None or all(each.game.round != game.round for each in entries):
                entries.append(Entry(game, game.points[guest], position))

    merits = {guest: (bool(each.entries), each.points, each.wins) for guest, each in lines.items()}
    ordered: list[Line] = []
    for _, level in groupby(
        sorted(sorted(guests), key=merits.__getitem__, reverse=True), merits.get
    ):
        tied = [*level]
        ordered += sorted(map(lines.__getitem__, tied), key=lambda line: _tie_break(line, tied))
    return ordered


def outlooks(
    lines: Sequence[Line], places: int, games_left: Mapping[str, int]
) -> dict[str, Outlook]:
    """For the first `places`. A rival is taken to win every game that they have left."""
    most = {line.guest: line.most_with(games_left[line.guest]) for line in lines}
    found = {}
    for place, line in enumerate(lines):
        rivals = [other for other in lines if other is not line]
        threats = sorted((most[other.guest] for other in rivals), reverse=True)[places - 1 :]
        needed = threats[0] + _STEP - line.points if threats else 0
        bar = rivals[places - 1].points if threats else 0
        if needed <= 0:
            found[line.guest] = Outlook("sure", None, 0)
        elif bar > most[line.guest]:
            found[line.guest] = Outlook("out", None, bar - line.points)
        else:
            within_reach = line.points + needed <= most[line.guest]
            found[line.guest] = Outlook(
                "ahead" if place < places else "behind",
                needed if within_reach else None,
                max(0, bar - line.points),
            )
    return found


def _tie_break(line: Line, tied: Sequence[str]) -> tuple[float, ...]:
    met = [(each.points, each.game.points.get(rival)) for each in line.entries for rival in tied]
    lead = sum((own > other) - (own < other) for own, other in met if other is not None)
    last = max((each.position for each in line.counted), default=0)
    return -lead, -sum(each.points for each in line.entries), last
