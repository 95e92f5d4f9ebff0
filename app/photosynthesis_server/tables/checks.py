"""Who may do what, and when: the conditions that commands share."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ..platform import Guest
from .model import Seat, Table
from .parts import unconfirmed_seat
from .refusals import TableRefusal


class Sender(NamedTuple):
    """Who sent a command, and the world around the table at that moment."""

    guest: Guest
    now: int
    online: Container[str | None] = ()
    # When the server last came back from an outage.
    up_since: int = 0
    public_tables: bool = True
    # A table that this one leads to, and that is known to be deleted.
    expired_table: str | None = None
    # The members of the table's group, for what seats people or begins a game.
    group_members: Container[str | None] | None = None
    # Those of them who play at the guest's screen; for a rematch, at any screen of the table.
    companions: Sequence[Guest] = ()

    def has_member_among(self, guests: Iterable[str | None]) -> bool:
        return any(guest in (self.group_members or ()) for guest in guests)


def may_see(table: Table, guest: str | None) -> bool:
    """This guest, or nobody. A finished game stays with all who played it."""
    return (
        is_welcome(table, guest)
        or (table.status == "finished" and guest in table.played)
        or unconfirmed_seat(table, guest) is not None
    )


def require_access(table: Table, guest: str | None) -> None:
    if not may_see(table, guest):
        require_welcome(table, guest)


def is_welcome(table: Table, guest: str | None) -> bool:
    """May they be among the people at the table, and read their chat?"""
    let_in = table.options.spectators or guest in table.members
    return let_in and guest not in table.guests.removed


def require_welcome(table: Table, guest: str | None) -> None:
    if not is_welcome(table, guest):
        raise TableRefusal("removed" if guest in table.guests.removed else "spectators_off")


def is_open_to_watchers(table: Table) -> bool:
    """A rematch's lobby is open to those who watched, until someone has been shut out of it."""
    rematch = table.origin == "rematch" and table.status == "lobby" and not table.invite_version
    return table.options.visibility == "public" or (rematch and table.options.spectators)


def leaves_group(table: Table, sender: Sender, seats: Iterable[Seat]) -> bool:
    """A game among outsiders is not the group's, whatever table it grew from."""
    known = table.group is not None and sender.group_members is not None
    return known and not sender.has_member_among(seat.guest for seat in seats)


def require_offered(visibility: str | None, *, public_tables: bool) -> None:
    if visibility == "public" and not public_tables:
        raise TableRefusal("public_tables_off")


def require_voice(table: Table, guest: str) -> None:
    require_welcome(table, guest)
    if guest in table.guests.muted or (
        table.guests.spectators_muted and guest not in table.members
    ):
        raise TableRefusal("muted")


def require_bot_help(table: Table) -> None:
    if table.status != "finished" and not table.hints:
        raise TableRefusal("hints_off")


def require_hint(table: Table, guest: str) -> None:
    require_turn(table, guest)
    if not (table.seat_on_turn and table.seat_on_turn.help.hints):
        require_bot_help(table)


def require_chances(table: Table, guest: str | None) -> None:
    if table.status == "finished":
        return
    if not table.options.chances:
        raise TableRefusal("chances_off")
    if guest and table.seats_of(guest):
        require_bot_help(table)


def require_seated(table: Table, guest: str) -> list[Seat]:
    if seats := table.seats_of(guest):
        return seats
    raise TableRefusal("not_seated")


def require_taking_part(table: Table, guest: str) -> list[Seat]:
    """The guest's seats that no bot is playing."""
    if seats := [seat for seat in require_seated(table, guest) if not seat.bot]:
        return seats
    raise TableRefusal("bot_has_seat")


def require_host(table: Table, guest: str) -> None:
    if table.host != guest:
        raise TableRefusal("not_host")


def require_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise TableRefusal("already_started")


def require_free_seating(table: Table) -> None:
    """A final's host is one of its finalists, and must not choose their rivals."""
    if table.status == "lobby" and table.is_final:
        raise TableRefusal("finalists_only")


def require_playing(table: Table) -> None:
    if table.status != "playing":
        raise TableRefusal("not_started" if table.status == "lobby" else "finished")


def require_step(table: Table, step: int) -> None:
    if step != table.moves.step:
        raise TableRefusal("stale_step")


def require_turn(table: Table, guest: str, step: int | None = None) -> None:
    seat = table.seat_on_turn
    if seat is None or seat.guest != guest:
        require_seated(table, guest)
        require_playing(table)
    if step is not None:
        require_step(table, step)
    if seat is None or seat.guest != guest:
        raise TableRefusal("not_your_turn")
    if seat.bot:
        raise TableRefusal("bot_has_seat")
    if table.clock.paused:
        raise TableRefusal("paused")


def find_seat(table: Table, seat_id: int) -> Seat:
    for seat in table.seats:
        if seat.id == seat_id:
            return seat
    raise TableRefusal("unknown_seat")


def find_speaker(table: Table, guest: str, seat_id: int | None) -> Seat | None:
    """The seat that was named; or else the guest's own, unless they have left it to a bot."""
    if seat_id is not None:
        return find_own_seat(table, guest, seat_id)
    seats = table.seats_of(guest)
    return min(seats, key=lambda seat: (bool(seat.bot), seat.arrival), default=None)


def find_own_seat(table: Table, guest: str, seat_id: int) -> Seat:
    require_seated(table, guest)
    seat = find_seat(table, seat_id)
    if seat.guest != guest:
        raise TableRefusal("not_your_seat")
    return seat
