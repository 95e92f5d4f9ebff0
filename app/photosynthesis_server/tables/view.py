"""A table as others see it: its view, its entry in lists, and its record."""

from operator import attrgetter
from typing import Any

import photosynthesis as ps

from ..platform.patches import Op, diff
from . import checks, clocks, consequences, even_out, parts
from .form import Form
from .model import Rejection, Request, Seat, Table
from .openings import next_seats
from .options import NO_HELP, fields_of, shown_pace
from .refusals import TableRefusal
from .results import results_of, winners_of
from .shown_names import named, named_seat

# `_setting` sees a table without these, so nothing in it can depend on a move.
_NO_PLAY: dict[str, Any] = dict.fromkeys(
    ("version", "updated_at", "plain_move", "game", "moves", "clock")
)
_BESIDE_PLAY = attrgetter(*(name for name in Table._fields if name not in _NO_PLAY))


def view_of(table: Table) -> dict[str, Any]:
    game = table.game and table.game.to_dict()
    played = {
        "game": game,
        "legal": _legal(table),
        "log": table.moves.log,
        "step": table.moves.step,
    }
    return {**_setting(table), **played, **_play(table)}


def patch_for(before: Table, after: Table) -> list[Op]:
    """From one view to the next. Most events leave the setting alone, and then it is not made."""
    if not (before.game and after.game):
        return diff(view_of(before), view_of(after))
    old, new = _play(before), _play(after)
    ops = [] if old == new else diff(old, new)
    if _BESIDE_PLAY(before) != _BESIDE_PLAY(after):
        ops += diff(_setting(before), _setting(after))
    if before.moves is not after.moves or before.status != after.status:
        ops += before.game.patch_to(after.game, "/game")
        ops.append({"op": "add", "path": "/legal", "value": _legal(after)})
        ops.append({"op": "add", "path": "/step", "value": after.moves.step})
    # An event adds one entry to the log, or takes some off its end.
    had, log = len(before.moves.log), after.moves.log
    if len(log) > had:
        return [*ops, {"op": "add", "path": "/log/-", "value": log[-1]}]
    return ops + [{"op": "remove", "path": f"/log/{n}"} for n in reversed(range(len(log), had))]


def summary_of(table: Table) -> dict[str, Any]:
    return with_shown_names(stored_summary_of(table))


def with_shown_names(lobby: dict[str, Any]) -> dict[str, Any]:
    return {**lobby, "seats": [*map(named_seat, lobby["seats"])]}


def stored_summary_of(table: Table) -> dict[str, Any]:
    return {
        **_lobby(table),
        "result": _result(table),
        "paused": table.clock.paused,
        "round": table.game and table.game.round,
        "turn": table.turn,
        "started": table.started_at,
        "deadline": clocks.deadline(table),
    }


def record_of(table: Table) -> ps.Record:
    if table.game is None:
        raise TableRefusal("not_started")
    seats = [named_seat(seat._asdict()) for seat in table.seats]
    return ps.Record(
        players=tuple(seat["name"] for seat in seats),
        unnamed=tuple(seat["unnamed"] for seat in seats),
        species=tuple(seat.species for seat in table.seats),
        rules=table.game.rules,
        handicaps=table.game.handicaps,
        actions=tuple(
            ps.Action.parse(text) for entry in table.moves.log for text in entry["actions"]
        ),
        result=table.ending.result,
    )


def _legal(table: Table) -> list[str]:
    game = table.game
    return [*map(str, game.legal_actions())] if game and table.status == "playing" else []


def _setting(table: Table) -> dict[str, Any]:
    table = table._replace(**_NO_PLAY)
    guests, run = table.guests, table.run
    return {
        **with_shown_names(_lobby(table)),
        "muted": {"guests": sorted(guests.muted), "spectators": guests.spectators_muted},
        "rematch": run.rematch,
        "rematch_offer": {
            "by": run.offered_by,
            "yes": _answered(table, agree=True),
            "no": _answered(table, agree=False),
        },
        "starts_itself": table.starts_itself,
        "open_to_watchers": checks.is_open_to_watchers(table),
        "games_before": run.games_before,
        "sat_out": [{**named(each.name), "wins": each.wins} for each in run.sat_out],
        "unconfirmed": [
            {"seat": seat, "guest": part.guest, "by": part.given_by}
            for seat, part in enumerate(table.parts)
            if part.given_by is not None
        ],
        "at_stake": parts.at_stake(table),
        "settled": [each._asdict() for each in table.requests.settled],
        # Not the group's id: spectators see the view, and only members see a group.
        "group_status": "belongs" if table.group else table.offered_group and "offered",
    }


