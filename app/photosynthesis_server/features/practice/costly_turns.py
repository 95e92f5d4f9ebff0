"""The turning points of a player's reviewed games, until they have found better turns."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from ...platform.storage import Database, tables
from ...rooms import Rooms
from ...rooms.schema import results
from ...tables import Table, record_of
from ..coach.reviews import Reviews
from ..coach.schema import reviews
from .refusals import PracticeRefusal
from .schema import found_turns

GAMES_LOOKED_AT = 50
GAMES_AT_ONCE = 5
# A review shows so many of a seat's turning points: the first for which the page has a reason.
_CARDS = 3


@dataclass
class CostlyTurns:
    _database: Database
    _rooms: Rooms
    _reviews: Reviews

    async def of(self, guest_id: str) -> list[dict[str, Any]]:
        """By game, the newest first."""
        reviewed = (
            select(tables.c.id, tables.c.finished_at, results.c.seat)
            .select_from(tables.join(results).join(reviews))
            .where(results.c.guest == guest_id, ~results.c.took_over, reviews.c.review.is_not(None))
            .order_by(tables.c.finished_at.desc(), tables.c.id)
            .limit(GAMES_LOOKED_AT)
        )
        found = defaultdict(list)
        own = select(found_turns).where(found_turns.c.guest_id == guest_id)
        for row in await self._database.fetch(own):
            found[row.table_id].append(row.ply)
        games: list[dict[str, Any]] = []
        for table_id, finished_at, seat in await self._database.fetch(reviewed):
            plies = found[table_id]
            if len(plies) < _CARDS and len(games) < GAMES_AT_ONCE:
                game = await self._game(table_id, seat)
                if len(plies) < len(game["turns"]):
                    games.append({**game, "finished_at": finished_at, "found": sorted(plies)})
        return games

    async def mark_found(self, guest_id: str, table_id: str, ply: int) -> None:
        theirs = select(results.c.seat).where(
            results.c.guest == guest_id, results.c.table_id == table_id
        )
        seats = [row.seat for row in await self._database.fetch(theirs)]
        turns = await self._turning_points(table_id) if seats else []
        if not any(turn["seat"] in seats and turn["ply"] == ply for turn in turns):
            raise PracticeRefusal("unknown_costly_turn")
        row = {"guest_id": guest_id, "table_id": table_id, "ply": ply}
        await self._database.write(self._database.insert(found_turns).on_conflict_do_nothing(), row)

    async def _turning_points(self, table_id: str) -> list[dict[str, Any]]:
        review = (await self._reviews.status(table_id))["review"]
        return [*review["turning_points"]] if review else []

    async def _game(self, table_id: str, seat: int) -> dict[str, Any]:
        async with self._rooms.visit(table_id) as room:
            table = room.table
        record, turns = record_of(table), await self._turning_points(table_id)
        return {
            "table": table_id,
            "start": table.opening().to_dict(),
            "species": record.species,
            "actions": [*map(str, record.actions)],
            "turns": [
                turn
                for turn in turns
                if turn["seat"] == seat and _played_in_person(table, seat, turn["round"])
            ],
        }


def _played_in_person(table: Table, seat: int, round_number: int) -> bool:
    entries = (e for e in table.moves.log if (e["seat"], e["round"]) == (seat, round_number))
    timed_out = any(entry.get("timeout") for entry in entries)
    part = table.parts[seat]
    return not (timed_out or part.successor or round_number in part.rounds_stood_in)
