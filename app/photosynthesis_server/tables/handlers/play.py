"""Commands that play or stop the game."""

import photosynthesis as ps

from .. import checks, commands, events
from ..checks import Sender
from ..events import Event
from ..model import Table
from ..refusals import TableRefusal
from .registry import handles

MAX_UNDOS_A_TURN = 50


@handles(commands.Act, limit=None)
def act(table: Table, sender: Sender, command: commands.Act) -> Event:
    checks.require_turn(table, sender.guest.id, command.step)
    return events.Acted(tuple(map(str, map(ps.Action.parse, command.actions))))


@handles(commands.Undo, limit=None)
def undo(table: Table, sender: Sender, command: commands.Undo) -> Event:
    checks.require_turn(table, sender.guest.id, command.step)
    if not table.moves.this_turn:
        raise TableRefusal("nothing_to_undo")
    if table.moves.undos >= MAX_UNDOS_A_TURN:
        raise TableRefusal("undo_limit", limit=MAX_UNDOS_A_TURN)
    return events.Undone()


@handles(commands.Resign, limit=None)
def resign(table: Table, sender: Sender, command: commands.Resign) -> Event:
    own = checks.require_seated(table, sender.guest.id)
    checks.require_playing(table)
    if len(table.seats) != 2:
        raise TableRefusal("two_players_only")
    # Unless a shared screen says who gives up, it is whoever is on turn.
    loser = table.seat_on_turn if len(own) > 1 else own[0]
    if command.seat_id is not None:
        loser = checks.find_own_seat(table, sender.guest.id, command.seat_id)
    return events.Resigned(winners=(int(table.seats[0] == loser),))


@handles(commands.Pause)
def pause(table: Table, sender: Sender, _: commands.Pause) -> Event | None:
    checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    return None if table.clock.paused else events.Paused("requested", sender.now, refill=False)


@handles(commands.Resume, limit=None)
def resume(table: Table, sender: Sender, _: commands.Resume) -> Event | None:
    checks.require_taking_part(table, sender.guest.id)
    checks.require_playing(table)
    return events.Resumed() if table.clock.paused else None
