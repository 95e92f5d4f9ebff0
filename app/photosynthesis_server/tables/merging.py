"""Two guests who turn out to be one person, at one table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from . import parts
from .events import Envelope, Merged
from .model import Rejection, Request, Table
from .requests import settle


def merged(table: Table, event: Merged) -> Table:
    """Whatever either guest had, the one who stays has."""

    def now(guest: str) -> str:
        return event.into if guest == event.guest else guest

    def passed_on(request: Request) -> Request:
        asker = now(request.guest)
        agreed = tuple(guest for guest in dict.fromkeys(map(now, request.agreed)) if guest != asker)
        return request._replace(guest=asker, agreed=agreed)

    table = parts.merged(_with_all_seats(table, event), event.guest, event.into)
    host = table.host and now(table.host)
    muted = frozenset(map(now, table.guests.muted))
    removed = frozenset(map(now, table.guests.removed))
    changes: Counter[str] = Counter()
    for guest, count in table.guests.changes.items():
        changes[now(guest)] += count
    # Each guest has one request of a kind, so the later one stands.
    latest = {(now(request.guest), request.kind): request.id for request in table.requests.open}
    table = settle(table, "withdrawn", *{r.id for r in table.requests.open} - {*latest.values()})
    table = table.with_guests(
        muted=muted - {event.into} if host == event.into else muted,
        # Sitting down with a new invite lifts a removal, and so does having sat down with one.
        removed=removed - {event.into} if event.into in table.members else removed,
        changes=dict(changes),
    )
    asked, _, refused = table.requests
    refused = tuple(Rejection(passed_on(request), now(voter), at) for request, voter, at in refused)
    table = table.with_requests(open=tuple(map(passed_on, asked)), refused=refused)
    sat_out = tuple(replace(each, guest=now(each.guest)) for each in table.run.sat_out)
    opened_by = table.opened_by and now(table.opened_by)
    ruling = table.ruling and replace(table.ruling, by=now(table.ruling.by))
    return table.with_run(sat_out=sat_out)._replace(host=host, opened_by=opened_by, ruling=ruling)


def _with_all_seats(table: Table, event: Merged) -> Table:
    """The seats of the guest who stays count as the earlier ones, so their own seat stays that."""
    seats = [seat for seat in table.seats if seat.guest in (event.guest, event.into)]
    seats.sort(key=lambda seat: (seat.guest != event.into, seat.arrival))
    for seat, arrival in zip(seats, sorted(seat.arrival for seat in seats), strict=True):
        table = table.with_seats([seat.id], guest=event.into, arrival=arrival)
    as_member = [seat.id for seat in table.seats if seat.member == event.guest]
    table = table.with_seats(as_member, member=event.into)
    taken = [seat.id for seat in table.seats if seat.taken_from == event.guest]
    return table.with_seats(taken, taken_from=event.into)


def same_person(guests: Iterable[str], log: Sequence[Envelope]) -> set[str]:
    """These guests, and those who were merged into them."""
    ids = set(guests)
    for line in reversed(log):
        if isinstance(line.event, Merged) and line.event.into in ids:
            ids.add(line.event.guest)
    return ids


def holds_anything(table: Table, guest: str) -> bool:
    """Also if they have come and gone, since the log then has their name."""
    owners = {table.host, table.opened_by, *(each.guest for each in table.run.sat_out)}
    owners |= {seat.member for seat in table.seats} | {table.ruling.by if table.ruling else None}
    return guest in table.members.union(
        table.played, table.guests.muted, table.guests.removed, table.guests.changes, owners
    )
