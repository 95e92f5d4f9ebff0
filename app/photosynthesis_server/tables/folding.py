"""From a log to its table. Stored logs are replayed through this module for good."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import assert_never

import photosynthesis as ps

from . import clocks, events, parts, requests, seating, turns
from .events import Envelope, Event
from .merging import merged
from .model import Company, Run, Seat, Table
from .naming import guests_in
from .options import SPECIES, Live, Options, fields_of

# These reach games that ended long ago or stand still, and must not reorder anyone's lists.
_LONG_AFTER = (
    events.Merged,
    events.GroupOffered,
    events.Grouped,
    events.Ruled,
    events.Vouched,
    events.Excused,
)
# Another player can force these on someone, who must not use up their own changes by them.
_RESPONSES = (events.Resumed, events.Reclaimed, events.Answered)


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
        updated_at=envelope.at,
        seats=_first_seats(created),
        seats_made=len(created.seats),
        run=Run(created.games_before, created.sat_out),
        guests=Company(
            muted=frozenset(created.muted),
            spectators_muted=created.spectators_muted,
            removed=frozenset(created.removed),
            mentioned=frozenset(guests_in(created)),
        ),
        starts_itself=created.starts_itself,
        group=created.group,
        offered_group=created.offered_group,
        fixture=created.fixture,
    )


def fold(table: Table, envelope: Envelope) -> Table:
    """The table after one more line of its log. Raises the engine's errors for an illegal act."""
    version, at, guest, event, then, _ = envelope
    absent = table.clock.absent
    if absent and guest:
        # Whoever sends a command is at the table.
        table = clocks.arrive(table, [seat.id for seat in table.seats_of(guest)], at)
    # Most events are plain moves, so the others pay for putting that right.
    table = apply(table._replace(version=version, plain_move=True), event, at, guest)
    for consequence in then:
        table = apply(table, consequence, at, guest)
    if isinstance(event, events.Move):
        within_turn = isinstance(event, events.Undone) or table.moves.this_turn
        # A clock that has just started must be listed, or its deadline would pass unseen.
        if within_turn and table.clock.absent == absent:
            return table
        return table._replace(plain_move=False, updated_at=at)
    changes = table.guests.changes
    if guest and not isinstance(event, _RESPONSES):
        changes = {**changes, guest: changes.get(guest, 0) + 1}
    # Moves add nobody: only those who have a seat make them.
    mentioned = table.guests.mentioned.union(guests_in((event, *then)), [guest] if guest else [])
    return table.with_guests(changes=changes, mentioned=mentioned)._replace(
        plain_move=False, updated_at=table.updated_at if isinstance(event, _LONG_AFTER) else at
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
        case events.TimeGiven():
            return clocks.give_time(table, event)
        case events.TimedOut():
            return turns.act(table, event.actions, at, timeout=True)
        case events.PlanPlayed():
            return turns.play_plan(table, event.actions, at)
        case events.Excused():
            return table.with_clock(rests={**table.clock.rests, event.seat_id: event.rest})
        case events.Nudged():
            return table.with_clock(nudged=(*table.clock.nudged, event.by))
        case events.Paused():
            return clocks.pause(table, event)
        case events.Resumed():
            return clocks.resume(table, at)
        case events.Resigned():
            return turns.finish(parts.resigned(table, event.winners), "resigned", event.winners, at)
        case events.Deserted():
            return turns.finish(parts.abandoned(table, table.people_playing), "abandoned", (), at)
        case events.Closed():
            return _closed(table, event.result)
        case events.Rematched():
            return table.with_run(rematch=event.table, offered_by=None)
        case events.RematchOffered():
            return _rematch_offered(table, event)
        case events.RematchAnswered():
            answers = dict.fromkeys(event.seat_ids, event.agree)
            return table.with_run(playing_again={**table.run.playing_again, **answers})
        case events.WinsDropped():
            kept = tuple(each for each in table.run.sat_out if each.guest != event.guest)
            return table.with_run(sat_out=kept)

        case events.Created():
            raise ValueError("a table is created once")
        case events.Configured():
            return _configured(table, event.options)
        case events.Seated():
            return seating.seated(table, event)
        case events.SeatedAgain():
            return reduce(seating.seated, event.seats, table)
        case events.Moved():
            assert sender
            return seating.moved(table, event.seat_id, sender)
        case events.Confirmed():
            return table.with_seats(event.seat_ids, held=False)
        case events.Unseated():
            return seating.without_seats(table, event.seat_ids)
        case events.SeatChanged():
            return seating.changed(table, event)
        case events.EvenedOut():
            return seating.on_other_terms(seating.evened_out(table, on=event.on))
        case events.Assessed():
            return seating.assessed(table, event)
        case events.Handicapped():
            return seating.handicapped(table, event.handicaps)
        case events.Reordered():
            return seating.on_other_terms(seating.reordered(table, event.order))
        case events.Started():
            return _started(table, event, at)

        case events.Removed():
            return seating.removed(table, event, sender)
        case events.StoodIn():
            return seating.stood_in(table, event, sender)
        case events.Reclaimed():
            return seating.back_in_person(table, event.seat_id, at)
        case events.Vouched():
            return seating.vouched(table, event, at)
        case events.HostChanged():
            return table._replace(host=event.guest)
        case events.Muted():
            return _muted(table, event)
        case events.Merged():
            return merged(table, event)
        case events.GroupOffered():
            return table._replace(group=None, offered_group=event.group, fixture=None)
        case events.Grouped():
            return table._replace(group=event.group, offered_group=None, fixture=None)
        case events.Ruled(group=None):
            return table._replace(ruling=event, ruled_at=at)
        case events.Ruled():
            table = table._replace(group=event.group, offered_group=None, fixture=None)
            return table._replace(ruling=event, ruled_at=at)

        case events.Asked():
            assert sender
            return requests.asked(table, event.request, sender)
        case events.Answered():
            assert sender
            return requests.answered(table, event, sender, at)
        case events.Lapsed():
            return requests.settle(table, "lapsed", event.request_id)
        case events.HandedOver():
            return seating.handed_over(table, event, at)
        case events.TakenBack():
            return turns.take_back(_granted(table, event.request_id), at)
        case events.Abandoned():
            request = requests.find(table, event.request_id)
            table = parts.abandoned(table, (request.guest, *request.agreed))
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
        Seat(number, **fields_of(seat), arrival=arrivals[number - 1], held=number in created.held)
        for number, seat in enumerate(created.seats, 1)
    )


