"""What the routes of a table are given."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends

from ...platform.web import Given
from ...rooms import Room, Rooms
from ...tables import require_access
from ..guests.dependencies import Visitor


async def _watched(id: str, guest: Visitor, rooms: Given[Rooms]) -> AsyncIterator[Room]:
    async with rooms.visit(id) as room:
        require_access(room.table, guest and guest.id)
        yield room


# The table of the path, if the visitor may see it.
Watched = Annotated[Room, Depends(_watched)]
