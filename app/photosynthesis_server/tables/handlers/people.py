"""Commands about who is at the table: the host's powers, leaving and coming back."""

import math

from ...platform import MINUTE, SECOND, Refusal
from .. import checks, clocks, commands, events, parts
from ..checks import Sender
from ..events import Event
from ..model import STAND_IN, Seat, Table
from ..options import Live, Slow
from ..refusals import TableRefusal
from .registry import MAX_CHANGES_A_PLAYER, handles

# How long a turn must have waited on someone before others can put a bot in.
QUIET_ONLINE = 2 * MINUTE
QUIET_OFFLINE = 30 * SECOND
UNCLOCKED_TURNS = 3


@handles(commands.Remove)
def remove(table: Table, sender: Sender, command: commands.Remove) -> Event | None:
    checks.require_host(table, sender.guest.id)
    guest = command.guest
    if command.seat_id is not None and guest is None:
        seat = checks.find_seat(table, command.seat_id)
        if seat.guest is None:
            checks.require_lobby(table)
            return events.Unseated((seat.id,))
        guest = seat.guest
    elif command.seat_id is not None or guest is None:
        raise Refusal("invalid_request", field="remove", cause="give either seat_id or guest")
    if guest == sender.guest.id:
        raise TableRefusal("not_yourself")
    if guest in table.members:
        checks.require_free_seating(table)
        if table.fixture and table.status == "playing":
            raise TableRefusal("season_player")
    return None if guest in table.guests.removed else events.Removed(guest, STAND_IN)


@handles(commands.MakeHost)
def make_host(table: Table, sender: Sender, command: commands.MakeHost) -> Event | None:
    checks.require_host(table, sender.guest.id)
    if command.guest not in table.people_playing:
        raise TableRefusal("not_a_player")
    return None if command.guest == table.host else events.HostChanged(command.guest)


@handles(commands.Mute)
def mute(table: Table, sender: Sender, command: commands.Mute) -> Event | None:
    checks.require_host(table, sender.guest.id)
    if command.guest == sender.guest.id and command.muted:
        raise TableRefusal("not_yourself")
    muted = command.guest in table.guests.muted if command.guest else table.guests.spectators_muted
    if muted == command.muted:
        return None
    return events.Muted(command.guest, command.muted)


@handles(commands.Leave, limit=2 * MAX_CHANGES_A_PLAYER)
def leave(table: Table, sender: Sender, command: commands.Leave) -> Event | None:
    guest = sender.guest.id
    if command.if_held and not any(seat.held for seat in table.seats_of(guest)):
        checks.require_welcome(table, guest)
        return None
    seats = checks.require_seated(table, guest)
    if command.seat_id is not None:
        seats = [checks.find_own_seat(table, guest, command.seat_id)]
    if table.status == "lobby":
        return events.Unseated(tuple(seat.id for seat in seats))
    return _stand_in(seats) if table.status == "playing" else None


@handles(commands.Replace, needs_presence=True)
def replace(table: Table, sender: Sender, command: commands.Replace) -> Event | None:
    checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    seat = checks.find_seat(table, command.seat_id)
    if seat.guest == sender.guest.id:
        raise TableRefusal("not_yourself")
    if not seat.bot:
        _require_quiet(table, seat, sender)
    return _stand_in([seat])


@handles(commands.Reclaim, limit=None)
def reclaim(table: Table, sender: Sender, command: commands.Reclaim) -> Event | None:
    seat = checks.find_own_seat(table, sender.guest.id, command.seat_id)
    return events.Reclaimed(seat.id) if seat.bot else None


@handles(commands.Nudge)
def nudge(table: Table, sender: Sender, command: commands.Nudge) -> Event:
    own = checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    checks.require_voice(table, sender.guest.id)
    seat = checks.find_seat(table, command.seat_id)
    if seat in own:
        raise TableRefusal("not_yourself")
    if seat != table.seat_on_turn or seat.bot or isinstance(table.options.pace, Live):
        raise TableRefusal("nobody_to_nudge")
    if table.clock.paused:
        raise TableRefusal("paused")
    if any(each.id in table.clock.nudged for each in table.seats_of(sender.guest.id)):
        raise TableRefusal("already_nudged")
    if not clocks.rest_of(table).charged(sender.now, sender.now + 1):
        raise TableRefusal("resting")
    return events.Nudged(own[0].id)


@handles(commands.Vouch, limit=None)
def vouch(table: Table, sender: Sender, command: commands.Vouch) -> Event:
    seat = parts.unconfirmed_seat(table, sender.guest.id)
    if seat is None:
        raise TableRefusal("unknown_request")
    return events.Vouched(table.seats[seat].id, command.agree)


def _stand_in(seats: list[Seat]) -> Event | None:
    seat_ids = tuple(seat.id for seat in seats if not seat.bot)
    return events.StoodIn(seat_ids, STAND_IN) if seat_ids else None


def _require_quiet(table: Table, seat: Seat, sender: Sender) -> None:
    if table.seats.index(seat) in table.clock.timed_out:
        return
    # In a slow game, being away is the normal thing.
    if isinstance(pace := table.options.pace, Slow):
        # Without a clock, they have longer than any other help gives, but not for ever.
        since = max(table.clock.since, table.clock.time_returned_at)
        used = clocks.rest_of(table).charged(since, sender.now)
        if seat.help.time != "unlimited" or used <= UNCLOCKED_TURNS * clocks.whole_time(pace):
            raise TableRefusal("still_has_time")
    if seat != table.seat_on_turn:
        raise TableRefusal("not_their_turn")
    if table.clock.paused:
        raise TableRefusal("paused")
    patience = QUIET_ONLINE if seat.guest in sender.online else QUIET_OFFLINE
    if (wait := max(table.clock.active_at, sender.up_since) + patience - sender.now) > 0:
        raise TableRefusal("still_here", seconds=math.ceil(wait / SECOND))
