"""Whom each log names, so that merging or deleting a guest reads only their logs."""

from sqlalchemy import CompoundSelect, select, union

from ..storage.schema import members, mentions
from .base import RowProjection

MENTIONS = RowProjection(
    mentions,
    rows=lambda table: [{"guest_id": guest} for guest in sorted(table.guests.mentioned)],
    source=lambda table: table.guests.mentioned,
)


def tables_naming(guest_id: str) -> CompoundSelect[str]:
    # A log that was already damaged at an upgrade has members, but no mentions.
    return union(
        *(select(t.c.table_id).where(t.c.guest_id == guest_id) for t in (mentions, members))
    )
