from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ...platform import Clock
from ...platform.web import Allowed, Given, TableId, api_router
from ...tables.option_inputs import Level
from ...tables.schemas import Occupant, ScoredSummary, Summary
from ..guests.dependencies import Caller, Visitor
from ..guests.opening import OpenTable
from .directory import Directory
from .invites import Invites, is_seated
from .new_table import Lobbies, TableToOpen

router = api_router("lobbies")

Cursor = Annotated[str | None, Query(description="`next` of the page before.")]


class Invite(BaseModel):
    invite: str


class NewTable(Invite, TableId):
    pass


class InvitedTable(Summary):
    seated: bool


class Invitation(InvitedTable):
    current: InvitedTable | None = Field(
        description="The last table of its run, if it leads there."
    )


class SmallForest(BaseModel):
    sun: int
    board: dict[str, Occupant]
    scores: list[int] = Field(description="Of each seat's tokens.")


class OwnSummary(ScoredSummary):
    your_turn: bool
    forest: SmallForest | None = Field(description="As this turn began, or as the game ended.")


class PublicSummary(Summary):
    host_present: bool


class PublicTables(BaseModel):
    tables: list[PublicSummary]
    next: str | None


class OwnTables(BaseModel):
    tables: list[OwnSummary]
    next: str | None
    time: int = Field(description="The server's, to hold a `deadline` against.")


class BotRecord(BaseModel):
    level: Level
    games: int
    wins: int


class Results(BaseModel):
    games: int
    wins: int
    mean_score: float | None
    best_score: int | None
    best_table: str | None
    best_handicap: int | None
    bots: list[BotRecord] = Field(description="By level, of the games played alone against bots.")


@router.post("/tables")
async def open_table(
    body: TableToOpen,
    guest: Caller,
    open_it: OpenTable,
    lobbies: Given[Lobbies],
    invites: Given[Invites],
) -> NewTable:
    """If one of `bots` or `start` is refused, there is no table."""
    table_id = await open_it(lambda: lobbies.first_events(guest, body))
    # Read as anyone's is: someone who sends their request again may have been removed since.
    return NewTable(id=table_id, invite=await invites.to(table_id, guest))


@router.get("/tables")
async def list_public_tables(directory: Given[Directory], cursor: Cursor = None) -> PublicTables:
    return PublicTables.model_validate((await directory.public_tables(cursor))._asdict())


@router.get("/me/tables")
async def list_own_tables(
    guest: Caller, directory: Given[Directory], clock: Given[Clock], cursor: Cursor = None
) -> OwnTables:
    page = await directory.tables_of(guest.id, cursor)
    return OwnTables.model_validate({**page._asdict(), "time": clock()})


@router.get("/me/results")
async def read_results(guest: Caller, directory: Given[Directory]) -> Results:
    return Results(**await directory.results_of(guest.id))


@router.get("/tables/{id}/summary")
async def read_summary(id: str, guest: Visitor, directory: Given[Directory]) -> Summary:
    """For whoever may watch the table, find it in the public list, or join it with no invite."""
    return Summary(**await directory.summary_for(id, guest))


@router.get("/tables/{id}/invite")
async def read_invite(id: str, guest: Caller, invites: Given[Invites]) -> Invite:
    """Only for those seated."""
    return Invite(invite=await invites.to(id, guest))


@router.get("/invites/{invite}")
async def preview_invite(
    invite: str, guest: Visitor, allowance: Allowed, invites: Given[Invites]
) -> Invitation:
    with allowance.guessing():
        invited = await invites.follow(invite)
    last = await invites.led_to(invited, guest)
    current = last and InvitedTable(**last.summary, seated=is_seated(last.summary, guest))
    return Invitation(**invited.summary, seated=is_seated(invited.summary, guest), current=current)


@router.post("/invites/{invite}")
async def accept_invite(
    invite: str, guest: Caller, allowance: Allowed, invites: Given[Invites]
) -> TableId:
    with allowance.guessing():
        invited = await invites.follow(invite)
    return TableId(id=await invites.accept(invited, guest))


@router.post("/tables/{id}/join")
async def join_public_table(id: str, guest: Caller, invites: Given[Invites]) -> TableId:
    return TableId(id=await invites.join(id, guest, None))
