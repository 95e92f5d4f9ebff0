"""Finding people, tables and groups, and what the operator can do to them. None shows chat."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from ....platform.storage import Database
from ....platform.web import Given
from ....rooms import TableStore
from ....tables import TableRefusal
from ....tables.schemas import Named
from ...admin import finding
from ...groups import membership
from ...groups.refusals import GroupRefusal
from ...groups.routes.people import GuestInPath, Role
from ...groups.service import Groups
from ...guests.departures import Departures
from ...guests.dependencies import CallingBrowser
from ...guests.devices import Devices
from ...guests.links import Links
from ...guests.routes.signing_in import Link
from ..dependencies import operator_router
from ..journal import Journal
from ..people import KnownPerson, People

router = operator_router()

SHOWN = 12
Search = Annotated[str, Query(max_length=500, description="Part of a name, or a link.")]


class FoundPeople(BaseModel):
    people: list[KnownPerson]
    more: bool


class FoundTable(BaseModel):
    id: str
    status: str
    updated: int
    players: list[Named]


class FoundTables(BaseModel):
    tables: list[FoundTable]
    more: bool


class FoundMember(BaseModel):
    guest: str
    name: str
    admin: bool
    keeper: str | None


class FoundGroup(BaseModel):
    id: str
    name: str
    members: list[FoundMember]


class FoundGroups(BaseModel):
    groups: list[FoundGroup]
    more: bool


@router.get("/admin/guests")
async def find_guests(
    database: Given[Database], people: Given[People], browser: CallingBrowser, search: Search = ""
) -> FoundPeople:
    ids = [each.id for each in await finding.find_guests(database, search, None, SHOWN + 1)]
    return FoundPeople(
        people=await people.with_ids(ids[:SHOWN], browser.site), more=len(ids) > SHOWN
    )


@router.post("/admin/guests/{guest}/link")
async def make_guests_link(
    guest_id: GuestInPath, people: Given[People], links: Given[Links], journal: Given[Journal]
) -> Link:
    """For `/device#SECRET`, as `seat-links` makes them."""
    await people.require(guest_id)
    secret, expires = await links.make_seat_link(guest_id)
    await journal.note("made_link", guest_id)
    return Link(secret=secret, expires=expires)


@router.delete("/admin/guests/{guest}/devices")
async def sign_guest_out(
    guest_id: GuestInPath, people: Given[People], devices: Given[Devices], journal: Given[Journal]
) -> dict[str, str]:
    """Their keys and links go too. Their games and groups stay."""
    await people.require(guest_id)
    await devices.lock_out(guest_id)
    await journal.note("signed_guest_out", guest_id)
    return {}


@router.delete("/admin/guests/{guest}")
async def delete_guest(
    guest_id: GuestInPath,
    people: Given[People],
    departures: Given[Departures],
    journal: Given[Journal],
) -> dict[str, str]:
    await people.require(guest_id)
    await departures.delete_for_operator(guest_id)
    await journal.note("deleted_guest", guest_id)
    return {}


@router.get("/admin/tables")
async def find_tables(database: Given[Database], search: Search = "") -> FoundTables:
    found = [
        FoundTable(
            id=id,
            status=status,
            updated=updated,
            players=[Named(**seat._asdict()) for seat in seats],
        )
        for id, status, updated, seats in await finding.find_tables(database, search, [], SHOWN + 1)
    ]
    return FoundTables(tables=found[:SHOWN], more=len(found) > SHOWN)


@router.delete("/admin/tables/{id}")
async def delete_any_table(
    id: str, database: Given[Database], store: Given[TableStore], journal: Given[Journal]
) -> dict[str, str]:
    if not (table := await finding.find_table(database, id)):
        raise TableRefusal("unknown_table")
    await store.delete(table.id)
    await journal.note("deleted_table")
    return {}


@router.get("/admin/groups")
async def find_groups(
    database: Given[Database], groups: Given[Groups], search: Search = ""
) -> FoundGroups:
    rows = await finding.find_groups(database, search, SHOWN + 1)
    found = [
        FoundGroup(
            id=row.id,
            name=row.name,
            members=[FoundMember(**each._asdict()) for each in await groups.members(row.id)],
        )
        for row in rows[:SHOWN]
    ]
    return FoundGroups(groups=found, more=len(rows) > SHOWN)


@router.patch("/admin/groups/{id}/members/{guest}")
async def name_admin(
    id: str, guest_id: GuestInPath, body: Role, groups: Given[Groups], journal: Given[Journal]
) -> Role:
    group_id = membership.read_group_id(id)
    async with groups.locked(group_id) as connection:
        await membership.set_admin(connection, group_id, guest_id, body.admin)
    await journal.note("named_admin" if body.admin else "unnamed_admin", guest_id, group_id)
    return body


@router.delete("/admin/groups/{id}")
async def delete_group(id: str, groups: Given[Groups], journal: Given[Journal]) -> dict[str, str]:
    """Its games stay with their players."""
    if not await groups.members(group_id := membership.read_group_id(id)):
        raise GroupRefusal("unknown_group")
    await groups.delete(group_id)
    await journal.note("deleted_group", group=group_id)
    return {}
