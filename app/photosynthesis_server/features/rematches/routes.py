from typing import Literal

from pydantic import Field

from ...platform import Guest, Refusal
from ...platform.storage import Database
from ...platform.web import Given, TableId, api_router
from ...rooms import Dispatcher, Rooms
from ...tables import Join, Table, TableRefusal
from ...tables.checks import may_see
from ...tables.handlers import handle
from ...tables.handlers.rematch import seat_again
from ...tables.model import Status
from ..guests.dependencies import Visitor
from ..play.dependencies import Watched
from .runs import is_removed, last_of_run

router = api_router("lobbies")

Seating = Literal["taken", "held", "free"]


class NextTable(TableId):
    status: Status
    seat: Seating | None = Field(description="The caller's, or one that they could take.")
    watch: bool
    current: str | None = Field(description="The last table of the run, if that is a later one.")


@router.get("/tables/{id}/current")
async def find_current_table(
    id: str, guest: Visitor, rooms: Given[Rooms], database: Given[Database]
) -> TableId:
    """The last table of this one's run of rematches, which may be this one."""
    async with rooms.visit(id) as room:
        table = room.table
    current = (await last_of_run(database, table.id)).table_id
    if guest and (guest.id in table.guests.removed or await is_removed(rooms, current, guest)):
        raise TableRefusal("removed")
    return TableId(id=current)


@router.get("/tables/{id}/rematch")
async def read_rematch(
    room: Watched,
    guest: Visitor,
    rooms: Given[Rooms],
    dispatcher: Given[Dispatcher],
    database: Given[Database],
) -> NextTable:
    """What the next table has for the caller now, so that a page offers only what works."""
    earlier, me = room.table, guest and guest.id
    async with rooms.visit(earlier.run.rematch or "") as following:
        table = following.table
        if seats := table.seats_of(me) if me else []:
            seat: Seating | None = "held" if seats[0].held else "taken"
        elif me in earlier.members:
            seat = "free" if me and seat_again(table, me, earlier) else None
        else:
            could = await _could_join(dispatcher, table, guest or Guest("", ""))
            seat = "free" if could else None
    async with rooms.visit((await last_of_run(database, table.id)).table_id) as last:
        leads_on = last.table.id != table.id and may_see(last.table, me)
    return NextTable(
        id=table.id,
        status=table.status,
        seat=seat,
        watch=may_see(table, me),
        current=last.table.id if leads_on else None,
    )


async def _could_join(dispatcher: Dispatcher, table: Table, guest: Guest) -> bool:
    without_invite = Join(None)
    sender = await dispatcher.sender_of(table, guest, without_invite)
    try:
        handle(table, sender, without_invite)
    except Refusal:
        return False
    return True
