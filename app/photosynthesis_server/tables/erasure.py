"""Taking a guest's name out of a table: out of its present by new events, and then out of its past.

The past is rewritten by the types of the events' fields, so no kind of event can be missed.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import is_dataclass, replace
from typing import Any, NamedTuple

from .events import Envelope, Event, Names, Removed, SeatChanged, WinsDropped
from .merging import same_person
from .model import STAND_IN, Table
from .naming import named_by
from .shown_names import NO_NAME

# A name that another guest's seat has kept, as after a hand-over: that guest, and the name.
Borne = frozenset[tuple[str, str]]


class Wanted(NamedTuple):
    """Whose names are to go from a table."""

    guest: str
    # Guests whose place in a group they were given. Those keep their seats.
    earlier: frozenset[str] = frozenset()
    # From the game before, in a run of rematches.
    borne: Borne = frozenset()


class Traces(NamedTuple):
    """What one table's log holds of a guest."""

    guest: str
    # Theirs, and those of the guests who were the same person.
    ids: set[str]
    # A seat keeps its name when it changes hands, so names are followed by the seat's id.
    seat_names: set[tuple[int, str]]
    borne: Borne

    def covers(self, guest: str | None, name: str) -> bool:
        return guest in self.ids or (guest, name) in self.borne


def traces_of(wanted: Wanted, log: Sequence[Envelope], past: Iterable[Table]) -> Traces:
    """`past` is the table after each line of the log."""
    ids = same_person([wanted.guest, *wanted.earlier], log)
    traces = Traces(wanted.guest, ids, set(), wanted.borne)
    seats = {seat for table in past for seat in table.seats}
    names = {
        (seat.id, seat.name)
        for seat in seats
        if traces.covers(seat.guest, seat.name) or seat.member in ids
    }
    borne = wanted.borne.union(
        (seat.guest, seat.name)
        for seat in seats
        if (seat.id, seat.name) in names and seat.name != NO_NAME
        if seat.guest and seat.guest != wanted.guest
    )
    return traces._replace(seat_names=names, borne=borne)


def next_erasing_event(table: Table, traces: Traces) -> Event | None:
    """None once the table shows nothing of the guest."""
    guest, _, names, _ = traces
    for seat in table.seats:
        if seat.name != NO_NAME and (seat.guest == guest or (seat.id, seat.name) in names):
            return SeatChanged(seat.id, NO_NAME, seat.species)
    if guest in table.members or any(request.guest == guest for request in table.requests.open):
        return Removed(guest, STAND_IN)
    for each in table.run.sat_out:
        if traces.covers(each.guest, each.name):
            return WinsDropped(each.guest)
    return None


def without_names(log: Iterable[Envelope], traces: Traces) -> Iterator[Envelope]:
    """The same log, but for the guest's names."""
    new_seat_ids = itertools.count(1)

    def erased(value: Any, sender: str | None) -> Any:
        if isinstance(value, tuple):
            return tuple(erased(item, sender) for item in value)
        if not is_dataclass(value) or isinstance(value, type):
            return value
        changes = {}
        for field, named in named_by(type(value)).items():
            old = getattr(value, field)
            if Names.SEAT in named:
                seat_id = getattr(value, "seat_id", None) or next(new_seat_ids)
                own = (seat_id, old) in traces.seat_names
            elif Names.OWNER in named:
                own = traces.covers(getattr(value, "guest", None), old)
            else:
                own = Names.SENDER in named and old is not None and traces.covers(sender, old)
            changes[field] = NO_NAME if own else erased(old, sender)
        return replace(value, **changes)

    for line in log:
        yield line._replace(
            event=erased(line.event, line.guest), then=erased(line.then, line.guest)
        )
