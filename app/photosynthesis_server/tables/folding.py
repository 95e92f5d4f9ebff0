"""From a log to its table. Stored logs are replayed through this module for good."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import assert_never

import photosynthesis as ps

from . import clocks, events, requests, turns
from .events import Envelope, Event
from .merging import merged
from .model import Seat, Table
from .naming import guests_in
from .options import SPECIES, Live

# These reach games that ended long ago, and must not reorder anyone's history.
_ABOUT_MANY_TABLES = (events.Merged, events.GroupOffered, events.Grouped)


def replay(table_id: str, log: Iterable[Envelope]) -> Table:
    *_, table = history(table_id, log)
    return table


def history(table_id: str, log: Iterable[Envelope]) -> Iterator[Table]:
    """The table after each event."""
    table = None
    for envelope in log:
        table = fold(table, envelope) if table else begin(table_id, envelope)
        yield table


def begin(table_id: str, envelope: Envelope) -> Table:
    created = envelope.event
    if not isinstance(created, events.Created):
        raise ValueError("a log begins with `created`")
    return Table(
        id=table_id,
        options=created.options,
        origin=created.origin,
        host=created.host,
        opened_by=created.opened_by,
        version=envelope.version,
        listed_version=envelope.version,
        updated_at=envelope.at,
        seats=_first_seats(created),
        seats_made=len(created.seats),
        games_before=created.games_before,
        removed=frozenset(created.removed),
        muted=frozenset(created.muted),
        spectators_muted=created.spectators_muted,
        mentioned=frozenset(guests_in(created)),
        starts_itself=created.starts_itself,
        group=created.group,
        offered_group=created.offered_group,
    )


def fold(table: Table, envelope: Envelope) -> Table:
    """The table after one more line of its log. Raises the engine's errors for an illegal act."""
    version, at, guest, event, then, _ = envelope
    absent = table.absent
    if absent and guest:
        # Whoever sends a command is at the table.
        table = clocks.arrive(table, [seat.id for seat in table.seats_of(guest)], at)
    table = apply(table.but(version=version), event, at, guest)
    for consequence in then:
        table = apply(table, consequence, at, guest)
    if isinstance(event, events.Move):
        within_turn = isinstance(event, events.Undone) or table.this_turn
        # A clock that has just started must be listed, or its deadline would pass unseen.
        if within_turn and table.absent == absent:
            return table
        return table.but(listed_version=version, updated_at=at)
    changes = {**table.changes, guest: table.changes.get(guest, 0) + 1} if guest else table.changes
    return table._replace(
        listed_version=version,
        updated_at=table.updated_at if isinstance(event, _ABOUT_MANY_TABLES) else at,
        changes=changes,
        # Moves add nobody: only those who have a seat make them.
        mentioned=table.mentioned.union(guests_in((event, *then)), [guest] if guest else []),
    )


def apply(table: Table, event: Event, at: int, sender: str | None) -> Table:
    """One event alone, without what followed from it."""
    match event:
        case events.Acted():
            return turns.act(table, event.actions, at)
        case events.Undone():
            return turns.undo(table, at)
        case events.Rewound():
            return turns.rewind(table, event.acts, at)
        case events.Arrived():
            return clocks.arrive(table, event.seat_ids, at)
        case events.TimeReturned():
            return clocks.return_time(table, event.milliseconds, at)
        case events.TimedOut():
            return turns.act(table, event.actions, at, timeout=True)
        case events.Paused():
            return clocks.pause(table, event)
        case events.Resumed():
            return clocks.resume(table, at)
        case events.Resigned():
            return turns.finish(table, "resigned", event.winners, at)
        case events.Closed():
            return _closed(table, event.result)
        case events.Rematched():
            return table._replace(rematch=event.table, offered_by=None)
        case events.RematchOffered():
            return _rematch_offered(table, event)
        case events.RematchAnswered():
            answers = dict.fromkeys(event.seat_ids, event.agree)
            return table._replace(playing_again={**table.playing_again, **answers})

        case events.Created():
            raise ValueError("a table is created once")
        case events.Configured():
            return table._replace(options=event.options, starts_itself=False)
        case events.Seated():
            return _seated(table, event)
        case events.Confirmed():
            return table.with_seats(event.seat_ids, held=False)
        case events.Unseated():
            return _without_seats(table, event.seat_ids)
        case events.SeatChanged():
            return table.with_seats([event.seat_id], name=event.name, species=event.species)
        case events.Reordered():
            return _reordered(table, event.order)
        case events.Started():
            return _started(table, event, at)

        case events.Removed():
            return _removed(table, event)
        case events.StoodIn():
            return _stand_in(table, event.seat_ids, event.level)
        case events.Reclaimed():
            return _back_in_person(table, event.seat_id, at)
        case events.HostChanged():
            return table._replace(host=event.guest)
        case events.Muted():
            return _muted(table, event)
        case events.Merged():
            return merged(table, event)
        case events.GroupOffered():
            return table._replace(group=None, offered_group=event.group)
        case events.Grouped():
            return table._replace(group=event.group, offered_group=None)

        case events.Asked():
            assert sender
            return requests.asked(table, event.request, sender)
        case events.Answered():
            assert sender
            return requests.answered(table, event, sender, at)
        case events.Lapsed():
            return requests.settle(table, "lapsed", event.request_id)
        case events.HandedOver():
            return _handed_over(table, event, at)
        case events.TakenBack():
            return turns.take_back(_granted(table, event.request_id), at)
        case events.Abandoned():
            return turns.finish(_granted(table, event.request_id), "abandoned", (), at)
        case events.PaceChanged():
            return _pace_changed(_granted(table, event.request_id), event, at)
        case events.HintsAllowed():
            options = replace(table.options, hints=True)
            return _granted(table, event.request_id)._replace(options=options)

        case events.Unchanged():
            return table
        case _:
            assert_never(event)


