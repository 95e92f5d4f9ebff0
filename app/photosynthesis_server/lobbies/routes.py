from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ..errors.refusals import Refusal
from ..groups.membership import read_group_id
from ..projections.listing import is_listed
from ..security import limits
from ..services import Services
from ..tables.checks import may_see, require_access, require_seated
from ..tables.events import Event
from ..tables.handlers.rematch import seat_again
from ..tables.model import Guest, Status
from ..tables.schemas import ScoredSummary, Summary
from ..tables.view import summary_of
from ..web.dependencies import Address, Caller, Server, Visitor, Watched, guessing
from ..web.idempotency import Once
from ..web.responses import TableId
from .directory import Current, Invited
from .new_table import TableToOpen

router = APIRouter(tags=["lobbies"])

Cursor = Annotated[str | None, Query(description="`next` of the page before.")]
Seating = Literal["taken", "held", "free"]


class Invite(BaseModel):
    invite: str


class NewTable(Invite, TableId):
    pass


class InvitedTable(Summary):
    seated: bool


class Invitation(InvitedTable):
    current: InvitedTable | None


class NextTable(TableId):
    status: Status
    seat: Seating | None = Field(description="The caller's, or one that they could take.")
    watch: bool
    current: str | None = Field(description="The last table of the run, if that is a later one.")


class OwnSummary(ScoredSummary):
    your_turn: bool


class PublicSummary(Summary):
    host_present: bool


class PublicTables(BaseModel):
    tables: list[PublicSummary]
    next: str | None


class OwnTables(BaseModel):
    tables: list[OwnSummary]
    next: str | None


@router.post("/tables")
async def open_table(
    body: TableToOpen, guest: Caller, server: Server, address: Address, key: Once
) -> NewTable:
    async def first_events() -> list[Event]:
        group = None if body.group is None else await server.groups.of_member(body.group, guest.id)
        await server.guests.require_passphrase(guest)
        server.dispatcher.require_offered(body.visibility)
        server.limiter.spend(limits.NEW_TABLES, address)
        return body.first_events(guest, server.clock(), group.id if group else None)

    table_id = await server.opener.open(first_events, key)
    if body.group:
        server.group_watch.announce(read_group_id(body.group))
    # Read as anyone's is: someone who sends their request again may have been removed since.
    return NewTable(id=table_id, invite=(await read_invite(table_id, guest, server)).invite)


@router.get("/tables")
async def list_public_tables(server: Server, cursor: Cursor = None) -> PublicTables:
    if server.settings.no_public_tables:
        return PublicTables(tables=[], next=None)
    return PublicTables.model_validate((await server.directory.public_tables(cursor))._asdict())


@router.get("/me/tables")
async def list_own_tables(guest: Caller, server: Server, cursor: Cursor = None) -> OwnTables:
    return OwnTables.model_validate((await server.directory.tables_of(guest.id, cursor))._asdict())


@router.get("/tables/{id}/summary")
async def read_summary(id: str, guest: Visitor, server: Server) -> Summary:
    """For whoever may watch the table, or can find it in the public list or in their group."""
    async with server.rooms.visit(id) as room:
        table = room.table
    listed = is_listed(table) and not server.settings.no_public_tables
    if not listed and not (guest and await server.groups.has_member(table.group, guest.id)):
        require_access(table, guest and guest.id)
    return Summary(**summary_of(table), updated=table.updated_at)


@router.get("/tables/{id}/invite")
async def read_invite(id: str, guest: Caller, server: Server) -> Invite:
    # Someone who is being removed at this moment must not be given the renewed invite.
    for _ in range(3):
        async with server.rooms.visit(id) as room:
            table = room.table
        require_seated(table, guest.id)
        if invite := await server.directory.invite_to(table.id, table.invite_version):
            return Invite(invite=invite)
    raise Refusal("unknown_table")


@router.get("/tables/{id}/current")
async def find_current_table(id: str, guest: Visitor, server: Server) -> TableId:
    """The last table of this one's run of rematches, which may be this one."""
    async with server.rooms.visit(id) as room:
        table = room.table
    current = (await server.directory.current(table.id)).table_id
    if guest and (guest.id in table.guests.removed or await _is_removed(server, current, guest)):
        raise Refusal("removed")
    return TableId(id=current)


@router.get("/tables/{id}/rematch")
async def read_rematch(room: Watched, guest: Visitor, server: Server) -> NextTable:
    """What the next table has for the caller now, so that a page offers only what works."""
    earlier, me = room.table, guest and guest.id
    async with server.rooms.visit(earlier.run.rematch or "") as following:
        table = following.table
        if seats := table.seats_of(me) if me else []:
            seat: Seating | None = "held" if seats[0].held else "taken"
        elif me in earlier.members:
            seat = "free" if me and seat_again(table, me, earlier) else None
        else:
            could = await server.dispatcher.could_join(following, guest or Guest("", ""))
            seat = "free" if could else None
    async with server.rooms.visit((await server.directory.current(table.id)).table_id) as last:
        leads_on = last.table.id != table.id and may_see(last.table, me)
    return NextTable(
        id=table.id,
        status=table.status,
        seat=seat,
        watch=may_see(table, me),
        current=last.table.id if leads_on else None,
    )


@router.get("/invites/{invite}")
async def preview_invite(
    invite: str, guest: Visitor, server: Server, address: Address
) -> Invitation:
    with guessing(server, address):
        invited = await server.directory.follow(invite)
    last = await _led_to(server, invited, guest)
    current = last and InvitedTable(**_with_seated(last.summary, guest))
    return Invitation(**_with_seated(invited.summary, guest), current=current)


@router.post("/invites/{invite}")
async def accept_invite(invite: str, guest: Caller, server: Server, address: Address) -> TableId:
    with guessing(server, address):
        invited = await server.directory.follow(invite)
    table_id, invite_version = invited.table_id, invited.invite_version
    last = await _led_to(server, invited, guest)
    if last and not all(_is_seated(each.summary, guest) for each in (invited, last)):
        table_id, invite_version = last.table_id, 0
    async with server.rooms.visit(table_id) as room:
        await server.dispatcher.join(room, guest, invite_version)
    return TableId(id=table_id)


@router.post("/tables/{id}/join")
async def join_public_table(id: str, guest: Caller, server: Server) -> TableId:
    async with server.rooms.visit(id) as room:
        await server.dispatcher.join(room, guest, None)
    return TableId(id=room.table.id)


async def _led_to(server: Services, invited: Invited, guest: Guest | None) -> Current | None:
    """The last table of the invite's run of rematches, until someone has been shut out."""
    if not invited.rematch:
        return None
    last = await server.directory.current(invited.table_id)
    shut_out = last.invite_renewed or await _is_removed(server, last.table_id, guest)
    return None if shut_out or last.table_id == invited.table_id else last


async def _is_removed(server: Services, table_id: str, guest: Guest | None) -> bool:
    if guest is None:
        return False
    async with server.rooms.visit(table_id) as room:
        return guest.id in room.table.guests.removed


def _with_seated(summary: dict[str, Any], guest: Guest | None) -> dict[str, Any]:
    return {**summary, "seated": _is_seated(summary, guest)}


def _is_seated(summary: dict[str, Any], guest: Guest | None) -> bool:
    return guest is not None and any(seat["guest"] == guest.id for seat in summary["seats"])
