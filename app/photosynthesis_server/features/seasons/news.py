"""Telling a group that a season or a slow round has begun, and who is champion."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, Clock
from ...platform.storage import Database
from ...tables.openings import Player
from ..groups.bulletins import Bulletins, Notice, Wording
from .reading import find_row, read_season
from .state import Season

KIND = "season"
MAX_NAME = 60


@dataclass
class SeasonNews:
    _database: Database
    _bulletins: Bulletins
    _clock: Clock

    async def began(self, connection: AsyncConnection, season: Season) -> None:
        # Only signing up asks anything of them.
        await self._send(connection, season, season.names if season.slow else (), what="began")

    async def round_opened(
        self,
        connection: AsyncConnection,
        season: Season,
        round: int | None,
        players: Sequence[Player],
    ) -> None:
        owners = {player.owner for player in players}
        await self._send(
            connection, season, owners, what="round" if round else "final", round=round
        )

    async def ended(self, connection: AsyncConnection, season: Season) -> None:
        await self._send(connection, season, season.names, what="champion")

    async def _send(
        self, connection: AsyncConnection, season: Season, to: Collection[str], **about: Any
    ) -> None:
        row, until = season.row, season.now + 2 * DAY
        for write in self._bulletins.send(
            KIND, row.group_id, until=until, to=[*to], number=row.number, **about
        ):
            await write(connection)

    async def word(self, group_id: str, about: dict[str, Any], words: Wording) -> Notice | None:
        async with self._database.connection() as connection:
            if not (row := await find_row(connection, group_id, about["number"])):
                return None
            season = await read_season(connection, row, self._clock())
        what, champion = about["what"], season.names.get(season.champion or "")
        if (champion is None) if what == "champion" else season.stage == "over":
            return None
        numbered = words.say("news.season_numbered", number=row.number)
        text = words.say(
            f"news.season_{'sign_up' if what == 'began' and season.slow else what}",
            season=words.text(row.name, MAX_NAME) if row.name else numbered,
            round=about.get("round"),
            name=words.text(champion or ""),
        )
        return Notice(text, f"/g/{group_id}/seasons/{row.number}")