def _play(table: Table) -> dict[str, Any]:
    """What reads the game, the moves or the clock."""
    moves, clock, requests = table.moves, table.clock, table.requests
    return {
        "bot_played": moves.bot_played,
        "clock": clock.remaining
        and {"remaining": clock.remaining, "deadline": clocks.deadline(table)},
        "time_given": clock.last_gift and clock.last_gift._asdict(),
        "away": _away(table) if clock.rests else (),
        "nudged": clock.nudged,
        "next_handicaps": _next_handicaps(table),
        "paused": clock.paused,
        "pause_cause": clock.pause_cause,
        "absent": sorted(clock.absent),
        "requests": requests.open and [_request(table, request) for request in requests.open],
        "refused": requests.refused
        and [_refused(table, no) for no in requests.refused if no.request.kind != "seat"],
        "result": _result(table),
        "results": [row._asdict() for row in results_of(table)] if table.ending.result else (),
    }


def _away(table: Table) -> list[dict[str, int]]:
    return [
        {"seat_id": seat_id, "begins": begins, "ends": ends}
        for seat_id, rest in sorted(table.clock.rests.items())
        for begins, ends in rest.away[-1:]
    ]


def _result(table: Table) -> dict[str, Any] | None:
    result = table.ending.result
    return {**result.to_dict(), "winners": winners_of(table)} if result else None


def _next_handicaps(table: Table) -> list[int] | None:
    if not (table.ending.result and table.options.even_out):
        return None
    seats = next_seats(table)
    known = all(seat.form or seat.bot for seat in seats)
    return even_out.evened(seats, table.options) if known else None


def _answered(table: Table, *, agree: bool) -> list[int]:
    seats = (seat for seat in table.seats if seat.guest)
    return sorted(seat.id for seat in seats if table.run.playing_again.get(seat.id) == agree)


def _request(table: Table, request: Request) -> dict[str, Any]:
    return {
        **{name: value for name, value in request._asdict().items() if name != "owner_here"},
        **named(request.name),
        "host": consequences.gives_role(table, request),
        "pace": request.pace and shown_pace(request.pace),
        "voters": consequences.voters(table, request),
    }


def _refused(table: Table, no: Rejection) -> dict[str, Any]:
    seat = consequences.next_person(table) if no.request.kind == "takeback" else None
    if seat is None or seat.guest != no.voter:
        seat = table.own_seat(no.voter)
    return {"kind": no.request.kind, "by": seat and seat.id}


def _seat(table: Table, seat: Seat) -> dict[str, Any]:
    shown = {**seat._asdict(), "own": seat == table.own_seat(seat.guest)}
    shown["help"] = None if seat.help == NO_HELP else fields_of(seat.help)
    shown["basis"] = _basis(table, seat) if table.options.even_out else None
    del shown["arrival"], shown["form"], shown["by_host"]
    return shown


def _basis(table: Table, seat: Seat) -> dict[str, Any] | None:
    """Why a seat has its handicap."""
    if (proposed := even_out.proposals(table.seats, table.options).get(seat.id)) is None:
        return None
    form = seat.form or Form()
    known = {"games": form.games, "experience": form.experience}
    return {**known, "proposed": proposed, "by_host": seat.by_host}


def _lobby(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "origin": table.origin,
        "status": table.status,
        "host": table.host,
        "options": {**table.options.to_dict(), "hints": table.hints, "friendly": table.friendly},
        "fixture": table.fixture and fields_of(table.fixture),
        "ruling": table.ruling
        and {"by": table.ruling.by, "at": table.ruled_at, "added": bool(table.ruling.group)},
        "seats": [_seat(table, seat) for seat in table.seats],
    }
