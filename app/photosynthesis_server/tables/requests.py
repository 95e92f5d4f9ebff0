"""How asking, answering and settling requests change a table."""

from . import events
from .model import Outcome, Rejection, Request, Settled, Table

# More than one event can settle.
_REMEMBERED = 12


def find(table: Table, request_id: int) -> Request:
    (request,) = (r for r in table.requests.open if r.id == request_id)
    return request


def asked(table: Table, new: events.NewRequest, asker: str) -> Table:
    request = Request(table.version, new.kind, asker, new.name, new.seat_id, pace=new.pace)
    if new.kind == "seat" and new.seat_id is not None:
        seat_ids, hosts_seat = (new.seat_id, *new.more_seat_ids), table.own_seat(table.host)
        with_role = hosts_seat is not None and hosts_seat.id in seat_ids
        request = request._replace(seat_ids=seat_ids, host=with_role, owner_here=new.owner_here)
    earlier = [r.id for r in table.requests.open if (r.guest, r.kind) == (asker, new.kind)]
    table = settle(table, "withdrawn", *earlier)
    return table.with_requests(open=(*table.requests.open, request))


def answered(table: Table, event: events.Answered, voter: str, at: int) -> Table:
    request = find(table, event.request_id)
    if event.agree:
        voters = tuple(dict.fromkeys((*request.agreed, voter)))
        agreed = request._replace(agreed=voters, owner_here=event.owner_here)
        still_open = (agreed if each == request else each for each in table.requests.open)
        return table.with_requests(open=tuple(still_open))
    if voter == request.guest:
        return settle(table, "withdrawn", request.id)
    refused = (*table.requests.refused, Rejection(request, voter, at))
    return settle(table, "refused", request.id).with_requests(refused=refused)


def settle(table: Table, outcome: Outcome, *request_ids: int) -> Table:
    ended = (Settled(r.id, r.kind, outcome) for r in table.requests.open if r.id in request_ids)
    return table.with_requests(
        open=tuple(r for r in table.requests.open if r.id not in request_ids),
        settled=(*table.requests.settled, *ended)[-_REMEMBERED:],
    )


def lapse(table: Table, *kinds: events.RequestKind) -> Table:
    lapsing = [request.id for request in table.requests.open if request.kind in kinds]
    return settle(table, "lapsed", *lapsing) if lapsing else table
