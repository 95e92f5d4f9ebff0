"""Making a group, reading it, and its settings."""

from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field
from starlette.websockets import WebSocket

from ....platform import limits
from ....platform.parsing import Changes, Input
from ....platform.secret_codes import spell_code
from ....platform.site_state import SiteState
from ....platform.text import clean_name
from ....platform.web import Allowed, Given, api_router
from ....platform.web.sockets import Sockets
from ....tables.option_inputs import Options, Species
from ....tables.schemas import Named
from ...guests.dependencies import Caller, CallingDevice
from ...guests.opening import Once
from ...guests.service import Guests
from ..claims import Claims, vote_on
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


class AdminClaim(Claimant):
    asked: int
    agreed: list[str] = Field(description="The members who say that this is the admin.")
    needed: int
    may_agree: bool = Field(description="Whether the caller has a say.")


class Awaited(BaseModel):
    table: str
    players: list[Named] = Field(description="Those who have yet to join.")


class Group(NewGroup, GroupSettings):
    season_began: int | None
    members: list[Member]
    options: Options
    version: int
    standings_version: int
    claims: list[Claimant]
    admin_claims: list[AdminClaim] = Field(description="For the others, if there is one admin.")
    awaited: list[Awaited] = Field(
        description="Games that it was made from, and does not have yet."
    )
    own_claim: Literal["waiting", "refused"] | None
    notify: bool


class OwnGroup(BaseModel):
    id: str
    name: str
    member_count: int
    lobbies: int
    playing: int


class AskedGroup(BaseModel):
    id: str
    asked: int
    refused: bool


class OwnGroups(BaseModel):
    groups: list[OwnGroup]
    claims: list[AskedGroup] = Field(description="Where the caller has asked for their place back.")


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
async def list_own_groups(guest: Caller, groups: Given[Groups], claims: Given[Claims]) -> OwnGroups:
    joined = await groups.of_guest(guest.id)
    return OwnGroups(
        groups=[OwnGroup(**group._asdict()) for group in joined],
        claims=[AskedGroup(**claim._asdict()) for claim in await claims.of_guest(guest.id)],
    )


@router.get("/groups/{id}")
async def read_group(
    group: Joined,
    claims: Given[Claims],
    groups: Given[Groups],
    runs: Given[Runs],
    site: Given[SiteState],
) -> Group:
    askers, members = await claims.waiting(group.id), await groups.members(group.id)
    votes = [] if group.admin else [(each, vote_on(each, members)) for each in askers]
    own = [each for each in await claims.of_guest(group.guest_id) if each.id == group.id]
    return Group(
        id=group.id,
        name=group.name,
        hide_ratings=group.hide_ratings,
        invite=spell_code(group.invite),
        members=[Member(**member._asdict()) for member in members],
        options=next_options(group.options, site),
        season_began=group.season_began,
        version=group.version,
        standings_version=group.standings_version,
        claims=[Claimant(**claim._asdict()) for claim in askers if group.admin],
        admin_claims=[
            AdminClaim(**each._asdict(), **vote._asdict(), may_agree=group.guest_id in vote.voters)
            for each, vote in votes
            if vote
        ],
        awaited=[Awaited(table=id, players=seats) for id, seats in await runs.awaited(group)],
        own_claim=("refused" if own[0].refused else "waiting") if own else None,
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
