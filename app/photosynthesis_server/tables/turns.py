"""How acts, and taking them back, move a table's game along."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate
from typing import Any

import photosynthesis as ps

from . import clocks, parts, requests
from .model import Moves, Table
from .refusals import TableRefusal


def act(table: Table, texts: Sequence[str], at: int, *, timeout: bool = False) -> Table:
    """Play actions as one step. Raises the engine's errors."""
    before, seat = table.game, table.turn
    assert before is not None
    assert seat is not None
    game, ended = before, False
    actions = [ps.Action.parse(text) for text in texts]
    entry: dict[str, Any] = {"seat": seat, "round": before.round, "actions": [*map(str, actions)]}
    for action in actions:
        if ended:
            raise TableRefusal("beyond_turn")
        previous, game = game, game.play(action)
        ended = action.ends_turn
        if action.verb == "collect" and (token := previous.token(action.spaces[0])):
            entry.setdefault("tokens", []).append(token)
    if game.dawned_since(before):
        entry["light"] = list(game.income())
        if any(extra := previous.extra_light()):
            entry["extra"] = list(extra)
        if any(spilled := previous.spill()):
            entry["spilled"] = list(spilled)
    if timeout:
        entry["timeout"] = True

    moves, clock = table.moves, table.clock
    this_turn = (*moves.this_turn, before)
    by_new_bot = table.seats[seat].bot and seat not in moves.bot_played
    timed_out = clock.timed_out | {seat} if timeout else clock.timed_out - {seat}
    if ended:
        clock = clock._replace(remaining=clocks.after_turn(table, at), since=at, nudged=())
    moved = table._replace(
        game=game,
        parts=parts.after_act(table, timeout=timeout, ended=ended),
        moves=Moves(
            step=moves.step + 1,
            log=(*moves.log, entry),
            versions=(*moves.versions, table.version),
            this_turn=() if ended else this_turn,
            ended_turn=this_turn if ended and not timeout else (),
            undos=0 if ended else moves.undos,
            bot_played=(*moves.bot_played, seat) if by_new_bot else moves.bot_played,
        ),
        clock=clock._replace(active_at=at, timed_out=timed_out),
    )
    if table.requests.open:
        moved = requests.lapse(moved, "takeback")
    if ended and table.requests.refused:
        moved = moved.with_requests(refused=())
    return finish(moved, "completed", game.winners, at) if game.phase == "over" else moved


def play_plan(table: Table, texts: Sequence[str], at: int) -> Table:
    """Its player cannot take it back, as that would give them a second turn's time."""
    table = act(table, texts, at)
    *earlier, entry = table.moves.log
    return table.with_moves(log=(*earlier, {**entry, "planned": True}), ended_turn=())


def undo(table: Table, at: int) -> Table:
    return _back_to(table, table.moves.this_turn, at).with_moves(undos=table.moves.undos + 1)


def take_back(table: Table, at: int) -> Table:
    """Reopen the turn that just ended, without the act that ended it."""
    remaining = clocks.after_takeback(table, table.moves.log[-1]["seat"])
    reopened = _back_to(table, table.moves.ended_turn, at).with_moves(ended_turn=())
    return reopened.with_clock(remaining=remaining, since=at)


def last_ended_turn(table: Table, places: Container[int]) -> int | None:
    """Where in the game's log one of these seats last ended a turn."""
    for index in reversed(range(len(table.moves.log))):
        entry = table.moves.log[index]
        if entry["seat"] in places and ps.Action.parse(entry["actions"][-1]).ends_turn:
            return index
    return None


def rewind(table: Table, acts: int, at: int) -> Table:
    """Reopen an earlier turn, as `take_back` does the latest."""
    game = table.opening()
    this_turn: tuple[ps.State, ...] = ()
    for entry in table.moves.log[:acts]:
        this_turn = (*this_turn, game)
        for action in map(ps.Action.parse, entry["actions"]):
            game, this_turn = game.play(action), () if action.ends_turn else this_turn
    seat = table.moves.log[acts]["seat"]
    table = _with_first(table, acts).with_moves(this_turn=this_turn, ended_turn=())
    return table._replace(game=game).with_clock(
        remaining=clocks.after_takeback(table, seat),
        since=at,
        active_at=at,
        timed_out=table.clock.timed_out - {seat},
    )


def plies_at(table: Table, versions: Sequence[int]) -> dict[int, int]:
    """For each version, how many actions had been played by then, less those taken back since."""
    plies = [0, *accumulate(len(entry["actions"]) for entry in table.moves.log)]
    return {version: plies[bisect_right(table.moves.versions, version)] for version in versions}


def finish(table: Table, reason: str, winners: Sequence[int], at: int) -> Table:
    replaced = tuple(index for index, seat in enumerate(table.seats) if seat.replaced)
    table = requests.lapse(table, "takeback", "abandon", "pace", "hints")
    table = clocks.stop(table, at).with_clock(paused=None, pause_cause=None, absent=frozenset())
    table = table.with_ending(result=ps.Result(reason, tuple(winners), replaced), at=at)
    return table.with_moves(this_turn=(), ended_turn=())._replace(status="finished")


def _back_to(table: Table, earlier: tuple[ps.State, ...], at: int) -> Table:
    table = _with_first(table, len(table.moves.log) - 1).with_moves(this_turn=earlier[:-1])
    return table.with_clock(active_at=at)._replace(game=earlier[-1])


def _with_first(table: Table, acts: int) -> Table:
    moves = table.moves
    return table.with_moves(
        step=moves.step + 1, log=moves.log[:acts], versions=moves.versions[:acts]
    )
