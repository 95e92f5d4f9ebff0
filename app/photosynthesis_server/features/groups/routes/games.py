"""A group's tables and standings."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field

from ....platform.parsing import AnyCase, Input
from ....platform.storage import Database
from ....platform.web import Given, api_router, json_response
from ....tables.schemas import ScoredSummary
from ...guests.dependencies import COUNTED
from ...lobbies.routes import Cursor
from .. import history
from ..dependencies import Administered, Joined
from ..rulings import Rulings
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


class Counting(Input):
    friendly: bool


class GameToAdd(Input):
    table: str = Field(max_length=100, description="Its run comes along.")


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


@router.post("/groups/{id}/games", dependencies=COUNTED)
async def add_game(body: GameToAdd, group: Joined, rulings: Given[Rulings]) -> Counting:
    """Once it has begun, it is friendly, unless an admin adds it."""
    return Counting(friendly=await rulings.add(group, body.table))


@router.get("/groups/{id}/games/{table}", response_model=GroupTable)
async def read_game(table: str, group: Joined, database: Given[Database]) -> Response:
    """As the group's lists show it, also if it takes no spectators."""
    return json_response(await history.read_game(database, group.id, table))


@router.patch("/groups/{id}/games/{table}")
async def rule_on_game(
    table: str, body: Counting, group: Administered, rulings: Given[Rulings]
) -> Counting:
    await rulings.correct(group, table, friendly=body.friendly)
    return body
