"""Keeping each seat's `Part`: whose game it is, and what they did that bears on its result.

Seats change hands and lose their owners, also after the end. Parts do not, so no result is lost.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from .model import Part, Request, Seat, Table

# A stand-in may play this many of the turns of someone who has left, as while they answer the door.
TURNS_OF_GRACE = 2


def forfeited_for_good(part: Part) -> bool:
    return part.forfeit is not None or part.turns_away > TURNS_OF_GRACE


def at_stake(table: Table) -> list[int]:
    """The seats of the people who have begun this game, and can still win it."""
    playing = enumerate(table.parts if table.status == "playing" else ())
    return [
        seat
        for seat, part in playing
        if part.begun and (part.given_by is not None or not forfeited_for_good(part))
    ]


def members_at(table: Table, screen: int) -> list[int]:
    """The seats of a group's members who began the game at this seat's screen."""
    return [seat for seat, part in enumerate(table.parts) if part.member and part.backer == screen]


def with_their_members(table: Table, seats: Collection[int]) -> set[int]:
    """These seats, and those of the members at their screens who can still win."""
    members = (member for seat in seats for member in members_at(table, seat))
    return {*seats, *(seat for seat in members if not forfeited_for_good(table.parts[seat]))}


def owes_a_result(table: Table) -> bool:
    """Someone was removed, and nobody who is left has anything to gain by playing on."""
    seats = at_stake(table)
    return bool(seats) and all(table.parts[seat].removed for seat in seats)


def answerable_for(table: Table, seats: Iterable[int]) -> set[int]:
    """The people who speak from these seats. One who gave a seat away alone speaks from it too."""
    people = [_person_at(table, seat) for seat in seats if not table.parts[seat].removed]
    givers = (table.parts[seat].given_by for seat in people)
    behind = (s if g is None else _person_at(table, g) for s, g in zip(people, givers, strict=True))
    return {seat for seat in behind if table.parts[seat].guest}


def speakers(table: Table, guests: Sequence[str]) -> set[int]:
    return answerable_for(table, _seats_of(table, guests))


def unconfirmed_seat(table: Table, guest: str | None) -> int | None:
    """The guest's seat, if one player has given it to someone else without their yes."""
    given = (s for s, part in enumerate(table.parts) if part.given_by is not None)
    return next((seat for seat in given if table.parts[seat].guest == guest), None)


def start(table: Table) -> Table:
    def part_of(seat: Seat) -> Part:
        own = table.own_seat(seat.guest)
        if own is None:
            return Part(level=seat.bot)
        if seat == own:
            return Part(seat.guest, member=seat.member)
        return Part(backer=table.seats.index(own), member=seat.member)

    return table._replace(parts=tuple(map(part_of, table.seats)))


def after_act(table: Table, *, timeout: bool, ended: bool) -> tuple[Part, ...]:
    """`table` is as it was before the act."""
    game = table.game
    if not table.parts or game is None or game.phase != "play" or (seat := game.turn) is None:
        return table.parts
    part = table.parts[seat]
    if part.stand_in == "left" and part.round_away != game.round:
        part = part._replace(turns_away=part.turns_away + 1, round_away=game.round)
    if table.seats[seat].bot and not part.level and game.round not in part.rounds_stood_in:
        part = part._replace(rounds_stood_in=part.rounds_stood_in | {game.round})
    if part.member and not part.acted:
        part = part._replace(acted=not (timeout or table.seats[seat].bot))
    if part.guest and not part.begun:
        # Letting the clock or a stand-in end one's turns must not keep the game from counting.
        acted = part.acted or not (timeout or table.seats[seat].bot)
        part = part._replace(acted=acted, begun=acted and ended)
    return table.parts if part is table.parts[seat] else _with(table, seat, part).parts


def stood_in(table: Table, seat_ids: Sequence[int], sender: str | None) -> Table:
    for seat in _seats_in_play(table, seat_ids):
        senders = _seats_of(table, [sender] if sender else [])
        if seat in {*senders, *(_person_at(table, each) for each in senders)}:
            table = _blamed(table, seat, stand_in="left")
        else:
            table = _changed(table, seat, stand_in="replaced")
    return table


def back_in_person(table: Table, seat_id: int) -> Table:
    for seat in _seats_in_play(table, [seat_id]):
        table = _changed(table, seat, stand_in=None)
    return table


def removed(table: Table, seat_ids: Sequence[int], host: str | None) -> Table:
    """Without a host, they have deleted themselves."""
    own = table.own_seat(host) if table.status == "playing" else None
    remover = _person_at(table, table.seats.index(own)) if own else None
    for seat in _seats_in_play(table, seat_ids):
        if remover is None or remover == seat:
            table = _blamed(table, seat, forfeit="left")
        elif seat in with_their_members(table, at_stake(table)):
            table = _changed(table, seat, removed=True, stand_in=None)
            table = _blamed(table, remover, forfeit="removed_player")
    return table


