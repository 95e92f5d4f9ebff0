"""Even it out: the handicaps that a lobby proposes, and what a finished game teaches."""

from collections.abc import Mapping, Sequence

from . import events, form
from .form import NEED_OF_LEVEL, Form, Showing
from .model import Seat, Table
from .options import Options
from .results import Result, results_of


def unassessed(table: Table) -> list[Seat]:
    """The people whose games have yet to be looked up. The game waits for that."""
    waiting = table.options.even_out and table.status == "lobby"
    return [seat for seat in table.seats if waiting and seat.guest and seat.form is None]


def proposals(seats: Sequence[Seat], options: Options) -> dict[int, int]:
    """By the seat's id."""
    needs = {seat.id: need for seat in seats if (need := _need(seat)) is not None}
    handicaps = form.handicaps_for([*needs.values()], options.rules.revolutions)
    return dict(zip(needs, handicaps, strict=True))


def evened(seats: Sequence[Seat], options: Options) -> list[int]:
    """Each seat's handicap: the host's figure, or else the proposal."""
    proposed = proposals(seats, options)
    return [seat.handicap if seat.by_host else proposed.get(seat.id, 0) for seat in seats]


def proposal(table: Table) -> events.Handicapped | None:
    """None while the lobby's handicaps are as they should be."""
    if table.status != "lobby" or not table.options.even_out or unassessed(table):
        return None
    handicaps = evened(table.seats, table.options)
    same = handicaps == [seat.handicap for seat in table.seats]
    return None if same else events.Handicapped(tuple(handicaps))


def seats_after(table: Table) -> list[Seat]:
    """Of a finished game, with what it has shown of their players."""
    before = {place: seat.form for place, seat in enumerate(table.seats) if seat.form}
    if not (moved := _after(results_of(table), before)):
        return list(table.seats)
    # The host's figures have been tried, and the proposals have learnt from that.
    seats = enumerate(table.seats)
    return [seat._replace(form=moved.get(place, seat.form), by_host=False) for place, seat in seats]


def learn(forms: dict[str, Form], results: Sequence[Result], heirs: Mapping[str, str]) -> None:
    """Adds a game to what is known of each guest. `heirs` are those for whom another's counts."""
    people = {
        row.seat: (heirs.get(row.guest, row.guest), row.need)
        for row in results
        if row.guest and not row.took_over
    }
    before = {
        seat: forms.get(guest) or (Form() if need is None else Form(need))
        for seat, (guest, need) in people.items()
    }
    for seat, after in _after(results, before).items():
        forms[people[seat][0]] = after


def _after(results: Sequence[Result], people: Mapping[int, Form]) -> dict[int, Form]:
    """By seat, for those whose form has moved. A game that was given up shows nothing."""
    shown = {}
    for row in results:
        if row.score is None or row.took_over or not (row.counts and row.telling):
            continue
        if row.seat in people:
            shown[row.seat] = Showing(people[row.seat], row.handicap, row.score)
        elif row.need is not None:
            shown[row.seat] = Showing(Form(row.need), row.handicap, row.score, row.own_score)
    if len(shown) < 2:
        return {}
    forms = form.after_game([*shown.values()], results[0].revolutions)
    return {seat: after for seat, after in zip(shown, forms, strict=True) if seat in people}


def _need(seat: Seat) -> float | None:
    if seat.guest is None and seat.bot:
        return NEED_OF_LEVEL[seat.bot]
    return seat.form.need if seat.form else None
