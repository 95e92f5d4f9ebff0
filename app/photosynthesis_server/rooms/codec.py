"""The stored shape of events: from a row of the log to an envelope, and back.

A row's `data` is a JSON object of the event's fields, less those that have their default. What
followed from the event is under `then`, as pairs of kind and fields.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson
from pydantic import TypeAdapter

from ..platform import logs
from ..platform.storage.appends import EventRow
from ..tables import Envelope, Event, Table
from ..tables.events import KINDS
from ..tables.folding import begin, fold

_ADAPTERS: dict[str, TypeAdapter[Event]] = {kind: TypeAdapter(cls) for cls, kind in KINDS.items()}


def encode(envelope: Envelope) -> EventRow:
    version, at, guest, event, then, receipt = envelope
    kind, fields = _dump(event)
    if then:
        fields["then"] = [*map(_dump, then)]
    return EventRow(version, at, guest, receipt, kind, orjson.dumps(fields).decode())


def decode(row: EventRow) -> Envelope:
    fields = orjson.loads(row.data)
    then = tuple(_load(*pair) for pair in fields.pop("then")) if "then" in fields else ()
    return Envelope(row.version, row.at, row.guest_id, _load(row.kind, fields), then, row.receipt)


def _dump(event: Event) -> tuple[str, dict[str, Any]]:
    kind = KINDS[type(event)]
    return kind, _ADAPTERS[kind].dump_python(event, exclude_defaults=True)


def _load(kind: str, fields: dict[str, Any]) -> Event:
    return _ADAPTERS[kind].validate_python(fields)


class DamagedLog(Exception):
    pass


def replayed(
    table_id: str, rows: Iterable[EventRow], table: Table | None = None
) -> Iterator[tuple[Envelope, Table]]:
    """Each line of a stored log, with the table after it. They may go on from a `table`."""
    for version, row in enumerate(rows, table.version + 1 if table else 1):
        if row.version != version:
            raise DamagedLog(f"event {version} is missing")
        try:
            line = decode(row)
            table = fold(table, line) if table else begin(table_id, line)
        except Exception as error:
            raise DamagedLog(f"event {version} does not replay ({logs.describe(error)})") from None
        yield line, table
