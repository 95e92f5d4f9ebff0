"""What a member's page shows."""

from fastapi import Response
from pydantic import BaseModel, Field

from ....platform.storage import Database
from ....platform.web import Given, api_router, json_response
from ...lobbies.routes import Cursor
from .. import history
from ..dependencies import Joined
from ..progress import progress_of
from ..service import Groups
from ..standings import Tallies
from .games import Best, GroupTables
from .group import Member
from .people import GuestInPath

router = api_router("groups")


class Handicap(BaseModel):
    now: int
    against: str = Field(description="The group's strongest member.")
    course: list[tuple[int, int]] = Field(description="Up to 33 times, each with its handicap.")


class MemberPage(Member):
    games: int
    wins: int
    mean_score: float | None
    bests: list[Best]
    scores: list[tuple[int, int]] = Field(description="Of the latest 32, each after its time.")
    revolutions: int | None = Field(description="The length of the games in `scores`.")
    handicap: Handicap | None = Field(
        description="Null until they have a score, and a game of the group has had a handicap."
    )


@router.get("/groups/{id}/members/{guest}")
async def read_member(
    guest_id: GuestInPath, group: Joined, groups: Given[Groups], tallies: Given[Tallies]
) -> MemberPage:
    member = await groups.member(group.id, guest_id)
    members = [each.guest for each in await groups.members(group.id)]
    progress = progress_of(await tallies.tally(group.id), guest_id, members)
    return MemberPage(**member._asdict(), **progress)


@router.get("/groups/{id}/members/{guest}/tables", response_model=GroupTables)
async def list_members_games(
    guest_id: GuestInPath,
    group: Joined,
    groups: Given[Groups],
    database: Given[Database],
    cursor: Cursor = None,
) -> Response:
    """Their finished games in this group, and those that came with their place."""
    await groups.member(group.id, guest_id)
    page = await history.read_games_of(database, group.id, guest_id, cursor)
    return json_response(page._asdict())
