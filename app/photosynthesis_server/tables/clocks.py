"""The players' time. It all follows from the times of events, so any process agrees on it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from ..platform import DAY, HOUR, SECOND
from .events import Paused, TimeGiven
from .model import Gift, Seat, Table
from .options import ExtraTime, Live, Pace, Slow
from .rests import NO_REST, Rest

# However empty a bank is, a turn leaves time to see the board and end it.
LEAST_TIME = 10 * SECOND
# Of the table's time, in per cent. A seat without a limit keeps a figure that never runs.
_SHARES: dict[ExtraTime, int] = {"usual": 100, "more": 150, "double": 200, "unlimited": 100}


def deadline(table: Table, *, sparing: int = 0) -> int | None:
    """When the seat on turn has only so much time left."""
    clock = table.clock
    if clock.remaining is None or clock.paused or (turn := table.turn) is None or _stands(table):
        return None
    time = max(0, clock.remaining[turn] - sparing)
    return rest_of(table).runs_out(clock.since, time) if clock.rests else clock.since + time


def rest_of(table: Table) -> Rest:
    """That of the person on turn."""
    seat, pace = table.seat_on_turn, table.options.pace
    if seat is None or seat.bot or not isinstance(pace, Slow):
        return NO_REST
    rest = table.clock.rests.get(seat.id, NO_REST)
    return rest if pace.hours else replace(rest, offset=None)


def whole_time(pace: Pace) -> int:
    if isinstance(pace, Live):
        return pace.bank * SECOND
    return pace.days * DAY + (pace.hours or 0) * HOUR if isinstance(pace, Slow) else 0


def is_live(table: Table) -> bool:
    """Whether a live clock is running."""
    return isinstance(table.options.pace, Live) and deadline(table) is not None


def absent_seats(
    pace: Pace, seats: Iterable[Seat], present: Container[str | None]
) -> tuple[int, ...]:
    """The seats whose clocks must not start before their owners have been at the table."""
    away = (seat.id for seat in seats if seat.guest and seat.guest not in present)
    return tuple(away) if isinstance(pace, Live) else ()


def arrive(table: Table, seat_ids: Sequence[int], at: int) -> Table:
    after = table.with_clock(absent=table.clock.absent.difference(seat_ids))
    starts = _waiting(table) and not _waiting(after)
    return after.with_clock(since=at, active_at=at) if starts else after


def start(table: Table, at: int, absent: Sequence[int] = ()) -> Table:
    whole = whole_time(table.options.pace)
    remaining = tuple(_for(seat, whole) for seat in table.seats) if whole else None
    return table.with_clock(remaining=remaining, since=at, active_at=at, absent=frozenset(absent))


def after_turn(table: Table, at: int) -> tuple[int, ...] | None:
    """Everyone's time once the seat on turn has ended its turn."""
    pace, turn = table.options.pace, table.turn
    if turn is None or table.clock.remaining is None:
        return table.clock.remaining
    if isinstance(pace, Live):
        increment = _for(table.seats[turn], pace.increment * SECOND)
        return _refilled(table.clock.remaining, turn, _left(table, at) + increment)
    return _set(table.clock.remaining, turn, _for(table.seats[turn], whole_time(pace)))


def after_takeback(table: Table, seat: int) -> tuple[int, ...] | None:
    """The increment goes back with the turn."""
    pace, remaining = table.options.pace, table.clock.remaining
    if remaining is None or not isinstance(pace, Live):
        return remaining
    increment = _for(table.seats[seat], pace.increment * SECOND)
    return _refilled(remaining, seat, remaining[seat] - increment)


def allow_more(table: Table, seat: int, time: ExtraTime) -> Table:
    """In a game under way, the seat gains what it would have had more from the start."""
    more = _SHARES[time] - _SHARES[table.seats[seat].help.time]
    return _added(table, seat, whole_time(table.options.pace) * max(0, more) // 100)


def give_time(table: Table, event: TimeGiven) -> Table:
    seat = [seat.id for seat in table.seats].index(event.seat_id)
    gift = Gift(table.version, event.by, event.seat_id)
    return _added(table, seat, event.milliseconds).with_clock(last_gift=gift)


def stop(table: Table, at: int, *, refill: bool = True) -> Table:
    turn = table.turn
    if table.clock.remaining is None or turn is None or table.clock.paused:
        return table
    set_time = _refilled if refill else _set
    return table.with_clock(remaining=set_time(table.clock.remaining, turn, _left(table, at)))


def pause(table: Table, event: Paused) -> Table:
    return stop(table, event.since, refill=event.refill).with_clock(
        paused=event.reason, pause_cause=event.cause, refill_on_resume=event.refill
    )


def resume(table: Table, at: int) -> Table:
    table = table.with_clock(
        paused=None, pause_cause=None, since=at, active_at=at, timed_out=frozenset()
    )
    # A paused game may have been left with later times, by a machine whose date was wrong.
    table = table.with_clock(time_returned_at=min(table.clock.time_returned_at, at))
    slow = isinstance(table.options.pace, Slow)
    # A slow turn that was paused for running out starts afresh.
    if slow and table.clock.refill_on_resume and _left(table, at) <= LEAST_TIME:
        return table.with_clock(remaining=after_turn(table, at))
    return table


def return_time(table: Table, milliseconds: int, at: int) -> Table:
    assert table.turn is not None
    return _added(table, table.turn, milliseconds).with_clock(time_returned_at=at)


def _for(seat: Seat, time: int) -> int:
    return time * _SHARES[seat.help.time] // 100


def _added(table: Table, seat: int, time: int) -> Table:
    remaining = table.clock.remaining
    return table.with_clock(remaining=remaining and _set(remaining, seat, remaining[seat] + time))


def _stands(table: Table) -> bool:
    seat = table.seat_on_turn
    return _waiting(table) or bool(seat and seat.help.time == "unlimited")


def _waiting(table: Table) -> bool:
    absent = table.clock.absent
    return bool(absent and (seat := table.seat_on_turn) and seat.id in absent)


def _left(table: Table, at: int) -> int:
    assert table.clock.remaining is not None
    assert table.turn is not None
    used = 0 if _stands(table) else rest_of(table).charged(table.clock.since, at)
    return max(0, table.clock.remaining[table.turn] - used)


def _set(remaining: tuple[int, ...], seat: int, time: int) -> tuple[int, ...]:
    return (*remaining[:seat], time, *remaining[seat + 1 :])


def _refilled(remaining: tuple[int, ...], seat: int, time: int) -> tuple[int, ...]:
    return _set(remaining, seat, max(time, LEAST_TIME))
