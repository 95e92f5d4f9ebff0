"""Command handlers: from a command to its event, or to its refusal."""

from ...errors.refusals import Refusal
from ..checks import Sender
from ..commands import LoggedCommand
from ..events import Event, Unchanged
from ..model import Table
from . import lobby, people, play, rematch, requests
from .registry import HANDLERS, MAX_CHANGES_A_PLAYER

# Importing a module registers its handlers.
__all__ = [
    "handle",
    "handle_join",
    "lobby",
    "needs_presence",
    "people",
    "play",
    "rematch",
    "requests",
]

MAX_CHANGES_A_NEWCOMER = 50
MAX_CHANGES_FOR_NEWCOMERS = 5_000


def handle(table: Table, sender: Sender, command: LoggedCommand) -> Event | None:
    handler = HANDLERS[type(command)]
    event = handler.handle(table, sender, command)
    if event is None:
        return Unchanged() if _has_room_in_log(table, sender.guest.id) else None
    if handler.limit and not _has_room_in_log(table, sender.guest.id, handler.limit):
        raise Refusal("change_limit")
    return event


def handle_join(table: Table, sender: Sender, invite_version: int | None) -> Event | None:
    """`invite_version` is that of the invite which was shown, or None if none was."""
    event = lobby.join(table, sender, invite_version)
    if event and not _has_room_in_log(table, sender.guest.id):
        raise Refusal("change_limit")
    return event


def needs_presence(command: LoggedCommand) -> bool:
    return HANDLERS[type(command)].needs_presence


def _has_room_in_log(table: Table, guest: str, limit: int = MAX_CHANGES_A_PLAYER) -> bool:
    made = table.guests.changes.get(guest, 0)
    if guest in table.members:
        return made < limit
    return (
        made < MAX_CHANGES_A_NEWCOMER
        and sum(table.guests.changes.values()) < MAX_CHANGES_FOR_NEWCOMERS
    )
