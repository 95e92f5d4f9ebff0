"""Commands that fill and arrange a table."""

import random
from dataclasses import replace

from ...platform.text import same_words
from .. import checks, clocks, commands, even_out, events, wins
from ..checks import Sender
from ..events import Event
from ..fitting import fitted
from ..model import Seat, Table
from ..options import free_species
from ..refusals import TableRefusal
from ..shown_names import NO_NAME
from .registry import handles

_OPEN_AFTER_START = {"spectators", "visibility", "bot_speed", "chances"}


@handles(commands.Join)
def join(table: Table, sender: Sender, command: commands.Join) -> Event | None:
    guest, invite_version = sender.guest, command.invite_version
    in_group = sender.has_member_among([guest.id])
    if invite_version is None and not in_group:
        checks.require_offered(table.options.visibility, public_tables=sender.public_tables)
    if invite_version not in (None, table.invite_version):
        raise TableRefusal("unknown_invite")
    if seats := table.seats_of(guest.id):
        return confirm(seats)
    # Only the renewed invite, which a player must give them, lets the removed back in.
    if invite_version is None and guest.id in table.guests.removed:
        raise TableRefusal("removed")
    if invite_version is None and not (in_group or checks.is_open_to_watchers(table)):
        raise TableRefusal("invite_needed")
    for seat in table.seats if table.status == "lobby" else ():
        if seat.member == guest.id:
            return events.Moved(seat.id)
    return new_seat(table, guest.name, guest=guest.id, wish=guest.species)


def confirm(seats: list[Seat]) -> Event | None:
    held = tuple(seat.id for seat in seats if seat.held)
    return events.Confirmed(held) if held else None


@handles(commands.AddBot)
def add_bot(table: Table, sender: Sender, command: commands.AddBot) -> Event:
    checks.require_host(table, sender.guest.id)
    return new_seat(table, NO_NAME, bot=command.level)


@handles(commands.AddSeat)
def add_seat(table: Table, sender: Sender, command: commands.AddSeat) -> Event:
    checks.require_seated(table, sender.guest.id)
    member = next((each for each in sender.companions if same_words(each.name, command.name)), None)
    if member is None:
        return new_seat(table, command.name, guest=sender.guest.id)
    if any(member.id in (seat.guest, seat.member) for seat in table.seats):
        raise TableRefusal("already_seated")
    seated = new_seat(table, member.name, guest=sender.guest.id, wish=member.species)
    return replace(seated, member=member.id)


@handles(commands.Configure)
def configure(table: Table, sender: Sender, command: commands.Configure) -> Event | None:
    checks.require_offered(command.options.visibility, public_tables=sender.public_tables)
    checks.require_host(table, sender.guest.id)
    before, options = table.options.to_dict(), command.options.applied_to(table.options)
    if table.status == "lobby":
        options = fitted(options, (seat.guest for seat in table.seats))
    changed = {name for name, value in options.to_dict().items() if value != before[name]}
    # Someone may join a game against bots, so hints can always be turned off.
    if changed - _OPEN_AFTER_START - ({"hints"} if options.hints is False else set()):
        checks.require_lobby(table)
    if table.fixture and "friendly" in changed:
        raise TableRefusal("season_table")
    if options.seats < len(table.seats):
        raise TableRefusal("seats_in_use", taken=len(table.seats))
    return events.Configured(options) if changed else None


@handles(commands.MoveSeat)
def move_seat(table: Table, sender: Sender, command: commands.MoveSeat) -> Event:
    checks.require_host(table, sender.guest.id)
    checks.require_lobby(table)
    moved = checks.find_seat(table, command.seat_id)
    order = [seat.id for seat in table.seats if seat != moved]
    order.insert(command.position, moved.id)
    return events.Reordered(tuple(order))


@handles(commands.Start, limit=None, needs_presence=True)
def start(table: Table, sender: Sender, _: commands.Start) -> Event:
    checks.require_host(table, sender.guest.id)
    checks.require_lobby(table)
    # Nobody is taken into a game that they have not said yes to.
    seats = [seat for seat in table.seats if not seat.held or seat.guest == sender.guest.id]
    if len(seats) < len(table.seats):
        checks.require_free_seating(table)
    if len(seats) < 2:
        raise TableRefusal("too_few_players")
    if even_out.unassessed(table):
        raise TableRefusal("not_evened")
    order = [seat.id for seat in seats]
    if table.options.order == "random":
        random.SystemRandom().shuffle(order)
    others = [seat for seat in seats if seat.guest != sender.guest.id]
    absent = clocks.absent_seats(table.options.pace, others, sender.online)
    return events.Started(
        tuple(order),
        absent=absent,
        ungrouped=checks.leaves_group(table, sender, seats),
        handicaps=_without_the_absent(table, seats, order),
    )


def _without_the_absent(table: Table, seats: list[Seat], order: list[int]) -> tuple[int, ...]:
    """The handicaps were measured against the strongest, who may be one of those left behind."""
    if not table.options.even_out or len(seats) == len(table.seats):
        return ()
    handicaps = {seat.id: seat.handicap for seat in seats}
    return tuple(handicaps[seat_id] - min(handicaps.values()) for seat_id in order)


def new_seat(
    table: Table,
    name: str,
    *,
    guest: str | None = None,
    bot: str | None = None,
    wish: str | None = None,
) -> events.Seated:
    checks.require_lobby(table)
    checks.require_free_seating(table)
    if len(table.seats) >= table.options.seats:
        raise TableRefusal("table_full")
    species = free_species({other.species for other in table.seats}, wish)
    return events.Seated(name, species, guest, bot, wins.kept_for(table, guest, name))
