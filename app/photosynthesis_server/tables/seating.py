"""How seats are taken, given up, left to a bot and handed over."""

from collections.abc import Sequence
from dataclasses import replace

from . import clocks, events, parts, requests, wins
from .model import Seat, Table
from .options import fields_of


def seated(table: Table, event: events.Seated) -> Table:
    number = table.seats_made + 1
    seat = Seat(number, **fields_of(event), arrival=number)
    table = wins.without(table, seat.guest, seat.name)
    table = table.with_guests(removed=table.guests.removed - {seat.guest})
    return table._replace(seats=(*table.seats, seat), seats_made=seat.id, starts_itself=False)


def moved(table: Table, seat_id: int, member: str) -> Table:
    after = table.with_seats([seat_id], guest=member, member=None, held=False)
    return _with_true_forms(table, after.with_guests(removed=table.guests.removed - {member}))


def changed(table: Table, event: events.SeatChanged) -> Table:
    terms = {name: getattr(event, name) for name in ("help", "handicap", "form", "by_host")}
    terms = {name: value for name, value in terms.items() if value is not None}
    if event.help:
        table = clocks.allow_more(table, _place_of(table, event.seat_id), event.help.time)
    if event.released:
        table = table.with_seats([event.seat_id], member=None, form=None)
    table = table.with_seats([event.seat_id], name=event.name, species=event.species, **terms)
    if event.help or event.handicap is not None:
        return on_other_terms(table)
    return table._replace(starts_itself=False) if terms else table


def on_other_terms(table: Table) -> Table:
    """Whoever has said yes did so to the old ones. With points at stake, they are asked again."""
    if table.fixture and table.status == "lobby":
        others = [seat.id for seat in table.seats if seat.guest not in (None, table.host)]
        table = table.with_seats(others, held=True)
    return table._replace(starts_itself=False)


def evened_out(table: Table, *, on: bool) -> Table:
    every = [seat.id for seat in table.seats]
    table = table.with_seats(every, by_host=False)
    if on != table.options.even_out or not on:
        table = table.with_seats(every, handicap=0, form=None)
    return table._replace(options=replace(table.options, even_out=on), starts_itself=False)


def assessed(table: Table, event: events.Assessed) -> Table:
    for seat_id, form in zip(event.seat_ids, event.forms, strict=True):
        table = table.with_seats([seat_id], form=form)
    # Someone who is unknown needs time to answer, and the others to see what comes of it.
    unknown = any(not form.games and not form.experience for form in event.forms)
    return table._replace(starts_itself=table.starts_itself and not unknown)


def handicapped(table: Table, handicaps: Sequence[int]) -> Table:
    pairs = zip(table.seats, handicaps, strict=True)
    return table._replace(seats=tuple(seat._replace(handicap=each) for seat, each in pairs))


def without_seats(table: Table, seat_ids: Sequence[int]) -> Table:
    gone = [seat for seat in table.seats if seat.id in seat_ids]
    after = table.with_run(sat_out=wins.sitting_out(table, gone))._replace(
        seats=tuple(seat for seat in table.seats if seat not in gone),
        starts_itself=table.starts_itself and not gone,
    )
    return _with_true_forms(table, after)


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
    if event.silent:
        sender = table.seats[_place_of(table, event.seat_ids[0])].guest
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
    if table.status == "lobby":
        # It may be a bot's seat, or a child's on their own device: the new guest's games tell.
        own = [each.id for each in table.seats if each == table.own_seat(request.guest)]
        table = table.with_seats([*{*own} & {*seat_ids}], member=None, form=None)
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
    screen += [table.seats[member].id for member in parts.members_at(table, place)]
    table = table.with_seats([event.seat_id, *screen], guest=owner, taken_from=None)
    return back_in_person(table, event.seat_id, at).with_guests(
        removed=table.guests.removed - {owner}
    )


def _with_true_forms(before: Table, table: Table) -> Table:
    """A second seat at a screen may have become its guest's own, and then their games tell."""
    people = {seat.id: before.person_at(seat) for seat in before.seats}
    others = [seat.id for seat in table.seats if table.person_at(seat) != people[seat.id]]
    return table.with_seats(others, form=None)


def _place_of(table: Table, seat_id: int) -> int:
    return [seat.id for seat in table.seats].index(seat_id)