def resigned(table: Table, winners: Sequence[int]) -> Table:
    loser = 1 - winners[0]
    return table if table.parts[loser].removed else _changed(table, loser, forfeit="resigned")


def abandoned(table: Table, guests: Sequence[str]) -> Table:
    theirs = _seats_of(table, guests)
    seats = sorted({*theirs, *(_person_at(table, seat) for seat in theirs)})
    return table.with_ending(abandoned_by=tuple(s for s in seats if _can_lose_it(table.parts[s])))


def handed_over(before: Table, table: Table, request: Request) -> Table:
    """The tables before and after the seats have changed hands."""
    if table.status != "playing":
        return table
    guest, agreed = request.guest, _seats_of(before, request.agreed)
    givers = answerable_for(before, agreed)
    for seat in _seats_of(table, [guest]):
        part, is_own = table.parts[seat], table.seats[seat] == table.own_seat(guest)
        if before.seats[seat].guest == guest and (part.begun or is_own):
            continue
        if is_own and guest == part.member:
            part = _on_their_own(part)
        elif part.begun:
            part = _taken_over(before, seat, guest, agreed)
        elif part.member and (part.acted or not is_own):
            part = part._replace(successor=guest if is_own else None)
        elif not is_own:
            part = Part(backer=table.seats.index(table.own_seat(guest) or table.seats[seat]))
        elif set(at_stake(before)) <= givers:
            part = Part(guest, forfeit=None if part.forfeit == "left" else part.forfeit)
        elif part.guest and seat in agreed:
            part = part._replace(successor=guest)
        else:
            # Nobody becomes a rival of people who have not all agreed to that.
            part = Part(successor=guest, backer=min(givers, default=None), level=part.level)
        table = _with(table, seat, part)
    return table


def _on_their_own(part: Part) -> Part:
    """A member has moved to their own device, and from now on speaks for themselves."""
    return part._replace(
        guest=part.member, member=None, backer=None, successor=None, begun=part.acted
    )


def _taken_over(table: Table, seat: int, guest: str, agreed: Sequence[int]) -> Part:
    part, givers = table.parts[seat], answerable_for(table, agreed)
    if guest == part.guest:
        return part._replace(successor=None)
    unasked = seat not in {*agreed, *givers} and seat in at_stake(table) and not part.removed
    if unasked and part.given_by is None and len(givers) < 2:
        part = part._replace(given_by=min(givers or agreed, default=None))
    return part._replace(successor=guest)


def vouched(table: Table, seat: int, *, agree: bool) -> Table:
    """After a no, nothing that was done at the seat is held against its owner."""
    part = table.parts[seat]
    assert part.given_by is not None
    if agree:
        return _changed(table, seat, given_by=None)
    table = _changed(table, part.given_by, forfeit="gave_seat")
    table = _with(table, seat, Part(part.guest, member=part.member, acted=True, begun=True))
    members = members_at(table, seat)
    for each in members:
        table = _with(table, each, Part(backer=seat, member=table.parts[each].member, acted=True))
    others = (each for each in table.ending.abandoned_by if each not in (seat, *members))
    return table.with_ending(abandoned_by=tuple(others))


def merged(table: Table, guest: str, into: str) -> Table:
    def one_person(part: Part) -> Part:
        part = part._replace(member=into) if part.member == guest else part
        began, went_on = (into if each == guest else each for each in (part.guest, part.successor))
        if went_on and went_on == part.member:
            return _on_their_own(part)
        if began and began == went_on:
            return part._replace(guest=began, successor=None, given_by=None)
        return part._replace(guest=began, successor=went_on)

    return table._replace(parts=tuple(map(one_person, table.parts)))


def _seats_in_play(table: Table, seat_ids: Sequence[int]) -> list[int]:
    seats = enumerate(table.seats if table.status == "playing" else ())
    return [index for index, seat in seats if seat.id in seat_ids]


def _person_at(table: Table, seat: int) -> int:
    backer = table.parts[seat].backer
    return seat if backer is None else backer


def _seats_of(table: Table, guests: Sequence[str]) -> tuple[int, ...]:
    return tuple(index for index, seat in enumerate(table.seats) if seat.guest in guests)


def _blamed(table: Table, seat: int, **changes: Any) -> Table:
    return _changed(table, seat, **changes) if _can_lose_it(table.parts[seat]) else table


def _can_lose_it(part: Part) -> bool:
    """Only a person's game can be given up, and not by others once they have been removed."""
    return bool(part.guest or part.member) and not part.removed


def _changed(table: Table, seat: int, **changes: Any) -> Table:
    return _with(table, seat, table.parts[seat]._replace(**changes))


def _with(table: Table, seat: int, part: Part) -> Table:
    return table._replace(parts=(*table.parts[:seat], part, *table.parts[seat + 1 :]))
