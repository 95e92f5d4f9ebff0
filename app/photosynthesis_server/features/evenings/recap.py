"""An evening's tables side by side, and who did best at them."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from ...platform.config.languages import list_of, number_of
from ...platform.secret_codes import read_table_id
from ...platform.storage import Database
from ...rooms.listing import forest
from ..groups import membership
from ..groups.bulletins import Notice, Wording
from ..seasons.reading import scored
from .gatherings import tables_of
from .refusals import EveningRefusal
from .schema import evenings

_IN_A_POST = 3


@dataclass
class Recaps:
    _database: Database

    async def read(self, evening_id: str, guest_id: str | None) -> dict[str, Any]:
        """Outsiders get the tables that take spectators, and nothing of the group."""
        this = select(evenings).where(evenings.c.id == (read_table_id(evening_id) or ""))
        async with self._database.connection() as connection:
            if not (evening := (await connection.execute(this)).first()):
                raise EveningRefusal("unknown_evening")
            group = await membership.find_group(connection, evening.group_id, guest_id or "")
            rows = await tables_of(connection, evening)
            games = zip(rows, await scored(connection, rows, walkovers=False), strict=True)
        is_member = group is not None and group.admin is not None
        shown = [
            {**table, "points": points, "forest": forest(row) if _open(table) else None}
            for row, (table, _, points) in games
            if is_member or _open(table)
        ]
        return {
            "id": evening.id,
            "group": {"id": group.id, "name": group.name} if group and is_member else None,
            "began": evening.began_at,
            "ended": evening.ended_at,
            "tables": shown,
            "ranking": _ranking(shown),
        }

    async def word(self, group_id: str, about: dict[str, Any], words: Wording) -> Notice | None:
        async with self._database.connection() as connection:
            members = await membership.members_of(connection, group_id)
        # As any member sees it, since the channel is told of every table's result.
        recap = await self.read(about["id"], members[0].guest if members else None)
        if not (ranking := recap["ranking"]):
            return None
        ahead = [
            f"{words.text(each['name'])} ({number_of(words.language, each['points'])})"
            for each in ranking[:_IN_A_POST]
        ]
        games = sum(bool(table["points"]) for table in recap["tables"])
        text = words.say("news.evening_recap", count=games, ranking=list_of(words.language, ahead))
        best = max(ranking, key=lambda each: each["best_score"] or 0)
        if best["best_score"]:
            name = words.text(best["name"])
            text += " " + words.say("news.evening_best", name=name, score=best["best_score"])
        return Notice(text, f"/evening/{about['id']}")


def _open(table: dict[str, Any]) -> bool:
    return bool(table["options"]["spectators"])


def _ranking(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """By the points that a season gives, for friendly games too."""
    people: dict[str, dict[str, Any]] = {}
    for table in tables:
        for row in table["results"]:
            if (points := table["points"].get(row["guest"])) is None:
                continue
            seat = table["seats"][row["seat"]]
            blank = {"guest": row["guest"], "points": 0, "games": 0, "wins": 0, "best_score": None}
            line = people.setdefault(row["guest"], blank)
            line |= {"name": seat["name"], "species": seat["species"]}
            line["points"] += points
            line["games"] += 1
            line["wins"] += row["won"]
            if row["own_score"]:
                line["best_score"] = max(row["score"], line["best_score"] or 0)
    return sorted(
        people.values(), key=lambda e: (-e["points"], -e["wins"], -(e["best_score"] or 0))
    )
