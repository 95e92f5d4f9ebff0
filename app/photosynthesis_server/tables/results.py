"""How a finished game ended for each person. Every screen, list and post reads these rows.

Nothing that one player does alone may make their own result better, or another's worse, than
playing on would. `docs/results.md` gives the rules in words.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .form import NEED_OF_LEVEL
from .model import Forfeit, Part, Table
from .parts import TURNS_OF_GRACE, answerable_for, forfeited_for_good, with_their_members

NotCounted = Literal["record", "branch", "practice", "abandoned", "not_begun", "seat_given"]


class Result(NamedTuple):
    seat: int
    # None for a bot, and for someone at another's screen who is no member of the table's group.
    guest: str | None
    # From 1, among all seats. Equal results share a place. None if the game has no winner.
    place: int | None
    won: bool
    # None unless the game was played to its end.
    score: int | None
    # Whether the score goes into their mean and their best: they made every move themselves.
    own_score: bool
    # Why the seat is placed behind the others, whatever it scored.
    forfeit: Forfeit | None
    counts: bool
    why_not: NotCounted | None
    # They finished a seat that someone else began. Standings count only the one who began it.
    took_over: bool = False
    # The level of the bots, when one person played against bots of one level.
    against: str | None = None
    handicap: int = 0
    revolutions: int = 3
    # Whether the score shows the player's strength. A stand-in's turn or two does not change that.
    telling: bool = False
    # What the table took the seat to need, if it knew.
    need: float | None = None
    # The table's group leaves it out of its standings and its season.
    friendly: bool = False


def results_of(table: Table) -> list[Result]:
    """One for each seat, in order, and then one for each person who took a seat over."""
    if table.ending.result is None or table.game is None:
        return []
    forfeits, places = _ranking(table)
    completed, against = table.ending.result.reason == "completed", _bots_against_one(table.parts)
    rows = []
    for seat, (part, place, forfeit) in enumerate(zip(table.parts, places, forfeits, strict=True)):
        why_not = _why_not(table, seat, places, forfeit)
        rows.append(
            Result(
                seat,
                part.member or part.guest,
                place,
                won=place == 1,
                score=table.game.players[seat].score if completed else None,
                own_score=completed and not forfeit and seat not in table.moves.bot_played,
                forfeit=forfeit,
                counts=why_not is None,
                why_not=why_not,
                against=against,
                handicap=table.game.handicaps[seat],
                revolutions=table.game.rules.revolutions,
                telling=completed and not forfeit and len(part.rounds_stood_in) <= TURNS_OF_GRACE,
                need=_need(table, seat),
                friendly=table.friendly,
            )
        )
    successors = [
        row._replace(guest=part.successor, took_over=True)
        for row, part in zip(rows, table.parts, strict=True)
        if part.successor
    ]
    return _one_a_person([*rows, *successors])


def winners_of(table: Table) -> list[int]:
    return [row.seat for row in results_of(table) if row.won and not row.took_over]


def scores_of(rows: Sequence[Result]) -> list[int] | None:
    """By seat, of a game that was played to its end."""
    return [row.score for row in rows if row.score is not None and not row.took_over] or None


def _ranking(table: Table) -> tuple[list[Forfeit | None], list[int | None]]:
    assert table.ending.result
    assert table.game
    ahead, completed = set(table.ending.result.winners), table.ending.result.reason == "completed"
    last_round = table.game.round if completed else None
    forfeits = [part.forfeit or _left(part, last_round) for part in table.parts]
    if table.ending.result.reason == "abandoned":
        if overruled := _overruled(table):
            for seat in table.ending.abandoned_by:
                forfeits[seat] = forfeits[seat] or "abandoned"
        removed = {seat for seat, part in enumerate(table.parts) if part.removed}
        ahead = with_their_members(table, overruled) | removed or _last_one_playing(table)
        if not ahead:
            return [None] * len(forfeits), [None] * len(forfeits)
    merits = [
        (
            forfeit != "resigned",
            forfeit is None,
            seat in ahead,
            player.score if completed else 0,
        )
        for seat, (forfeit, player) in enumerate(zip(forfeits, table.game.players, strict=True))
    ]
    return forfeits, [1 + sum(other > merit for other in merits) for merit in merits]


def _left(part: Part, last_round: int | None) -> Forfeit | None:
    finished_by_a_bot = part.stand_in == "left" and part.round_away == last_round
    return "left" if finished_by_a_bot or forfeited_for_good(part) else None


def _overruled(table: Table) -> set[int]:
    """Those whose game one player has abandoned over their heads. They win it.

    Two people may agree to stop without a friend who has gone quiet.
    """
    if len(answerable_for(table, table.ending.abandoned_by)) > 1:
        return set()
    return {
        seat
        for seat, part in enumerate(table.parts)
        if part.begun and not (part.removed or forfeited_for_good(part))
    } - set(table.ending.abandoned_by)


def _last_one_playing(table: Table) -> set[int]:
    """Nobody has to play a game out against the stand-ins of those who have given it up."""
    staying = {seat for seat, part in enumerate(table.parts) if not forfeited_for_good(part)}
    return staying if len(staying) == 1 and staying == set(table.ending.abandoned_by) else set()


def _why_not(
    table: Table, seat: int, places: list[int | None], forfeit: Forfeit | None
) -> NotCounted | None:
    if table.origin != "lobby" and table.origin != "rematch":
        return table.origin
    assert table.ending.result
    if table.ending.result.reason == "abandoned" and places[seat] != 1 and not forfeit:
        return "abandoned"
    people, own = [part for part in table.parts if part.guest], table.parts[seat]
    # Someone who never came does not undo the game of two others who played it.
    too_few = sum(part.begun for part in people) < min(2, len(people))
    if too_few or (own.guest and not own.begun) or (own.member and not own.acted):
        return "not_begun"
    for given, part in enumerate(table.parts):
        giver = part.given_by
        # It may have been the giver's own browser that lost the game for that seat.
        if giver is not None and seat in (given, giver) and places[given] != 1:
            return "seat_given" if (places[giver] or 0) < (places[given] or 0) else None
    screen = own.backer if own.member else None
    given_away = screen is not None and table.parts[screen].given_by is not None
    return "seat_given" if given_away and places[seat] != 1 else None


def _need(table: Table, seat: int) -> float | None:
    part, form = table.parts[seat], table.seats[seat].form
    if part.level and not part.successor:
        return NEED_OF_LEVEL[part.level]
    return form.need if form else None


def _bots_against_one(parts: tuple[Part, ...]) -> str | None:
    levels = [part.level for part in parts if part.level and not part.successor]
    return levels[0] if len(levels) == len(parts) - 1 and len(set(levels)) == 1 else None


def _one_a_person(rows: list[Result]) -> list[Result]:
    """Someone with several, as after a merge, keeps the worst. They cannot choose it."""
    worst_last = sorted(rows, key=lambda row: (not row.took_over, row.counts, row.place or 0))
    kept = {row.guest: row for row in worst_last}
    return [
        row if row == kept[row.guest] else row._replace(guest=None)
        for row in rows
        if row == kept[row.guest] or not row.took_over
    ]
