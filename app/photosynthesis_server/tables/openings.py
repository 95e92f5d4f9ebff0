"""The first events of each kind of table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..platform import Guest
from ..platform.text import fit_name
from . import even_out, wins
from .events import Closed, Created, Ending, Event, FirstSeat, Fixture, RematchOffered, Started
from .fitting import fitted
from .form import NEED_OF_LEVEL, Form, handicaps_for
from .model import STAND_IN, Seat, Table
from .options import SPECIES, Live, Options, Order, Rules, Untimed, free_species
from .refusals import TableRefusal
from .shown_names import FORMER, NO_NAME


def lobby(host: Guest, options: Options, group: str | None = None) -> list[Event]:
    seat = FirstSeat(host.name, free_species((), host.species), host.id)
    return [Created("lobby", fitted(options, ()), host.id, (seat,), arrivals=(1,), group=group)]


class Player(NamedTuple):
    person: Guest
    # The guest at whose screen they play: their own id, or their keeper's.
    owner: str


def held_lobby(
    players: Sequence[Player],
    asker: str | None,
    options: Options,
    group: str,
    fixture: Fixture | None = None,
) -> list[Event]:
    """A group's table that holds a seat for all but the asker, and starts with the last yes."""
    created = _seating(players, options, group, fixture)
    owners = [player.owner for player in players]
    held = tuple(number for number, owner in enumerate(owners, 1) if owner != asker)
    host = asker if asker in owners else created.host
    return [replace(created, host=host, held=held, starts_itself=True)]


def agreed_game(
    players: Sequence[Player],
    forms: Mapping[str, Form],
    options: Options,
    group: str,
    fixture: Fixture,
) -> list[Event]:
    """A slow game that starts at once, because its players have signed up for it."""
    created = _seating(players, options, group, fixture)
    if options.even_out:
        known = [forms.get(player.person.id, Form()) for player in players]
        handicaps = handicaps_for([form.need for form in known], options.rules.revolutions)
        terms = zip(created.seats, known, handicaps, strict=True)
        seats = (replace(seat, form=form, handicap=handicap) for seat, form, handicap in terms)
        created = replace(created, seats=tuple(seats))
    return [created, _started(len(created.seats))]


def _seating(
    players: Sequence[Player], options: Options, group: str, fixture: Fixture | None
) -> Created:
    """They play in this order."""
    dealt: dict[Guest, str] = {}
    # Wishes first, so that nobody without one is in their way.
    for person, _ in sorted(players, key=lambda player: player.person.species is None):
        dealt[person] = free_species(dealt.values(), person.species)
    seats = tuple(
        FirstSeat(each.name, dealt[each], owner, member=None if each.id == owner else each.id)
        for each, owner in players
    )
    # At a screen, the seat that was taken first is its owner's.
    by_arrival = sorted(seats, key=lambda seat: seat.member is not None)
    options = replace(options, seats=max(options.seats, len(seats)))
    return Created(
        "lobby",
        fitted(options, (player.owner for player in players)),
        players[0].owner,
        seats,
        arrivals=tuple(by_arrival.index(seat) + 1 for seat in seats),
        group=group,
        fixture=fixture,
    )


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
            bot = Seat(seat.id, NO_NAME, seat.species, bot=level, arrival=seat.arrival)
            if part.level:
                bot = bot._replace(wins=won, handicap=seat.handicap, by_host=seat.by_host)
            seats.append(bot)
    return seats


def imported(record: dict[str, Any], opener: str | None) -> list[Event]:
    """`record` is the `to_dict` of one that the engine has checked, as it is for `branch`."""
    seats = _seats_of_record(record)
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


def _seats_of_record(record: dict[str, Any]) -> tuple[FirstSeat, ...]:
    names, species = record["players"], record.get("species", ())
    drawable = len({*species} & {*SPECIES}) == len(names)
    handicaps = record.get("handicaps") or [0] * len(names)
    unnamed = record.get("unnamed") or [None] * len(names)
    seats = []
    for name, who, tree, handicap in zip(
        names, unnamed, species if drawable else SPECIES, handicaps, strict=False
    ):
        level = who if who in NEED_OF_LEVEL else None
        own_name = NO_NAME if level or who == FORMER else fit_name(name)
        seats.append(FirstSeat(own_name, tree, bot=level, handicap=handicap))
    return tuple(seats)


def practised(record: dict[str, Any], guest: Guest, seat: int, level: str) -> list[Event]:
    """A completed game that the guest's browser has played against its own bots."""
    seats = _against_bots(_seats_of_record(record), guest, seat, level)
    options = _untimed(len(seats), Rules(**record["rules"]), "random")
    return [Created("practice", options, guest.id, seats), _started(len(seats), record["actions"])]


def branch(
    table: Table, record: dict[str, Any], guest: Guest, seat: int, level: str
) -> list[Event]:
    """A game that goes on from the record, with the guest in one seat and bots in the others."""
    if record["result"]:
        raise TableRefusal("finished")
    seats = _against_bots(table.seats, guest, seat, level)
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


def _against_bots(
    seats: Sequence[Seat | FirstSeat], guest: Guest, seat: int, level: str
) -> tuple[FirstSeat, ...]:
    if seat >= len(seats):
        raise TableRefusal("unknown_seat")
    return tuple(
        FirstSeat(guest.name, original.species, guest=guest.id, handicap=original.handicap)
        if index == seat
        else FirstSeat(NO_NAME, original.species, bot=level, handicap=original.handicap)
        for index, original in enumerate(seats)
    )


def _first_seat(seat: Seat) -> FirstSeat:
    return FirstSeat(*(getattr(seat, name) for name in FirstSeat.__match_args__))


def _untimed(seats: int, rules: Rules, order: Order) -> Options:
    pace = Untimed("untimed")
    return Options(seats, rules, "private", order, spectators=True, hints=None, pace=pace)


def _started(seats: int, actions: Sequence[str] = ()) -> Started:
    return Started(tuple(range(1, seats + 1)), tuple(actions))
