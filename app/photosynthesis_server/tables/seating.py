"""How seats are taken, given up, left to a bot and handed over."""

from collections.abc import Sequence
from dataclasses import asdict

from . import clocks, events, parts, requests, wins
from .model import Seat, Table


def seated(table: Table, event: events.Seated) -> Table:
    number = table.seats_made + 1
    seat = Seat(number, **asdict(event), arrival=number)
    table = wins.without(table, seat.guest, seat.name)
    table = table.with_guests(removed=table.guests.removed - {seat.guest})
    return table._replace(seats=(*table.seats, seat), seats_made=seat.id, starts_itself=False)


def without_seats(table: Table, seat_ids: Sequence[int]) -> Table:
    gone = [seat for seat in table.seats if seat.id in seat_ids]
    return table.with_run(sat_out=wins.sitting_out(table, gone))._replace(
        seats=tuple(seat for seat in table.seats if seat not in gone),
        starts_itself=table.starts_itself and not gone,
    )


def reordered(table: Table, order: Sequence[int]) -> Table:
    by_id = {seat.id: seat for seat in table.seats}
    return table._replace(seats=tuple(by_id[seat_id] for seat_id in order), starts_itself=False)


def removed(table: Table, event: events.Removed, host: str | None) -> Table:
    owned = [seat.id for seat in table.seats_of(event.guest)]
    if table.status == "lobby":
        table = without_seats(table, owned)
    elif table.status == "playing":
        table = parts.removed(table, owned, host).with_seats(owned, bot=event.level, replaced=True)
    table = table.with_guests(removed=table.guests.removed | {event.guest})
    return table.with_seats(owned, guest=None)._replace(invite_version=table.version)


def stood_in(table: Table, event: events.StoodIn, sender: str | None) -> Table:
    table = parts.stood_in(table, event.seat_ids, sender)
    return table.with_seats(event.seat_ids, bot=event.level, replaced=True)


def back_in_person(table: Table, seat_id: int, at: int) -> Table:
    table = clocks.arrive(table, [seat_id], at).with_seats([seat_id], bot=None, held=False)
    timed_out = table.clock.timed_out - {_place_of(table, seat_id)}
    return parts.back_in_person(table, seat_id).with_clock(active_at=at, timed_out=timed_out)


def handed_over(before: Table, event: events.HandedOver, at: int) -> Table:
    table, seat_ids = before, event.seat_ids
    request = requests.find(table, event.request_id)
    (seat,) = (seat for seat in table.seats if seat.id == request.seat_id)
    if seat.guest is None:
        table = wins.without(table, request.guest, request.name).with_seats(
            seat_ids,
            name=request.name,
            replaced=seat.replaced or table.status == "playing",
            wins=wins.kept_for(table, request.guest, request.name),
        )
    table = table.with_seats(seat_ids, guest=request.guest, taken_from=seat.guest)
    table = back_in_person(parts.handed_over(before, table, request), seat.id, at)
    rivals = (r.id for r in table.requests.open if r.kind == "seat" and r.seat_id in seat_ids)
    table = requests.settle(requests.settle(table, "granted", request.id), "lapsed", *rivals)
    return table._replace(
        host=request.guest if event.host else table.host,
        # Other people sit here now than were offered the game.
        starts_itself=False,
    )


def vouched(table: Table, event: events.Vouched, at: int) -> Table:
    """A no brings the seat back, with the rest of its screen."""
    place = _place_of(table, event.seat_id)
    owner, taker = table.parts[place].guest, table.seats[place].guest
    table = parts.vouched(table, place, agree=event.agree)
    if event.agree:
        return table
    screen = [seat.id for seat in table.seats if (seat.guest, seat.taken_from) == (taker, owner)]
    table = table.with_seats([event.seat_id, *screen], guest=owner, taken_from=None)
    return back_in_person(table, event.seat_id, at).with_guests(
        removed=table.guests.removed - {owner}
    )


def _place_of(table: Table, seat_id: int) -> int:
    return [seat.id for seat in table.seats].index(seat_id)
