"""Requests: who decides them, and what granting one does."""

from . import turns
from .model import Request, Table


def voters(table: Table, request: Request) -> tuple[str, ...]:
    """Found afresh each time, so that no request waits on someone who has gone."""
    others = tuple(guest for guest in table.people_playing if guest != request.guest)
    if request.kind == "abandon":
        return others
    if request.kind == "takeback":
        turn = table.turn or 0
        in_order = table.seats[turn:] + table.seats[:turn]
        return tuple(seat.guest for seat in in_order if seat.guest and seat.guest in others)[:1]
    owner = next((seat.guest for seat in table.seats if seat.id == request.seat_id), None)
    if table.host and table.host != owner:
        return (table.host,)
    return tuple(guest for guest in others if guest != owner)


def settle(table: Table, at: int) -> Table:
    """Drop the requests that no longer make sense, and grant those that all voters agree to."""
    for request in table.requests:
        deciders = voters(table, request)
        stands = _stands(table, request) and (bool(deciders) or request.kind != "seat")
        if stands and not set(deciders) <= set(request.agreed):
            continue
        table = table._replace(requests=tuple(r for r in table.requests if r is not request))
        return settle(_grant(table, request, at) if stands else table, at)
    return table


def _stands(table: Table, request: Request) -> bool:
    if request.kind == "seat":
        wanted = any(seat.id == request.seat_id for seat in table.seats)
        return wanted and request.guest not in table.members | table.removed
    return request.guest in table.people_playing


def _grant(table: Table, request: Request, at: int) -> Table:
    if request.kind == "abandon":
        return turns.finish(table, "abandoned", (), at)
    if request.kind == "takeback":
        return turns.take_back(table, at)
    return _hand_over(table, request, at)


def _hand_over(table: Table, request: Request, at: int) -> Table:
    (seat,) = (seat for seat in table.seats if seat.id == request.seat_id)
    rivals = tuple(r for r in table.requests if r.kind == "seat" and r.seat_id == seat.id)
    table = table._replace(
        requests=tuple(r for r in table.requests if r not in rivals), active_at=at
    )
    if seat.guest is None:
        replaced = seat.replaced or table.status == "playing"
        return table.with_seats(
            [seat.id], guest=request.guest, name=request.name, bot=None, replaced=replaced
        )
    # A lost cookie loses all of a browser's seats, and its role, at once.
    owned = [each.id for each in table.seats_of(seat.guest)]
    table = table.with_seats(owned, guest=request.guest).with_seats([seat.id], bot=None)
    return table._replace(host=request.guest) if table.host == seat.guest else table
