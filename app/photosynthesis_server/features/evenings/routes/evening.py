"""The date of a group's evening, and the evening itself."""

from datetime import datetime
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field

from ....platform import Clock
from ....platform.config.settings import Settings
from ....platform.parsing import Input
from ....platform.storage import Database
from ....platform.text import clean_line
from ....platform.web import Given, api_router, json_response, language_of
from ....platform.zones import Zone
from ....tables.option_inputs import Species
from ...groups.dependencies import Administered, Joined
from ...groups.routes.webhook import site_of
from ...guests.dependencies import COUNTED, Visitor
from ...lobbies.routes import SmallForest
from ...seasons.schemas import SeasonGame
from ..calendar import entry_for
from ..dates import MAX_NOTE, Dates, start_of
from ..gatherings import Evenings, latest_of, tables_of
from ..recap import Recaps
from ..refusals import EveningRefusal

router = api_router("evenings")


def _local_time(text: str) -> str:
    moment = datetime.fromisoformat(text.strip().upper())
    if moment.tzinfo or not 2000 <= moment.year < 3000:
        raise ValueError("give a day and a time without an offset, such as 2027-03-26T19:30")
    return f"{moment:%Y-%m-%dT%H:%M}"


class DateToSet(Input):
    local: Annotated[str, Field(max_length=40), AfterValidator(_local_time)] = Field(
        description="What the clocks in `zone` show.", examples=["2027-03-26T19:30"]
    )
    zone: Zone
    weekly: bool = False
    note: Annotated[str, AfterValidator(lambda text: clean_line(text, MAX_NOTE))] = Field(
        default="", description=f"Up to {MAX_NOTE} characters."
    )


class DateAnswer(Input):
    coming: bool
    at: int | None = Field(default=None, description="If given, it is refused for another time.")


class EveningDate(BaseModel):
    at: int = Field(description="In real time, which the server's clock may be ahead of.")
    local: str
    zone: str
    weekly: bool
    note: str
    yes: list[str]
    no: list[str]


class EveningSpan(BaseModel):
    id: str
    began: int
    ended: int | None


class LatestEvening(EveningSpan):
    tables: int


class GroupEvening(BaseModel):
    date: EveningDate | None
    latest: LatestEvening | None = Field(description="The one that is on, or was last.")
    time: int = Field(description="The server's.")


class EveningGroup(BaseModel):
    id: str
    name: str


class EveningTable(SeasonGame):
    forest: SmallForest | None = Field(description="As this turn began. Null without spectators.")


class EveningRank(BaseModel):
    guest: str
    name: str
    species: Species
    points: float
    games: int
    wins: int
    best_score: int | None


class Evening(EveningSpan):
    group: EveningGroup | None = Field(description="For its members.")
    tables: list[EveningTable]
    ranking: list[EveningRank]


@router.get("/groups/{id}/evening")
async def read_date(
    group: Joined, dates: Given[Dates], database: Given[Database], clock: Given[Clock]
) -> GroupEvening:
    async with database.connection() as connection:
        row = await latest_of(connection, group.id)
        count = len(await tables_of(connection, row)) if row else 0
    latest = None
    if row:
        latest = LatestEvening(id=row.id, began=row.began_at, ended=row.ended_at, tables=count)
    if not (date := await dates.find(group.id)):
        return GroupEvening(date=None, latest=latest, time=clock())
    answers = await dates.answers(group.id)
    yes, no = ([guest for guest in answers if answers[guest] == said] for said in (True, False))
    shown = EveningDate(**date._asdict(), at=start_of(date), yes=yes, no=no)
    return GroupEvening(date=shown, latest=latest, time=clock())


@router.put("/groups/{id}/evening")
async def set_date(body: DateToSet, group: Administered, dates: Given[Dates]) -> DateToSet:
    await dates.set(group, body.model_dump())
    return body


@router.delete("/groups/{id}/evening")
async def cancel_date(group: Administered, dates: Given[Dates]) -> dict[str, str]:
    await dates.cancel(group)
    return {}


@router.put("/groups/{id}/evening/answer", dependencies=COUNTED)
async def answer_date(body: DateAnswer, group: Joined, dates: Given[Dates]) -> DateAnswer:
    await dates.answer(group, body.at, coming=body.coming)
    return body


@router.get(
    "/groups/{id}/evening/calendar",
    response_class=Response,
    responses={200: {"content": {"text/calendar": {}}}},
)
async def download_date(
    group: Joined,
    dates: Given[Dates],
    settings: Given[Settings],
    request: Request,
    lang: Annotated[str, Query(max_length=35, description="Default: by Accept-Language.")] = "",
) -> Response:
    if not (date := await dates.find(group.id)):
        raise EveningRefusal("no_date")
    link = f"{site_of(request, settings)}/g/{group.id}"
    entry = entry_for(date, group.name, link, language_of(request, lang))
    named = {"content-disposition": 'attachment; filename="photosynthesis.ics"'}
    return Response(entry, media_type="text/calendar", headers=named)


@router.post("/groups/{id}/evening/end", dependencies=COUNTED)
async def end_evening(group: Joined, evenings: Given[Evenings]) -> dict[str, str]:
    """Posts the recap now, and not half an hour after the last game."""
    await evenings.end(group)
    return {}


@router.get("/evenings/{id}", response_model=Evening)
async def read_evening(id: str, guest: Visitor, recaps: Given[Recaps]) -> Response:
    """For anyone with its id."""
    return json_response(await recaps.read(id, guest and guest.id))
