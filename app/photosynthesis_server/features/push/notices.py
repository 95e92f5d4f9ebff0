"""Which of a table's events are worth a notification, to whom, and when."""

from typing import Literal, NamedTuple

from ...platform import DAY
from ...tables import Table, clocks
from ...tables.options import Slow, Untimed


class Notice(NamedTuple):
    kind: Literal["turn", "result"]
    guests: frozenset[str]


def notice_of(before: Table, after: Table) -> Notice | None:
    """What has changed for the players between two states of a table."""
    if _turn_of(before) == _turn_of(after) or not _notifies(after):
        return None
    if after.status == "finished":
        return Notice("result", after.members)
    guest = person_on_turn(after)
    return Notice("turn", frozenset([guest])) if guest else None


def only_if_away(table: Table) -> bool:
    """A slow game tells those who are connected too: their tab may be long forgotten."""
    return not isinstance(table.options.pace, Slow)


def person_on_turn(table: Table) -> str | None:
    seat = table.seat_on_turn
    return seat.guest if seat and not seat.bot and not table.clock.paused else None


def reminder_at(table: Table) -> int | None:
    """When a quarter of a slow turn is left, and a day at most."""
    pace = table.options.pace
    if not isinstance(pace, Slow) or not person_on_turn(table):
        return None
    return clocks.deadline(table, sparing=min(clocks.whole_time(pace) // 4, DAY))


def _notifies(table: Table) -> bool:
    """Players of a live game are there, and bots do not mind waiting."""
    pace = table.options.pace
    return isinstance(pace, Slow) or (isinstance(pace, Untimed) and len(table.members) > 1)


def _turn_of(table: Table) -> tuple[int, int, str | None] | None:
    if table.game is None or table.turn is None:
        return None
    return table.turn, table.game.round, table.clock.paused
