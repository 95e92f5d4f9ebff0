"""How a season stands: its rounds, its table, what comes next and who has won. It is pure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...platform import DAY, HOUR
from ...platform.storage import AnyRow
from .league import Game, Line, Outlook, outlooks, table_of

# For so long after its first table, a round takes latecomers, and waits for its lobbies.
ONE_EVENING = 8 * HOUR
SLOW_LOBBY_WAIT = 3 * DAY

Stage = Literal["rounds", "final", "over"]


class SeasonTable(NamedTuple):
    # None for the final.
    round: int | None
    created_at: int
    summary: dict[str, Any]
    people: set[str]
    # Empty until it has counted for someone.
    points: Mapping[str, float]

    @property
    def id(self) -> str:
        return str(self.summary["id"])

    @property
    def status(self) -> str:
        return str(self.summary["status"])

    @property
    def decided(self) -> bool:
        return bool(self.summary["result"] and self.summary["result"]["winners"])

    @property
    def under_way(self) -> bool:
        """A friendly one is waited for too, since an admin may make it count again."""
        return self.status == "playing"

    @property
    def will_count(self) -> bool:
        return self.under_way and not self.summary["options"]["friendly"]

    @property
    def waits_until(self) -> int:
        slow = self.summary["options"]["pace"]["kind"] == "slow"
        return self.created_at + (SLOW_LOBBY_WAIT if slow else ONE_EVENING)


@dataclass
class Season:
    row: AnyRow
    # By guest, for those in its table. None for someone who has been deleted since its end.
    names: Mapping[str, str | None]
    games: Sequence[Game]
    # The oldest first.
    tables: Sequence[SeasonTable]
    now: int

    @cached_property
    def lines(self) -> list[Line]:
        return table_of(self.games, self.names, self.row.best)

    @property
    def leaders(self) -> list[str]:
        return [line.guest for line in self.lines if line.entries]

    @property
    def opened(self) -> int:
        return max((table.round or 0 for table in self.tables), default=0)

    @property
    def slow(self) -> bool:
        return self.row.slow_options is not None

    def round(self, number: int | None) -> list[SeasonTable]:
        return [table for table in self.tables if table.round == number]

    @property
    def final(self) -> SeasonTable | None:
        return next(reversed(self.round(None)), None)

    @property
    def lobbies(self) -> list[SeasonTable]:
        return [table for table in self.tables if table.status == "lobby"]

    @property
    def awaited_lobbies(self) -> list[SeasonTable]:
        waiting = (each for each in self.lobbies if each.round and self.now < each.waits_until)
        return [table for table in waiting if len(table.people) > 1]

    @property
    def played(self) -> int:
        """The rounds that have been played or begun. A last one that came to nothing is not."""
        began = self.slow or any(t.decided or t.under_way for t in self.round(self.opened))
        return self.opened if began or not self.opened else self.opened - 1

    @property
    def rounds_done(self) -> bool:
        """Lobbies apart."""
        under_way = any(table.under_way for table in self.tables if table.round)
        return self.played >= (self.row.rounds or 0) and not under_way

    @property
    def stage(self) -> Stage:
        final = self.final
        # A slow final is not opened again, or players who have all gone would keep it going.
        if self.row.ended_at or (final and (final.points or (self.slow and not final.under_way))):
            return "over"
        if final:
            return "final"
        if not (self.row.rounds and self.rounds_done) or self.awaited_lobbies:
            return "rounds"
        return "final" if self.row.final and len(self.leaders) > 1 else "over"

    @property
    def champion(self) -> str | None:
        if self.stage != "over":
            return None
        points = self.final.points if self.final else {}
        finalists = [guest for guest in self.leaders if guest in points]
        # Of equals, `max` keeps the first, who is higher in the table.
        return max(finalists or self.leaders, key=lambda guest: points.get(guest, 0), default=None)

    def round_for(self, people: Collection[str]) -> int | None:
        """The round that a split of these people is. Latecomers join the one that is on."""
        if self.stage != "rounds" or self.slow or not self.row.rounds:
            return None
        begun = [table for table in self.round(self.opened) if table.decided or table.under_way]
        again = any(table.decided and table.people.intersection(people) for table in begun)
        if begun and self.now < begun[0].created_at + ONE_EVENING and not again:
            return self.opened
        return self.played + 1 if self.played < self.row.rounds else None

    def outlooks(self) -> dict[str, Outlook]:
        if self.stage != "rounds" or not self.row.rounds or not self.games:
            return {}
        left = {line.guest: self._games_left(line) for line in self.lines}
        return outlooks(self.lines, self.row.final or 1, left)

    def _games_left(self, line: Line) -> int:
        open_tables = [*self.awaited_lobbies, *(t for t in self.tables if t.will_count)]
        rounds = {table.round for table in open_tables if line.guest in table.people}
        rounds |= {self.round_for([line.guest]), *range(self.played + 1, self.row.rounds + 1)}
        return len(rounds - {None, *(entry.game.round for entry in line.entries)})
