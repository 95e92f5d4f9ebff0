"""Command handlers: from a command to its event, or to its refusal."""

from ..checks import Sender
from ..commands import Join, LoggedCommand
from ..events import Event, Unchanged
from ..model import Table
from ..refusals import TableRefusal

# Importing a module registers its handlers.
from . import lobby, people, play, rematch, requests, seat
from .registry import HANDLERS, MAX_CHANGES_A_PLAYER

MAX_CHANGES_A_NEWCOMER = 50
MAX_CHANGES_FOR_NEWCOMERS = 5_000


def handle(table: Table, sender: Sender, command: LoggedCommand | Join) -> Event | None:
    handler = HANDLERS[type(command)]
    event = handler.handle(table, sender, command)
    if event is None:
        logged = not isinstance(command, Join) and _has_room_in_log(table, sender.guest.id)
        return Unchanged() if logged else None
    if handler.limit and not _has_room_in_log(table, sender.guest.id, handler.limit):
        raise TableRefusal("change_limit")
    return event


def _has_room_in_log(table: Table, guest: str, limit: int = MAX_CHANGES_A_PLAYER) -> bool:
    changes = table.guests.changes
    made = changes.get(guest, 0)
    if guest in table.members:
        return made < limit
    return made < MAX_CHANGES_A_NEWCOMER and sum(changes.values()) < MAX_CHANGES_FOR_NEWCOMERS
