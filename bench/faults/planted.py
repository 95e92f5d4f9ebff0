"""Faults that are planted from outside, to show that the run can fail."""

import asyncio
import contextlib
from contextlib import AbstractContextManager
from unittest.mock import patch

from photosynthesis_server.platform.errors import Refusal
from photosynthesis_server.platform.storage.appends import Append
from photosynthesis_server.platform.storage.event_store import EventStore
from photosynthesis_server.rooms.receipts import Receipts
from photosynthesis_server.tables import timers


def _ack_before_commit() -> AbstractContextManager[object]:
    append = EventStore.append
    writes = []

    async def write(store: EventStore, entry: Append) -> None:
        with contextlib.suppress(Refusal):
            await append(store, entry)

    async def hasty(store: EventStore, entry: Append) -> bool:
        if entry.event.kind != "act":
            return await append(store, entry)
        writes.append(asyncio.create_task(write(store, entry)))
        return True

    return patch.object(EventStore, "append", hasty)


def _forget_receipts() -> AbstractContextManager[object]:
    return patch.object(Receipts, "version_of", return_value=None)


def _ignore_outages() -> AbstractContextManager[object]:
    return patch.object(timers, "after_outage", return_value=None)


def _early_timeouts() -> AbstractContextManager[object]:
    after_deadline, due_at, early = timers.after_deadline, timers.due_at, 29_000
    return patch.multiple(
        timers,
        due_at=lambda table: (due := due_at(table)) and due - early,
        after_deadline=lambda table, now, *rest: after_deadline(table, now + early, *rest),
    )


_IN_THE_SERVER = {
    "ack-before-commit": _ack_before_commit,
    "forget-receipts": _forget_receipts,
    "ignore-outages": _ignore_outages,
    "early-timeouts": _early_timeouts,
}
# This one is planted in the database's settings.
ASYNCHRONOUS_STANDBY = "asynchronous-standby"
PLANTS = (*_IN_THE_SERVER, ASYNCHRONOUS_STANDBY)


def planted(plant: str | None) -> AbstractContextManager[object]:
    """To be entered in a server's process."""
    return _IN_THE_SERVER.get(plant or "", contextlib.nullcontext)()
