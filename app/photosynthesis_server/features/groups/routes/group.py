"""Making a group, reading it, and its settings."""

from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field
from starlette.websockets import WebSocket

from ....platform import limits
from ....platform.config.settings import Settings
from ....platform.parsing import Changes, Input
from ....platform.secret_codes import spell_code
from ....platform.text import clean_name
from ....platform.web import Allowed, Given, api_router
from ....platform.web.sockets import Sockets
from ....tables.option_inputs import Options, Species
from ...guests.dependencies import Caller, CallingDevice
from ...guests.opening import Once
from ...guests.service import Guests
from ..claims import Claims
from ..dependencies import Administered, Joined
from ..last_options import next_options
from ..runs import Runs
from ..service import Groups
from ..socket import GroupSockets

router = api_router("groups")

MAX_GROUP_NAME = 60
# Counted by address.
NEW_GROUPS = limits.Rate("new groups", 50, 1)


GroupName = Annotated[
    str,
    AfterValidator(lambda name: clean_name(name, MAX_GROUP_NAME)),
    Field(description=f"1 to {MAX_GROUP_NAME} characters.", examples=["Tuesday foresters"]),
]


class GroupSettings(BaseModel):
    name: str
    hide_ratings: bool


class GroupSettingChanges(Changes):
    name: GroupName | None = None
    hide_ratings: bool | None = None


class GroupToMake(Input):
    name: GroupName
    table: str | None = Field(
        default=None, max_length=100, description="A finished game whose run comes along."
    )


class GroupInvite(BaseModel):
    invite: str


class NewGroup(GroupInvite):
    id: str


class Claimant(BaseModel):
    guest: str
    name: str


class Member(Claimant):
    admin: bool
    keeper: str | None = Field(description="For a companion: the member at whose screen they play.")
    species: Species | None = Field(description="The tree that they like to play.")


class Season(BaseModel):
    season_began: int | None


class Group(NewGroup, GroupSettings, Season):
    members: list[Member]
    options: Options
    version: int
    standings_version: int
    claims: list[Claimant]
    notify: bool


class OwnGroup(BaseModel):
    id: str
    name: str
    member_count: int
    lobbies: int
    playing: int


class OwnGroups(BaseModel):
    groups: list[OwnGroup]


@router.post("/groups")
async def make_group(
    body: GroupToMake,
    device: CallingDevice,
    guests: Given[Guests],
    groups: Given[Groups],
    runs: Given[Runs],
    allowance: Allowed,
    key: Once,
) -> NewGroup:
    allowance.spend(NEW_GROUPS)
    if body.table is None:
        await guests.require_passphrase(device.guest)
        group_id = await groups.create(device, body.name, key)
    else:
        group_id = await runs.make_group(device, body.name, body.table, key)
    # Read as anyone's is: someone who sends their request again may have been removed since.
    group = await groups.of_member(group_id, device.guest.id)
    return NewGroup(id=group.id, invite=spell_code(group.invite))


@router.get("/me/groups")
async def list_own_groups(guest: Caller, groups: Given[Groups]) -> OwnGroups:
    joined = await groups.of_guest(guest.id)
    return OwnGroups(groups=[OwnGroup(**group._asdict()) for group in joined])


@router.get("/groups/{id}")
async def read_group(
    group: Joined, claims: Given[Claims], groups: Given[Groups], settings: Given[Settings]
) -> Group:
    askers = await claims.waiting(group.id) if group.admin else []
    return Group(
        id=group.id,
        name=group.name,
        hide_ratings=group.hide_ratings,
        invite=spell_code(group.invite),
        members=[Member(**member._asdict()) for member in await groups.members(group.id)],
        options=next_options(group.options, settings),
        season_began=group.season_began,
        version=group.version,
        standings_version=group.standings_version,
        claims=[Claimant(**claim._asdict()) for claim in askers],
        notify=group.notify,
    )


@router.websocket("/groups/{id}/socket")
async def follow_group(
    socket: WebSocket, id: str, sockets: Given[Sockets], groups: Given[GroupSockets]
) -> None:
    await sockets.serve(socket, partial(groups.admit, socket, id))


@router.patch("/groups/{id}")
async def change_group(
    body: GroupSettingChanges, group: Administered, groups: Given[Groups]
) -> GroupSettings:
    changed = await groups.change(group, body.given())
    return GroupSettings(name=changed.name, hide_ratings=changed.hide_ratings)


@router.post("/groups/{id}/invite")
async def renew_group_invite(group: Administered, groups: Given[Groups]) -> GroupInvite:
    return GroupInvite(invite=spell_code(await groups.renew_invite(group)))


@router.post("/groups/{id}/season")
async def start_season(group: Administered, groups: Given[Groups]) -> Season:
    return Season(season_began=await groups.start_season(group))
