"""Commands that open and answer requests."""

from ...platform import MINUTE, Refusal
from ...platform.text import look_alike, same_words
from .. import checks, commands, consequences, events, turns
from ..checks import Sender
from ..events import Event
from ..model import Rejection, Request, Seat, Table
from ..option_inputs import chosen_pace
from ..options import Pace
from ..refusals import TableRefusal
from ..shown_names import names_in_any_language
from .registry import handles

MAX_OPEN_SEAT_REQUESTS = 8
# A lobby has no turns, and a turn may be waiting for the very seat that was refused.
NO_TO_A_SEAT_LASTS = 10 * MINUTE


@handles(commands.AskTakeback)
def ask_takeback(table: Table, sender: Sender, command: commands.AskTakeback) -> Event | None:
    own = checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    if table.moves.ended_turn and (seat := table.seats[table.moves.log[-1]["seat"]]) in own:
        checks.require_step(table, command.step)
        new = events.NewRequest("takeback", seat.name, seat.id)
        return events.Asked(new) if seat.help.takebacks else _ask(table, sender, new)
    # Bots do not mind having their replies taken back too.
    acts = turns.last_ended_turn(table, [table.seats.index(seat) for seat in own])
    alone = table.members == {sender.guest.id}
    if acts is None or not (alone or _is_free_past_bots(table, acts)):
        raise TableRefusal("too_late")
    checks.require_step(table, command.step)
    return events.Rewound(acts)


@handles(commands.AskAbandon)
def ask_abandon(table: Table, sender: Sender, command: commands.AskAbandon) -> Event | None:
    return _ask_everyone(table, sender, "abandon", command.seat_id)


@handles(commands.AskHints)
def ask_hints(table: Table, sender: Sender, command: commands.AskHints) -> Event | None:
    return _ask_everyone(table, sender, "hints", command.seat_id, already_so=table.hints)


@handles(commands.AskPace)
def ask_pace(table: Table, sender: Sender, command: commands.AskPace) -> Event | None:
    pace = chosen_pace(command.pace)
    already_so = pace == table.options.pace
    return _ask_everyone(table, sender, "pace", command.seat_id, pace, already_so=already_so)


@handles(commands.AskSeat, needs_presence=True)
def ask_seat(table: Table, sender: Sender, command: commands.AskSeat) -> Event | None:
    guest = sender.guest
    checks.require_free_seating(table)
    if not any(
        consequences.may_ask_for(table, guest.id, owner) for owner in {None, *table.members}
    ):
        raise TableRefusal("already_seated")
    if guest.id in table.guests.removed:
        raise TableRefusal("removed")
    if guest.id in table.guests.muted:
        raise TableRefusal("muted")
    seat = _wanted_seat(table, command)
    if not consequences.may_ask_for(table, guest.id, seat.guest):
        raise TableRefusal("already_seated")
    if table.status == "finished" and seat.guest is None:
        raise TableRefusal("finished")
    voters = consequences.voters(table, Request(0, "seat", guest.id, guest.name, seat.id))
    if not voters or (command.lost and voters == (seat.guest,) and seat.guest not in sender.online):
        raise TableRefusal("nobody_to_ask")
    others = [r for r in table.requests.open if r.kind == "seat" and r.guest != guest.id]
    if len(others) >= MAX_OPEN_SEAT_REQUESTS:
        raise TableRefusal("too_many_seat_requests")
    screen = table.seats_of(seat.guest) if seat.guest and command.all_seats else []
    more = tuple(other.id for other in screen if other != seat)
    here = seat.guest is not None and seat.guest in sender.online
    new = events.NewRequest("seat", guest.name, seat.id, more_seat_ids=more, owner_here=here)
    return _ask(table, sender, new)


@handles(commands.Answer, limit=None, needs_presence=True)
def answer(table: Table, sender: Sender, command: commands.Answer) -> Event | None:
    request = next((r for r in table.requests.open if r.id == command.request_id), None)
    withdrawing = request and request.guest == sender.guest.id and not command.agree
    if not withdrawing:
        checks.require_seated(table, sender.guest.id)
    if request is None:
        raise TableRefusal("unknown_request")
    owner = consequences.owner_asked(table, request)
    if not withdrawing and sender.guest.id not in (*consequences.voters(table, request), owner):
        raise TableRefusal("not_a_voter")
    here = owner is not None and owner in sender.online
    return _answer(request, sender, agree=command.agree, owner_here=here)


def _is_free_past_bots(table: Table, acts: int) -> bool:
    """Whether that turn's seat has free takebacks, ended it in time, and only bots moved since."""
    mover, *later = (entry["seat"] for entry in table.moves.log[acts:])
    by_bots = all(seat == mover or table.seats[seat].guest is None for seat in later)
    in_time = table.moves.log[acts].keys().isdisjoint(("timeout", "planned"))
    return by_bots and table.seats[mover].help.takebacks and in_time


def _ask_everyone(
    table: Table,
    sender: Sender,
    kind: events.RequestKind,
    seat_id: int | None,
    pace: Pace | None = None,
    *,
    already_so: bool = False,
) -> Event | None:
    """Asking for what someone else has asked for is agreeing to it."""
    checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    asker = checks.find_speaker(table, sender.guest.id, seat_id) or sender.guest
    if already_so:
        return None
    for request in table.requests.open:
        if (request.kind, request.pace) == (kind, pace) and request.guest != sender.guest.id:
            return _answer(request, sender, agree=True)
    return _ask(table, sender, events.NewRequest(kind, asker.name, seat_id, pace=pace))


def _ask(table: Table, sender: Sender, new: events.NewRequest) -> Event | None:
    if any(_binds(refused, sender, new) for refused in table.requests.refused):
        raise TableRefusal("already_refused")
    own = (r for r in table.requests.open if (r.guest, r.kind) == (sender.guest.id, new.kind))
    asked = [(r.seat_id, r.seat_ids[1:], r.pace) for r in own]
    return None if (new.seat_id, new.more_seat_ids, new.pace) in asked else events.Asked(new)


def _binds(no: Rejection, sender: Sender, new: events.NewRequest) -> bool:
    """Whoever said no may change their mind. A no to one stranger does not shut out the next."""
    if no.request.kind != new.kind:
        return False
    if new.kind == "seat":
        same = (no.request.guest, no.request.seat_id) == (sender.guest.id, new.seat_id)
        return same and sender.now < no.at + NO_TO_A_SEAT_LASTS
    return no.voter != sender.guest.id


def _answer(
    request: Request, sender: Sender, *, agree: bool, owner_here: bool = False
) -> Event | None:
    """A yes can be said again once the owner for whom it has been waiting is gone."""
    owner_has_gone = request.owner_here and not owner_here
    if agree and sender.guest.id in request.agreed and not owner_has_gone:
        return None
    return events.Answered(request.id, agree, owner_here)


def _wanted_seat(table: Table, command: commands.AskSeat) -> Seat:
    if command.seat_id is not None:
        return checks.find_seat(table, command.seat_id)
    if command.name is None:
        raise Refusal("invalid_request", field="ask_seat", cause="give seat_id or name")
    shown = [(seat, name) for seat in table.seats for name in names_in_any_language(seat)]
    named = {seat for seat, name in shown if same_words(name, command.name)}
    named = named or {seat for seat, name in shown if look_alike(name, command.name)}
    if len(named) != 1:
        raise TableRefusal("ambiguous_seat" if named else "unknown_seat")
    return named.pop()
