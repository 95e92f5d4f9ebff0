"""The first events of each kind of table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..platform import Guest
from ..platform.text import fit_name
from . import wins
from .events import Closed, Created, Ending, Event, FirstSeat, RematchOffered, Started
from .model import STAND_IN, Seat, Table
from .options import SPECIES, Live, Options, Order, Rules, Untimed
from .refusals import TableRefusal


def bot_name(level: str) -> str:
    return f"{level.capitalize()} bot"


def lobby(host: Guest, options: Options, group: str | None = None) -> list[Event]:
    seat = FirstSeat(host.name, SPECIES[0], host.id)
    return [Created("lobby", options, host.id, (seat,), group=group)]


def held_lobby(people: Sequence[Guest], asker: str, options: Options, group: str) -> list[Event]:
    """A group's table that holds a seat for each of these people, and starts with the last yes."""
    ids = [person.id for person in people]
    seats = tuple(FirstSeat(person.name, SPECIES[n], person.id) for n, person in enumerate(people))
    created = Created(
        "lobby",
        replace(options, seats=max(options.seats, len(seats))),
        asker if asker in ids else ids[0],
        seats,
        held=tuple(number for number, guest in enumerate(ids, 1) if guest != asker),
        starts_itself=True,
        group=group,
    )
    return [created]


def rematch(table: Table, offerer: str | None, offer: RematchOffered) -> list[Event]:
    """A lobby that holds a seat for everyone who has not said no. Whoever offers it is its host."""
    next_player_first = [*table.seats[1:], table.seats[0]]
    kept = [seat for seat in next_player_first if table.run.playing_again.get(seat.id, True)]
    by_arrival = sorted(kept, key=lambda seat: seat.arrival)
    people = {number: seat.guest for number, seat in enumerate(kept, 1) if seat.guest}
    created = Created(
        "rematch",
        # So that the lobby shows the order of play.
        replace(table.options, order="seated"),
        offerer,
        tuple(_carried_over(table, seat) for seat in kept),
        games_before=table.run.games_before + 1,
        removed=tuple(sorted(table.guests.removed)),
        muted=tuple(sorted(table.guests.muted)),
        spectators_muted=table.guests.spectators_muted,
        arrivals=tuple(by_arrival.index(seat) + 1 for seat in kept),
        held=tuple(number for number, guest in people.items() if guest != offerer),
        starts_itself=not offer.change and len(kept) == len(table.seats),
        group=None if offer.ungrouped else table.group,
        offered_group=table.offered_group,
        sat_out=wins.sitting_out(table, (seat for seat in table.seats if seat not in kept)),
    )
    if created.held or not created.starts_itself:
        return [created]
    waiting = people if isinstance(table.options.pace, Live) else ()
    return [created, replace(_started(len(kept)), absent=tuple(waiting))]


def imported(record: dict[str, Any], opener: str | None) -> list[Event]:
    """`record` is the `to_dict` of one that the engine has checked, as it is for `branch`."""
    names, species = record["players"], record.get("species", ())
    drawable = len({*species} & {*SPECIES}) == len(names)
    seats = tuple(map(FirstSeat, map(fit_name, names), species if drawable else SPECIES))
    options = _untimed(len(seats), Rules(**record["rules"]), "random")
    result = record["result"]
    ending = result and Ending(
        result["reason"], tuple(result["winners"]), tuple(result.get("replaced", ()))
    )
    return [
        Created("record", options, None, seats, opened_by=opener),
        _started(len(seats), record["actions"]),
        Closed(ending),
    ]


def branch(
    table: Table, record: dict[str, Any], guest: Guest, seat: int, level: str
) -> list[Event]:
    """A game that goes on from the record, with the guest in one seat and bots in the others."""
    if record["result"]:
        raise TableRefusal("finished")
    seats = tuple(
        FirstSeat(guest.name, original.species, guest=guest.id)
        if index == seat
        else FirstSeat(bot_name(level), original.species, bot=level)
        for index, original in enumerate(table.seats)
    )
    # It shows the moves of the table that it comes from, so it lets onlookers do no more than that.
    options = replace(
        _untimed(len(seats), table.options.rules, "seated"),
        spectators=table.options.spectators,
        chances=table.options.chances,
    )
    created = Created(
        "branch", options, guest.id, seats, spectators_muted=table.guests.spectators_muted
    )
    return [created, _started(len(seats), record["actions"])]


def _carried_over(table: Table, seat: Seat) -> FirstSeat:
    won = wins.wins_with_this_game(table, seat)
    if seat.guest:
        return FirstSeat(seat.name, seat.species, guest=seat.guest, wins=won)
    # A bot gets the seat of someone who was removed, but not their wins.
    level, was_a_bot = seat.bot or STAND_IN, table.parts[table.seats.index(seat)].level
    return FirstSeat(bot_name(level), seat.species, bot=level, wins=won if was_a_bot else 0)


def _untimed(seats: int, rules: Rules, order: Order) -> Options:
    pace = Untimed("untimed")
    return Options(seats, rules, "private", order, spectators=True, hints=None, pace=pace)


def _started(seats: int, actions: Sequence[str] = ()) -> Started:
    return Started(tuple(range(1, seats + 1)), tuple(actions))
