"""The first events of each kind of table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..platform import Guest
from ..platform.text import fit_name
from . import even_out, wins
from .events import Closed, Created, Ending, Event, FirstSeat, RematchOffered, Started
from .fitting import fitted
from .model import STAND_IN, Seat, Table
from .options import SPECIES, Live, Options, Order, Rules, Untimed, free_species
from .refusals import TableRefusal


def bot_name(level: str) -> str:
    return f"{level.capitalize()} bot"


def lobby(host: Guest, options: Options, group: str | None = None) -> list[Event]:
    seat = FirstSeat(host.name, free_species((), host.species), host.id)
    return [Created("lobby", fitted(options, ()), host.id, (seat,), arrivals=(1,), group=group)]


def held_lobby(
    screens: Sequence[Sequence[Guest]], asker: str, options: Options, group: str
) -> list[Event]:
    """A group's table that holds a seat for each of these people, and starts with the last yes.

    The first at each screen owns all its seats, and says yes for them.
    """
    owners = {person: screen[0].id for screen in screens for person in screen}
    dealt: dict[Guest, str] = {}
    # Wishes first, so that nobody without one is in their way.
    for person in sorted(owners, key=lambda person: person.species is None):
        dealt[person] = free_species(dealt.values(), person.species)
    seats = tuple(
        FirstSeat(each.name, dealt[each], owner, member=None if each.id == owner else each.id)
        for each, owner in owners.items()
    )
    created = Created(
        "lobby",
        fitted(replace(options, seats=max(options.seats, len(seats))), owners.values()),
        asker if asker in owners.values() else screens[0][0].id,
        seats,
        arrivals=tuple(range(1, len(seats) + 1)),
        held=tuple(number for number, seat in enumerate(seats, 1) if seat.guest != asker),
        starts_itself=True,
        group=group,
    )
    return [created]


def rematch(table: Table, offerer: str | None, offer: RematchOffered) -> list[Event]:
    """A lobby that holds a seat for everyone who has not said no. Whoever offers it is its host."""
    declined = {seat.id for seat in table.seats if table.run.playing_again.get(seat.id) is False}
    first, *others = next_seats(table)
    kept = [seat for seat in (*others, first) if seat.id not in declined]
    # Seated, so that the lobby shows the order of play.
    options = fitted(replace(table.options, order="seated"), (seat.guest for seat in kept))
    if options.even_out:
        handicaps = zip(kept, even_out.evened(kept, options), strict=True)
        kept = [seat._replace(handicap=handicap) for seat, handicap in handicaps]
    by_arrival = sorted(kept, key=lambda seat: seat.arrival)
    people = {number: seat.guest for number, seat in enumerate(kept, 1) if seat.guest}
    unknown = table.options.even_out and any(seat.guest and not seat.form for seat in kept)
    created = Created(
        "rematch",
        options,
        offerer,
        tuple(map(_first_seat, kept)),
        games_before=table.run.games_before + 1,
        removed=tuple(sorted(table.guests.removed)),
        muted=tuple(sorted(table.guests.muted)),
        spectators_muted=table.guests.spectators_muted,
        arrivals=tuple(by_arrival.index(seat) + 1 for seat in kept),
        held=tuple(number for number, guest in people.items() if guest != offerer),
        starts_itself=not (offer.change or declined or unknown),
        group=None if offer.ungrouped else table.group,
        offered_group=table.offered_group,
        sat_out=wins.sitting_out(table, (seat for seat in table.seats if seat.id in declined)),
    )
    if created.held or not created.starts_itself:
        return [created]
    waiting = people if isinstance(table.options.pace, Live) else ()
    return [created, replace(_started(len(kept)), absent=tuple(waiting))]


def next_seats(table: Table) -> list[Seat]:
    """A finished game's seats, as a rematch has them before it is evened out again."""
    seats = []
    for place, seat in enumerate(even_out.seats_after(table)):
        part, won = table.parts[place], wins.wins_with_this_game(table, table.seats[place])
        if seat.guest:
            same = seat._replace(
                bot=None, replaced=False, wins=won, member=seat.member and part.member
            )
            # Whoever took the seat over may be someone else.
            other = same._replace(member=None, form=None, by_host=False)
            seats.append(other if part.successor else same)
        else:
            # A bot gets the seat of someone who was removed, but not their wins or their handicap.
            level = seat.bot or STAND_IN
            bot = Seat(seat.id, bot_name(level), seat.species, bot=level, arrival=seat.arrival)
            if part.level:
                bot = bot._replace(wins=won, handicap=seat.handicap, by_host=seat.by_host)
            seats.append(bot)
    return seats


def imported(record: dict[str, Any], opener: str | None) -> list[Event]:
    """`record` is the `to_dict` of one that the engine has checked, as it is for `branch`."""
    names, species = record["players"], record.get("species", ())
    drawable = len({*species} & {*SPECIES}) == len(names)
    handicaps = record.get("handicaps") or [0] * len(names)
    seats = tuple(
        FirstSeat(fit_name(name), tree, handicap=handicap)
        for name, tree, handicap in zip(
            names, species if drawable else SPECIES, handicaps, strict=False
        )
    )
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
        FirstSeat(guest.name, original.species, guest=guest.id, handicap=original.handicap)
        if index == seat
        else FirstSeat(bot_name(level), original.species, bot=level, handicap=original.handicap)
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


def _first_seat(seat: Seat) -> FirstSeat:
    return FirstSeat(*(getattr(seat, name) for name in FirstSeat.__match_args__))


def _untimed(seats: int, rules: Rules, order: Order) -> Options:
    pace = Untimed("untimed")
    return Options(seats, rules, "private", order, spectators=True, hints=None, pace=pace)


def _started(seats: int, actions: Sequence[str] = ()) -> Started:
    return Started(tuple(range(1, seats + 1)), tuple(actions))
