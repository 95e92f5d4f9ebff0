from typing import Annotated

from fastapi import Path, Response
from pydantic import BaseModel, Field

from ...platform import limits
from ...platform.parsing import Input
from ...platform.web import Allowed, Given, api_router, json_response
from ..groups.dependencies import Administered, Joined
from ..groups.membership import MAX_MEMBERS
from ..groups.routes.people import GuestInPath
from ..guests.dependencies import COUNTED, Caller
from ..guests.opening import Once
from ..guests.service import Guests
from . import schemas
from .service import Seasons

router = api_router("seasons")

Number = Annotated[int, Path(ge=0, lt=2**31)]
_SEASON = "/groups/{id}/seasons/{number}"


class StartedSeason(BaseModel):
    season_began: int
    number: int


class SeasonList(BaseModel):
    seasons: list[schemas.SeasonHeading] = Field(description="The newest first.")


class SignUp(Input):
    playing: bool


class RoundToOpen(Input):
    round: schemas.Rounds


class RoundTables(BaseModel):
    tables: list[str]


class FinalToSet(Input):
    without: list[str] = Field(default=[], max_length=MAX_MEMBERS, description="Who cannot come.")


class FinalTable(BaseModel):
    table: str


@router.post("/groups/{id}/season")
async def start_season(
    group: Administered,
    guest: Caller,
    guests: Given[Guests],
    seasons: Given[Seasons],
    key: Once,
    body: schemas.SeasonToStart | None = None,
) -> StartedSeason:
    if body and body.slow:
        await guests.require_passphrase(guest)
    row = await seasons.start(group, body.columns() if body else {}, key)
    return StartedSeason(season_began=row.began_at, number=row.number)


@router.get("/groups/{id}/seasons")
async def list_seasons(group: Joined, seasons: Given[Seasons]) -> SeasonList:
    found = map(schemas.heading_of, await seasons.all_of(group.id))
    return SeasonList.model_validate({"seasons": [*found]})


@router.get("/groups/{id}/seasons/latest", response_model=schemas.SeasonView)
async def read_latest_season(group: Joined, seasons: Given[Seasons]) -> Response:
    return json_response(schemas.view_of(*await seasons.read(group.id, None)))


@router.get(_SEASON, response_model=schemas.SeasonView)
async def read_season(number: Number, group: Joined, seasons: Given[Seasons]) -> Response:
    return json_response(schemas.view_of(*await seasons.read(group.id, number)))


@router.patch(_SEASON)
async def change_season(
    number: Number, body: schemas.SeasonChanges, group: Administered, seasons: Given[Seasons]
) -> dict[str, str]:
    await seasons.change(group, number, body.given())
    return {}


@router.post(f"{_SEASON}/end")
async def end_season(
    number: Number, group: Administered, seasons: Given[Seasons]
) -> dict[str, str]:
    """Whoever leads its table is champion."""
    await seasons.end(group, number)
    return {}


@router.put(f"{_SEASON}/players/{{guest}}", dependencies=COUNTED)
async def sign_up(
    number: Number, member: GuestInPath, body: SignUp, group: Joined, seasons: Given[Seasons]
) -> SignUp:
    await seasons.sign_up(group, number, member, playing=body.playing)
    return body


@router.post(f"{_SEASON}/rounds")
async def open_slow_round(
    number: Number,
    body: RoundToOpen,
    group: Administered,
    allowance: Allowed,
    seasons: Given[Seasons],
) -> RoundTables:
    allowance.spend(limits.NEW_TABLES)
    return RoundTables(tables=await seasons.open_round(group, number, body.round))


@router.post(f"{_SEASON}/final")
async def set_final(
    number: Number,
    group: Administered,
    guest: Caller,
    allowance: Allowed,
    guests: Given[Guests],
    seasons: Given[Seasons],
    body: FinalToSet | None = None,
) -> FinalTable:
    """Every seat is `held`, and it starts with the last yes."""
    await guests.require_passphrase(guest)
    allowance.spend(limits.NEW_TABLES)
    return FinalTable(table=await seasons.set_final(group, number, body.without if body else ()))
