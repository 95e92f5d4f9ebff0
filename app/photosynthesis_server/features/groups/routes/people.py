"""Joining a group and leaving it, roles, companions, and asking for a place back."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field

from ....platform import limits
from ....platform.parsing import Input
from ....platform.web import Allowed, Given, api_router
from ....rooms import Rooms
from ...chat.service import CHAT
from ...guests.dependencies import COUNTED, Caller, CallingDevice, Visitor
from ...guests.rates import DEVICE_LINKS
from ...guests.routes.me import Named, ProfileChanges
from ...guests.routes.signing_in import Link
from ..claims import Claims
from ..companions import Companions
from ..dependencies import Administered, Joined
from ..membership import read_group_id
from ..rulings import Rulings
from ..runs import Runs
from ..service import Groups

router = api_router("groups")

GuestInPath = Annotated[str, Path(alias="guest", pattern=r"^[a-z0-9]{1,40}$")]


class GroupId(BaseModel):
    id: str


class NamedGroup(GroupId):
    name: str
    member: bool


class GroupInvitation(NamedGroup):
    member_count: int


class Companion(BaseModel):
    guest: str
    name: str


class TablesGroup(BaseModel):
    group: NamedGroup | None
    companions: list[Companion] = Field(description="The caller's, in that group.")
    gone: bool = Field(description="The group that it was in has been deleted.")
    could_join: list[NamedGroup] = Field(description="The groups that the caller can add it to.")


class Role(Input):
    admin: bool


class Notify(Input):
    notify: bool


class OwnClaim(BaseModel):
    waiting: bool
    refused: bool = False


class ClaimAnswer(Input):
    member: str | None = Field(max_length=40, description="Whose place they get. Null is a no.")


@router.get("/group-invites/{invite}")
async def preview_group_invite(
    invite: str, guest: Visitor, groups: Given[Groups], allowance: Allowed
) -> GroupInvitation:
    with allowance.guessing():
        group = await groups.invited_to(invite)
    members = await groups.member_ids(group.id)
    member = guest is not None and guest.id in members
    return GroupInvitation(id=group.id, name=group.name, member=member, member_count=len(members))


@router.post("/group-invites/{invite}", dependencies=COUNTED)
async def accept_group_invite(
    invite: str, device: CallingDevice, groups: Given[Groups], runs: Given[Runs], allowance: Allowed
) -> GroupId:
    with allowance.guessing():
        group = await groups.invited_to(invite)
    await groups.join(device, group.id, group.invite)
    await runs.bring_along(group.id)
    return GroupId(id=group.id)


@router.get("/tables/{id}/group")
async def read_tables_group(
    id: str,
    guest: Caller,
    rooms: Given[Rooms],
    groups: Given[Groups],
    companions: Given[Companions],
    rulings: Given[Rulings],
) -> TablesGroup:
    """For the group's members, and for the players to whom it is offered."""
    async with rooms.visit(id) as room:
        table = room.table
    group = await groups.find(table.group or table.offered_group, guest.id)
    if group is None:
        own = [
            NamedGroup(id=g.id, name=g.name, member=True)
            for g in await rulings.open_to(table, guest.id)
        ]
        gone = bool(table.group or table.offered_group)
        return TablesGroup(group=None, companions=[], gone=gone, could_join=own)
    named = NamedGroup(id=group.id, name=group.name, member=group.admin is not None)
    offered = table.offered_group and group.open_to_run and guest.id in table.members
    kept = [Companion(guest=one.id, name=one.name) for one in await companions.at(table, guest.id)]
    return TablesGroup(
        group=named if named.member or offered else None, companions=kept, gone=False, could_join=[]
    )


@router.post("/tables/{id}/group", dependencies=COUNTED)
async def accept_offered_group(id: str, device: CallingDevice, runs: Given[Runs]) -> GroupId:
    return GroupId(id=await runs.accept(device, id))


@router.patch("/groups/{id}/members/{guest}")
async def set_role(
    member: GuestInPath, body: Role, group: Administered, groups: Given[Groups]
) -> Role:
    await groups.set_admin(group, member, body.admin)
    return body


@router.delete("/groups/{id}/members/{guest}", dependencies=COUNTED)
async def remove_member(
    member: GuestInPath, group: Joined, groups: Given[Groups]
) -> dict[str, str]:
    await groups.remove(group.id, group.guest_id, member)
    return {}


@router.post("/groups/{id}/companions", dependencies=COUNTED)
async def add_companion(body: Named, group: Joined, companions: Given[Companions]) -> Companion:
    """A member who plays at the caller's screen. The same name gives the same one."""
    added = await companions.add(group, body.name)
    return Companion(guest=added.id, name=added.name)


@router.patch("/groups/{id}/companions/{guest}", dependencies=COUNTED)
async def change_companion(
    member: GuestInPath, body: ProfileChanges, group: Joined, companions: Given[Companions]
) -> Companion:
    changed = await companions.change(group, member, body.given())
    return Companion(guest=changed.id, name=changed.name)


@router.post("/groups/{id}/companions/{guest}/link")
async def make_companions_link(
    member: GuestInPath,
    group: Joined,
    device: CallingDevice,
    limiter: Given[limits.Limiter],
    companions: Given[Companions],
) -> Link:
    """Once it is used, they have a device of their own, and no keeper."""
    limiter.spend(DEVICE_LINKS, device.guest.id)
    secret, expires = await companions.make_link(group, device, member)
    return Link(secret=secret, expires=expires)


@router.put("/groups/{id}/notifications", dependencies=COUNTED)
async def set_notifications(body: Notify, group: Joined, groups: Given[Groups]) -> Notify:
    await groups.set_notify(group.id, group.guest_id, body.notify)
    return body


@router.post("/groups/{id}/claim")
async def ask_for_place(
    id: str, device: CallingDevice, limiter: Given[limits.Limiter], claims: Given[Claims]
) -> OwnClaim:
    limiter.spend(CHAT, device.guest.id)
    await claims.ask(read_group_id(id), device)
    return OwnClaim(waiting=True)


@router.get("/groups/{id}/claim")
async def read_own_claim(id: str, guest: Caller, claims: Given[Claims]) -> OwnClaim:
    own = [claim for claim in await claims.of_guest(guest.id) if claim.id == read_group_id(id)]
    refused = any(claim.refused for claim in own)
    return OwnClaim(waiting=bool(own) and not refused, refused=refused)


@router.delete("/groups/{id}/claim")
async def withdraw_claim(
    id: str, guest: Caller, limiter: Given[limits.Limiter], claims: Given[Claims]
) -> OwnClaim:
    limiter.spend(CHAT, guest.id)
    await claims.withdraw(read_group_id(id), guest.id)
    return OwnClaim(waiting=False)


@router.post("/groups/{id}/claims/{guest}", dependencies=COUNTED)
async def answer_claim(
    asker: GuestInPath,
    body: ClaimAnswer,
    group: Joined,
    claims: Given[Claims],
) -> dict[str, str]:
    """For admins. Any other member can only agree that the asker is the group's only admin."""
    await claims.answer(group, asker, body.member)
    return {}
