"""Holding what clients were told against what the database has."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import photosynthesis as ps
from photosynthesis_server.platform.storage.appends import EventRow
from photosynthesis_server.rooms.codec import decode
from photosynthesis_server.rooms.receipts import command_key
from photosynthesis_server.tables import events
from photosynthesis_server.tables.events import Envelope
from photosynthesis_server.tables.folding import begin, fold
from photosynthesis_server.tables.model import Table
from photosynthesis_server.tables.options import Live
from photosynthesis_server.tables.view import view_of

from .clocks import ClockAudit, Reading
from .databases import Database
from .ledger import Command, Ledger, fingerprint

Logs = dict[str, list[Envelope]]

_EVENT_OF = {
    "act": events.Acted,
    "undo": events.Undone,
    "start": events.Started,
    "resume": events.Resumed,
    "add_bot": events.Seated,
    "set_seat": events.SeatChanged,
}
_ALARM = re.compile(r'traceback|"level":"error"|Exception ignored|Warning:', re.IGNORECASE)


@dataclass(slots=True)
class Audit:
    tables: int = 0
    whole_games: int = 0
    bot_turns: int = 0
    acknowledged: int = 0
    refused: int = 0
    lost: int = 0
    duplicated: int = 0
    views: int = 0
    clocks: ClockAudit = field(default_factory=ClockAudit)
    problems: list[str] = field(default_factory=list)

    def check_logs(self, logs: Logs, ledger: Ledger) -> None:
        for command in ledger.commands:
            self._check_command(command, logs.get(command.table_id, []))
        for table_id, log in logs.items():
            self.tables += 1
            try:
                self._replay(table_id, log, ledger)
            except Exception as error:
                self.problems.append(f"the log of {table_id} does not replay: {error!r}")
        for table_id, version in ledger.views:
            if version > len(logs.get(table_id, [])):
                self.problems.append(f"a client saw version {version} of {table_id}, never stored")

    def check_output(self, output: str, secrets: set[str]) -> None:
        self.problems += [
            f"a server printed: {line}" for line in output.splitlines() if _ALARM.search(line)
        ]
        if any(secret in output for secret in secrets):
            self.problems.append("a server printed a token, an invite or a table's id")

    def _check_command(self, command: Command, log: Sequence[Envelope]) -> None:
        key = command_key(command.guest.id, command.body["id"])
        found = [line for line in log if line.receipt and line.receipt.startswith(key)]
        carried_out = any(_says(line, command) for line in found)
        stored = {line.version for line in found if carried_out}
        about = f"{command.body} at {command.table_id}"
        self.acknowledged += bool(command.versions)
        self.refused += bool(command.refusals)
        if command.versions - stored:
            self.lost += 1
            self.problems.append(f"lost: {about}, acknowledged as {command.versions}")
        if len(found) > 1:
            self.duplicated += 1
            self.problems.append(f"duplicated: {about}")
        if command.refusals and found:
            self.problems.append(f"refused, yet in the log: {about}")

    def _replay(self, table_id: str, log: Sequence[Envelope], ledger: Ledger) -> None:
        if [line.version for line in log] != list(range(1, len(log) + 1)):
            raise ValueError("it has a gap")
        table = begin(table_id, log[0])
        self._check_views(table, ledger)
        readings = []
        for line in log[1:]:
            if isinstance(line.event, events.Acted | events.Undone):
                self._check_mover(table, line)
            table = fold(table, line)
            self._check_views(table, ledger)
            if table.game and isinstance(table.options.pace, Live):
                readings.append(Reading.of(line.version, line.at, view_of(table)))
        if isinstance(pace := table.options.pace, Live):
            wrong = self.clocks.check(readings, pace.increment * 1000, ledger.outages)
            self.problems += [f"at version {n} of {table_id}, {what}" for n, what in wrong]
        if table.status == "finished":
            # Once more through the engine alone, from the acts that stand.
            game = ps.new_game(len(table.seats))
            for entry in table.moves.log:
                for action in entry["actions"]:
                    game = game.play(action)
            if game != table.game or game.phase != "over":
                raise ValueError("the engine ends elsewhere")
            self.whole_games += 1

    def _check_mover(self, table: Table, line: Envelope) -> None:
        """A bot's turn that was played twice would fall into the next player's."""
        seat = table.seat_on_turn
        if not seat or seat.guest != line.guest:
            self.problems.append(f"version {line.version} of {table.id} was played out of turn")
        elif seat.bot and isinstance(line.event, events.Acted):
            self.bot_turns += ps.Action.parse(line.event.actions[-1]).ends_turn

    def _check_views(self, table: Table, ledger: Ledger) -> None:
        if seen := ledger.views.get((table.id, table.version)):
            self.views += 1
            if seen != {fingerprint(view_of(table))}:
                self.problems.append(f"a client's view {table.version} of {table.id} was wrong")


async def read_logs(database: Database) -> Logs:
    logs: Logs = defaultdict(list)
    columns = ", ".join(EventRow._fields)
    for table_id, *row in await database.fetch(
        f"SELECT table_id, {columns} FROM events ORDER BY version"
    ):
        logs[table_id].append(decode(EventRow(*row)))
    return logs


def _says(line: Envelope, command: Command) -> bool:
    body, event = command.body, line.event
    # Of two players who resume at once, the second finds nothing left to do.
    kinds = _EVENT_OF[body["type"]], events.Unchanged if body["type"] == "resume" else None
    if line.guest != command.guest.id or type(event) not in kinds:
        return False
    if isinstance(event, events.Acted):
        return list(event.actions) == list(body["actions"])
    return not isinstance(event, events.SeatChanged) or event.name == body["name"]
