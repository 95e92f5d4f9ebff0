"""The tally of a run of rematches. It goes by person, so whoever sits a game out keeps theirs."""

from collections.abc import Iterable

from .events import SatOut
from .model import Seat, Table
from .results import results_of

# The latest to have sat out.
MAX_SITTING_OUT = 20


def wins_with_this_game(table: Table, seat: Seat) -> int:
    rows = results_of(table)
    row = rows[table.seats.index(seat)] if rows else None
    return seat.wins + bool(row and row.won and row.counts)


def sitting_out(table: Table, seats: Iterable[Seat]) -> tuple[SatOut, ...]:
    """Those who sit out already, and the people of these seats."""
    more = (
        SatOut(seat.guest, seat.name, wins, own=seat == table.own_seat(seat.guest))
        for seat in seats
        if seat.guest and (wins := wins_with_this_game(table, seat))
    )
    return (*table.run.sat_out, *more)[-MAX_SITTING_OUT:]


def kept_for(table: Table, guest: str | None, name: str) -> int:
    """The wins of someone who is about to sit down."""
    found = _find(table, guest, name)
    return found.wins if found else 0


def without(table: Table, guest: str | None, name: str) -> Table:
    """They are about to sit down, and their seat has their wins from then on."""
    found = _find(table, guest, name)
    return table.with_run(sat_out=tuple(each for each in table.run.sat_out if each is not found))


def _find(table: Table, guest: str | None, name: str) -> SatOut | None:
    """People at one screen are told apart by name. Its owner may have a new one."""
    screen = [each for each in table.run.sat_out if each.guest == guest]
    named = [each for each in screen if each.name == name]
    owner = [each for each in screen if each.own and not table.seats_of(each.guest)]
    return next(iter(named or owner), None)
