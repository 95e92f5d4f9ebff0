"""Commands that set one seat apart: its name and tree, its handicap, its help and its time."""

from dataclasses import replace
from typing import get_args

from ...platform import HOUR, MINUTE
from .. import checks, commands, even_out, events
from ..checks import Sender
from ..events import Event
from ..form import Experience, Form
from ..model import Seat, Table
from ..options import ExtraTime, Help, Live
from ..refusals import TableRefusal
from .registry import handles

GIFT = MINUTE
# Above the largest bank, doubled.
MAX_TIME = 6 * HOUR


@handles(commands.SetSeat)
def set_seat(table: Table, sender: Sender, command: commands.SetSeat) -> Event | None:
    guest = sender.guest.id
    checks.require_seated(table, guest)
    seat = checks.find_seat(table, command.seat_id)
    hosts_part = command.handicap is not None or command.help is not None
    if hosts_part:
        checks.require_host(table, guest)
    owners_part = command.name or command.species or command.experience or not hosts_part
    if owners_part and (seat.guest or table.host) != guest:
        raise TableRefusal("not_your_seat")

    unchanged = events.SeatChanged(seat.id, seat.name, seat.species)
    event = replace(unchanged, name=command.name or seat.name)
    if seat.member and event.name != seat.name and table.status == "lobby":
        # A member is seated by name, so this is someone else.
        event = replace(event, released=True)
    if command.species and command.species != seat.species:
        checks.require_lobby(table)
        if any(other.species == command.species for other in table.seats):
            raise TableRefusal("species_taken")
        event = replace(event, species=command.species)
    if command.experience:
        event = replace(event, form=_answer(table, seat, command.experience))
    if command.handicap is not None and command.handicap != seat.handicap:
        checks.require_lobby(table)
        proposed = even_out.proposals(table.seats, table.options).get(seat.id)
        by_host = table.options.even_out and command.handicap != proposed
        event = replace(event, handicap=command.handicap, by_host=by_host)
    if command.help and (help_ := command.help.applied_to(seat.help)) != seat.help:
        _check_help(table, seat, help_, guest)
        event = replace(event, help=help_)
    return None if event == unchanged else event


@handles(commands.EvenOut)
def set_even_out(table: Table, sender: Sender, command: commands.EvenOut) -> Event:
    checks.require_host(table, sender.guest.id)
    checks.require_lobby(table)
    return events.EvenedOut(command.on)


@handles(commands.GiveTime)
def give_time(table: Table, sender: Sender, command: commands.GiveTime) -> Event:
    giver = checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    seat, remaining = checks.find_seat(table, command.seat_id), table.clock.remaining
    if seat == (own := table.own_seat(sender.guest.id)):
        raise TableRefusal("not_yourself")
    if not (remaining and isinstance(table.options.pace, Live)) or seat.help.time == "unlimited":
        raise TableRefusal("no_live_clock")
    if remaining[table.seats.index(seat)] + GIFT > MAX_TIME:
        raise TableRefusal("time_limit", hours=MAX_TIME // HOUR)
    return events.TimeGiven((own or giver[0]).id, seat.id, GIFT)


def _answer(table: Table, seat: Seat, experience: Experience) -> Form | None:
    checks.require_lobby(table)
    if seat.form is None or seat.form.games:
        raise TableRefusal("not_asked")
    return None if seat.form.experience == experience else Form.of_answer(experience)


def _check_help(table: Table, seat: Seat, wanted: Help, host: str) -> None:
    """Once the game is under way, the host can neither gain by it nor take a promise back."""
    if seat.guest is None:
        raise TableRefusal("not_a_player")
    if table.status == "lobby":
        return
    checks.require_playing(table)
    if seat == (own := table.own_seat(host)):
        raise TableRefusal("not_yourself")
    # Or the first host could pass the role to a second browser, and be helped from there.
    if own is None or own.taken_from or own.replaced:
        raise TableRefusal("late_host")
    had, rank = seat.help, get_args(ExtraTime).index
    less_time = rank(wanted.time) < rank(had.time)
    if less_time or had.hints > wanted.hints or had.takebacks > wanted.takebacks:
        raise TableRefusal("help_stays")
