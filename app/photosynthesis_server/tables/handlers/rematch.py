"""A rematch: it is offered and answered at one table, and seats people at the next."""

from ...platform.secret_codes import new_table_id
from .. import checks, commands, events, openings
from ..checks import Sender
from ..events import Event
from ..model import Seat, Table
from ..options import SPECIES
from ..refusals import TableRefusal
from . import lobby
from .registry import handles


@handles(commands.PlayAgain)
def play_again(table: Table, sender: Sender, command: commands.PlayAgain) -> Event | None:
    seats = checks.require_seated(table, sender.guest.id)
    if table.status != "finished":
        raise TableRefusal("not_finished")
    if command.agree and table.run.rematch in (None, sender.expired_table):
        ungrouped = checks.leaves_group(table, sender, table.seats)
        kept = {None, *(each.id for each in sender.companions)}
        released = _ids([seat for seat in table.seats if seat.member not in kept])
        return events.RematchOffered(
            new_table_id(), _ids(seats), command.change, ungrouped, released
        )
    return _answer(table, seats, agree=command.agree)


def follow_answer(table: Table, guest: str, earlier: Table) -> Event | None:
    """What the guest's answer at the earlier table means at this one, the next."""
    own = earlier.own_seat(guest)
    agreed = own and earlier.run.playing_again.get(own.id)
    if agreed is None or table.status != "lobby":
        return None
    seats = table.seats_of(guest)
    if not agreed:
        return events.Unseated(_ids(seats)) if seats else None
    return lobby.confirm(seats) if seats else seat_again(table, guest, earlier)


def seat_again(table: Table, guest: str, earlier: Table) -> Event | None:
    """Everyone who was at the guest's screen, if this lobby will have them all."""
    theirs = (seat for seat in openings.next_seats(earlier) if seat.guest == guest)
    screen = sorted(theirs, key=lambda seat: seat.arrival)
    same_terms = table.options.even_out == earlier.options.even_out
    has_room = len(table.seats) + len(screen) <= table.options.seats
    if table.status != "lobby" or guest in table.guests.removed or not screen or not has_room:
        return None
    taken = {seat.species for seat in table.seats}
    spare = (each for each in SPECIES if each not in taken | {seat.species for seat in screen})
    seats = (
        events.Seated(
            seat.name,
            next(spare) if seat.species in taken else seat.species,
            guest,
            wins=seat.wins,
            member=seat.member,
            help=seat.help,
            handicap=seat.handicap if same_terms else 0,
            form=seat.form if same_terms else None,
            by_host=seat.by_host and same_terms,
        )
        for seat in screen
    )
    return events.SeatedAgain(tuple(seats))


def follow_lobby(table: Table, following: Table) -> Event | None:
    """People also come and go at the next table. None once the answers here say so."""
    answers: dict[bool, list[Seat]] = {True: [], False: []}
    for guest in table.members:
        here = table.seats_of(guest)
        there = [seat for seat in following.seats if guest in (seat.guest, seat.taken_from)]
        for seat in here:
            stays = len(there) >= len(here) or any(seat.name == other.name for other in there)
            if not (stays and any(other.held for other in there)):
                answers[stays].append(seat)
    return _answer(table, answers[True], agree=True) or _answer(table, answers[False], agree=False)


def _answer(table: Table, seats: list[Seat], *, agree: bool) -> Event | None:
    changed = [seat for seat in seats if table.run.playing_again.get(seat.id) != agree]
    return events.RematchAnswered(_ids(changed), agree) if changed else None


def _ids(seats: list[Seat]) -> tuple[int, ...]:
    return tuple(seat.id for seat in seats)
