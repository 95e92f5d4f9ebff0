"""A group's tables and standings."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field

from ....platform import limits
from ....platform.parsing import AnyCase, Input
from ....platform.storage import Database
from ....platform.web import Allowed, Given, api_router, json_response
from ....tables.schemas import ScoredSummary
from ...guests.dependencies import Caller
from ...lobbies.routes import Cursor
from .. import history
from ..dependencies import Joined
from ..membership import MAX_MEMBERS
from ..refusals import GroupRefusal
from ..splitting import Splitter
from ..standings import Tallies

router = api_router("groups")


class GroupTable(ScoredSummary):
    finished: int | None


class GroupTables(BaseModel):
    tables: list[GroupTable]
    next: str | None


class MemberStanding(BaseModel):
    guest: str
    name: str
    games: int
    wins: int
    mean_score: float | None
    best_score: int | None
    rating: int | None = Field(description="Null if the group hides ratings.")
    provisional: bool
    ahead: dict[str, int] = Field(description="By opponent: how often this member placed higher.")
    ratings: list[tuple[int, int]] = Field(description="Up to 32 times, each with its rating.")


class Best(BaseModel):
    kind: Literal["score", "margin", "streak"]
    value: int
    table: str
    handicap: int = Field(description="The holder's. For a streak, the highest in it.")
    rival_handicap: int = Field(description="The highest that another seat had.")
    revolutions: int = Field(description="Of the game at `table`.")


class GroupRecord(Best):
    guest: str


class Standings(BaseModel):
    standings: list[MemberStanding] = Field(
        description="The settled, the provisional, the rest. With ratings hidden, by wins."
    )
    records: list[GroupRecord]
    since: int | None


class Split(Input):
    by: Annotated[Literal["lot", "rating"], AnyCase] = "lot"
    guests: list[str] | None = Field(
        default=None,
        max_length=MAX_MEMBERS,
        description="Null: the members who are here. A companion needs their keeper.",
    )


class SplitTables(BaseModel):
    tables: list[str]


@router.get("/groups/{id}/tables", response_model=GroupTables)
async def list_group_tables(
    group: Joined,
    database: Given[Database],
    cursor: Cursor = None,
    only: Annotated[history.Part | None, AnyCase, Query()] = None,
) -> Response:
    page = await history.read_page(database, group.id, cursor, only)
    return json_response(page._asdict())


@router.get("/groups/{id}/standings", response_model=Standings)
async def read_standings(
    group: Joined,
    tallies: Given[Tallies],
    span: Annotated[Literal["all", "season"], AnyCase, Query()] = "all",
) -> Response:
    since = group.season_began if span == "season" else None
    standings = await tallies.standings(group.id, since or 0, rated=not group.hide_ratings)
    return json_response({**standings, "since": since})


@router.post("/groups/{id}/split")
async def split_into_tables(
    body: Split, group: Joined, guest: Caller, allowance: Allowed, splitter: Given[Splitter]
) -> SplitTables:
    """Each seat but the caller's is `held`."""
    allowance.spend(limits.NEW_TABLES)
    if body.by == "rating" and group.hide_ratings:
        raise GroupRefusal("ratings_hidden")
    made = await splitter.split(group.id, guest, body.guests, by_rating=body.by == "rating")
    return SplitTables(tables=made)