def _configured(table: Table, options: Options) -> Table:
    if options.even_out != table.options.even_out:
        table = seating.evened_out(table, on=options.even_out)
    return seating.on_other_terms(table._replace(options=options))


def _started(table: Table, event: events.Started, at: int) -> Table:
    table = seating.without_seats(table, [s.id for s in table.seats if s.id not in event.order])
    table = seating.reordered(table, event.order).with_seats(event.order, held=False)
    if event.handicaps:
        table = seating.handicapped(table, event.handicaps)
    # From here on, who comes or goes must not switch hints on.
    options = replace(table.options, hints=table.hints)
    table = table._replace(status="playing", started_at=at, game=table.opening(), options=options)
    if event.ungrouped:
        table = table._replace(group=None, fixture=None)
    for action in event.actions or ():
        table = turns.act(table, [action], at)
    table = parts.start(table.with_moves(ended_turn=(), bot_played=()))
    return clocks.start(table, at, event.absent)


def _closed(table: Table, ending: events.Ending | None) -> Table:
    result = ps.Result(ending.reason, ending.winners, ending.replaced) if ending else None
    replaced = [table.seats[index].id for index in result.replaced] if result else []
    table = table.with_seats(replaced, replaced=True)
    table = table.with_moves(this_turn=(), bot_played=result.replaced if result else ())
    return table.with_clock(paused=None).with_ending(result=result)._replace(status="finished")


def _rematch_offered(table: Table, event: events.RematchOffered) -> Table:
    # A yes to an offer that has expired does not count for this one, and nor does a no.
    earlier = {} if table.run.rematch else table.run.playing_again
    return table.with_seats(event.released, member=None).with_run(
        rematch=event.table,
        offered_by=event.seat_ids[0],
        playing_again={**earlier, **dict.fromkeys(event.seat_ids, True)},
    )


def _pace_changed(table: Table, event: events.PaceChanged, at: int) -> Table:
    """Everyone's time starts afresh. Without a live clock, there is no more need for a pause."""
    table = table._replace(options=replace(table.options, pace=event.pace, minutes=None))
    table = table.with_clock(timed_out=frozenset())
    if not isinstance(event.pace, Live):
        table = table.with_clock(paused=None, pause_cause=None)
    return clocks.start(table, at, event.absent)


def _muted(table: Table, event: events.Muted) -> Table:
    if event.guest is None:
        return table.with_guests(spectators_muted=event.muted)
    guests = (
        table.guests.muted | {event.guest} if event.muted else table.guests.muted - {event.guest}
    )
    return table.with_guests(muted=guests)


def _granted(table: Table, request_id: int) -> Table:
    return requests.settle(table, "granted", request_id)
