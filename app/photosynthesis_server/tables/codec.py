"""The stored shape of events: from a row of the log to an envelope, and back.

A row's `data` is a JSON object of the event's fields, less those that have their default. What
followed from the event is under `then`, as pairs of kind and fields.
"""

from typing import Any

import orjson
from pydantic import TypeAdapter

from ..storage.appends import EventRow
from .events import KINDS, Created, Envelope, Event

_ADAPTERS: dict[str, TypeAdapter[Event]] = {kind: TypeAdapter(cls) for cls, kind in KINDS.items()}
# A rematch stores these even where they have their default.
_IN_FULL_FOR_A_REMATCH = {"seats", "games_before", "removed", "muted", "spectators_muted"}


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
    fields = _ADAPTERS[kind].dump_python(event, exclude_defaults=True)
    if isinstance(event, Created) and event.origin == "rematch":
        fields |= _ADAPTERS[kind].dump_python(event, include=_IN_FULL_FOR_A_REMATCH)
    return kind, fields


def _load(kind: str, fields: dict[str, Any]) -> Event:
    return _ADAPTERS[kind].validate_python(fields)
