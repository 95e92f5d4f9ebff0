"""What follows from an event: votes being decided, the host's role passing, a deserted game.

These are stored with the event, so that a later release can decide them differently
and still replay every stored log as it was played.
"""

from . import clocks, even_out, events, parts
from .events import Envelope, Event
from .fitting import fitted
from .folding import apply, fold
from .model import Request, Seat, Table


def with_consequences(table: Table, line: Envelope) -> tuple[Envelope, Table]:
    """The line as it is to be logged, and the table after it."""
    after = fold(table, line)
    if isinstance(line.event, events.Move):
        return line, after
    then = []
    while event := (
        _next_host(table, after, line)
        or _verdict(after, line)
        or _desertion(after, line)
        or _refitted(after)
        or even_out.proposal(after)
        or _all_agreed(after)
    ):
        then.append(event)
        after = apply(after, event, line.at, line.guest)
    return line._replace(then=tuple(then)), after


def voters(table: Table, request: Request) -> tuple[str, ...]:
    """Found afresh each time, so that no request waits on someone who has gone."""
    others = tuple(guest for guest in table.people_playing if guest != request.guest)
    match request.kind:
        case "abandon":
            return others
        case "pace" | "hints":
            return others or _away(table, request.guest)
        case "takeback":
            if any(seat.id == request.seat_id and seat.help.takebacks for seat in table.seats):
                return ()
            seat = next_person(table)
            return (seat.guest,) if seat and seat.guest and seat.guest in others else ()
        case "seat":
            owner = owner_asked(table, request)
            deciders = _deciders_of_seat(table, request, owner, others)
            return (
                (*deciders, owner) if owner and (request.owner_here or not deciders) else deciders
            )


def next_person(table: Table) -> Seat | None:
    """The next seat to play that no bot has."""
    turn = table.turn or 0
    return next((seat for seat in table.seats[turn:] + table.seats[:turn] if not seat.bot), None)


def _deciders_of_seat(
    table: Table, request: Request, owner: str | None, others: tuple[str, ...]
) -> tuple[str, ...]:
    """Beside its owner. Once results are at stake, the host does not decide alone."""
    rest = tuple(guest for guest in others if guest != owner)
    if _is_a_members_game(table, request, owner):
        return ()
    if parts.at_stake(table):
        if owner:
            return rest
        # Else one player could make themselves two, or lose for someone whom they have removed.
        deciders = (*rest, *_away(table, request.guest))
        wanted = (
            p for p, s in zip(table.parts, table.seats, strict=True) if s.id == request.seat_id
        )
        alone = len(parts.speakers(table, deciders)) < 2
        return () if alone and any(part.removed for part in wanted) else deciders
    return (table.host,) if table.host and table.host in rest else rest


def _is_a_members_game(table: Table, request: Request, owner: str | None) -> bool:
    """A member at a shared screen cannot object later, so the seat goes only with the screen."""
    own, seats = table.own_seat(owner), zip(table.parts, table.seats, strict=False)
    if own is None or own.id in request.seat_ids or table.seats_of(request.guest):
        return False
    return any(part.member for part, seat in seats if seat.id in request.seat_ids)


def _away(table: Table, asker: str) -> tuple[str, ...]:
    """Those for whom a bot stands in, while they can still win. That does not take their say."""
    quiet = (table.seats[s] for s in parts.at_stake(table) if table.parts[s].stand_in)
    guests = (seat.guest for seat in quiet if seat.guest not in (asker, *table.people_playing))
    return tuple(dict.fromkeys(filter(None, guests)))


def owner_asked(table: Table, request: Request) -> str | None:
    """Whose seat is being asked for. They can settle that alone, either way."""
    wanted = (seat for seat in table.seats if request.kind == "seat" and seat.id == request.seat_id)
    return next((seat.guest for seat in wanted), None)


def gives_role(table: Table, request: Request) -> bool:
    """Only if it did so when it was asked, and the seat's owner is the host still."""
    return request.host and table.host is not None and table.host == owner_asked(table, request)


def may_ask_for(table: Table, guest: str, owner: str | None) -> bool:
    """Someone with a seat may ask only for the rest of the screen that theirs came from."""
    seats = table.seats_of(guest)
    return not seats or (owner not in (None, guest) and any(s.taken_from == owner for s in seats))


def _next_host(before: Table, table: Table, line: Envelope) -> Event | None:
    """A host who leaves passes the role on. One whom others replaced by a bot keeps it for now."""
    playing = table.people_playing
    walked_out = line.guest == table.host and table.host not in playing and playing
    if table.host in table.members and not walked_out:
        return None
    # Someone who has just been given a seat, or has yet to take theirs, comes last.
    ready = before.members - {seat.guest for seat in table.seats if seat.held}
    successor = min(playing, key=lambda guest: guest not in ready, default=None)
    return None if successor == table.host else events.HostChanged(successor)


def _verdict(table: Table, line: Envelope) -> Event | None:
    answered = line.event.request_id if isinstance(line.event, events.Answered) else None
    for request in table.requests.open:
        deciders = voters(table, request)
        if not _stands(table, request) or (request.kind == "seat" and not deciders):
            return events.Lapsed(request.id)
        owner = owner_asked(table, request)
        if owner not in request.agreed and not set(deciders) <= set(request.agreed):
            continue
        # A request whose last voter left without answering is not granted.
        if request.id not in (line.version, answered):
            return events.Lapsed(request.id)
        return _grant(table, request, line.guest)
    return None


def _grant(table: Table, request: Request, last_voter: str | None) -> Event:
    match request.kind:
        case "seat":
            return events.HandedOver(request.id, request.seat_ids, gives_role(table, request))
        case "takeback":
            return events.TakenBack(request.id)
        case "abandon":
            return events.Abandoned(request.id)
        case "hints":
            return events.HintsAllowed(request.id)
        case "pace":
            assert request.pace
            # The others may have agreed hours ago.
            absent = clocks.absent_seats(request.pace, table.seats, [last_voter])
            return events.PaceChanged(request.id, request.pace, absent)


def _refitted(table: Table) -> Event | None:
    if table.status != "lobby":
        return None
    options = fitted(table.options, (seat.guest for seat in table.seats))
    return None if options == table.options else events.Configured(options)


def _all_agreed(table: Table) -> Event | None:
    if not table.starts_itself or any(seat.held for seat in table.seats):
        return None
    if even_out.unassessed(table):
        return None
    absent = clocks.absent_seats(table.options.pace, table.seats, ())
    return events.Started(tuple(seat.id for seat in table.seats), absent=absent)


def _stands(table: Table, request: Request) -> bool:
    if request.kind == "seat":
        owner = owner_asked(table, request)
        left = [s for s in table.seats if s.id in request.seat_ids and s.guest == owner]
        whole = len(left) == len(request.seat_ids) and (owner is not None or len(left) == 1)
        allowed = request.guest not in table.guests.removed and may_ask_for(
            table, request.guest, owner
        )
        return whole and allowed
    return request.guest in table.people_playing and request.pace != table.options.pace


def _desertion(table: Table, line: Envelope) -> Event | None:
    if table.status != "playing":
        return None
    if parts.owes_a_result(table) and not table.people_playing:
        return events.Deserted()
    if not table.clock.paused and not table.people_playing:
        return events.Paused("deserted", line.at, refill=False, cause="bots")
    if table.clock.paused == "deserted" and isinstance(line.event, events.Reclaimed):
        return events.Resumed()
    return None