def _first_seats(created: events.Created) -> tuple[Seat, ...]:
    # Species are dealt in the order of arrival, so they tell it where the event does not.
    arrivals = created.arrivals or [SPECIES.index(seat.species) + 1 for seat in created.seats]
    return tuple(
        Seat(number, **asdict(seat), arrival=arrivals[number - 1], held=number in created.held)
        for number, seat in enumerate(created.seats, 1)
    )


def _seated(table: Table, event: events.Seated) -> Table:
    number = table.seats_made + 1
    seat = Seat(number, **asdict(event), arrival=number)
    return table._replace(
        seats=(*table.seats, seat),
        seats_made=seat.id,
        removed=table.removed - {seat.guest},
        starts_itself=False,
    )


def _without_seats(table: Table, seat_ids: Sequence[int]) -> Table:
    kept = tuple(seat for seat in table.seats if seat.id not in seat_ids)
    return table._replace(seats=kept, starts_itself=table.starts_itself and kept == table.seats)


def _reordered(table: Table, order: Sequence[int]) -> Table:
    by_id = {seat.id: seat for seat in table.seats}
    return table._replace(seats=tuple(by_id[seat_id] for seat_id in order), starts_itself=False)


def _started(table: Table, event: events.Started, at: int) -> Table:
    table = _reordered(table, event.order).with_seats(event.order, held=False)
    game = ps.new_game(len(table.seats), table.options.rules.for_engine())
    # From here on, who comes or goes must not switch hints on.
    options = replace(table.options, hints=table.hints)
    table = table._replace(status="playing", game=game, options=options)
    for action in event.actions or ():
        table = turns.act(table, [action], at)
    return clocks.start(table._replace(ended_turn=(), bot_played=()), at, event.absent)


def _closed(table: Table, ending: events.Ending | None) -> Table:
    result = ps.Result(ending.reason, ending.winners, ending.replaced) if ending else None
    replaced = [table.seats[index].id for index in result.replaced] if result else []
    table = table.with_seats(replaced, replaced=True)
    return table._replace(
        status="finished",
        result=result,
        paused=None,
        this_turn=(),
        bot_played=result.replaced if result else (),
    )


def _rematch_offered(table: Table, event: events.RematchOffered) -> Table:
    # A yes to an offer that has expired does not count for this one, and nor does a no.
    earlier = {} if table.rematch else table.playing_again
    return table._replace(
        rematch=event.table,
        offered_by=event.seat_ids[0],
        playing_again={**earlier, **dict.fromkeys(event.seat_ids, True)},
    )


def _pace_changed(table: Table, event: events.PaceChanged, at: int) -> Table:
    """Everyone's time starts afresh. Without a live clock, there is no more need for a pause."""
    table = table._replace(options=replace(table.options, pace=event.pace), timed_out=frozenset())
    if not isinstance(event.pace, Live):
        table = table._replace(paused=None, pause_cause=None)
    return clocks.start(table, at, event.absent)


def _removed(table: Table, event: events.Removed) -> Table:
    owned = [seat.id for seat in table.seats_of(event.guest)]
    if table.status == "lobby":
        table = _without_seats(table, owned)
    elif table.status == "playing":
        table = _stand_in(table, owned, event.level)
    table = table.with_seats(owned, guest=None)
    return table._replace(removed=table.removed | {event.guest}, invite_version=table.version)


def _stand_in(table: Table, seat_ids: Sequence[int], level: str) -> Table:
    return table.with_seats(seat_ids, bot=level, replaced=True)


def _back_in_person(table: Table, seat_id: int, at: int) -> Table:
    index = [seat.id for seat in table.seats].index(seat_id)
    table = clocks.arrive(table, [seat_id], at).with_seats([seat_id], bot=None, held=False)
    return table._replace(active_at=at, timed_out=table.timed_out - {index})


def _muted(table: Table, event: events.Muted) -> Table:
    if event.guest is None:
        return table._replace(spectators_muted=event.muted)
    guests = table.muted | {event.guest} if event.muted else table.muted - {event.guest}
    return table._replace(muted=guests)


def _granted(table: Table, request_id: int) -> Table:
    return requests.settle(table, "granted", request_id)


def _handed_over(table: Table, event: events.HandedOver, at: int) -> Table:
    (request,) = (r for r in table.requests if r.id == event.request_id)
    (seat,) = (seat for seat in table.seats if seat.id == request.seat_id)
    seat_ids = event.seat_ids
    if seat.guest is None:
        replaced = seat.replaced or table.status == "playing"
        table = table.with_seats(seat_ids, name=request.name, replaced=replaced)
    table = table.with_seats(seat_ids, guest=request.guest, taken_from=seat.guest)
    table = _back_in_person(table, seat.id, at)
    rivals = (r.id for r in table.requests if r.kind == "seat" and r.seat_id in seat_ids)
    table = requests.settle(_granted(table, request.id), "lapsed", *rivals)
    return table._replace(host=request.guest if event.host else table.host)
