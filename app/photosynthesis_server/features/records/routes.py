from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

import photosynthesis as ps

from ...platform import limits
from ...platform.jobs.compute import Compute
from ...platform.storage import Database
from ...platform.web import Allowed, Given, TableId, api_router, compressed_response
from ...platform.web.responses import PatchOp
from ...rooms import TableStore
from ...tables import Event, openings, record_of
from ...tables.schemas import Game, Record
from ..guests.dependencies import Caller, Visitor
from ..guests.opening import OpenTable
from ..play.dependencies import Watched
from .download import GAMES_A_FILE, zip_of_games
from .own_tables import delete_own_table, is_deletable
from .refusals import RecordRefusal
from .replay import replay_body

router = api_router("records")

# Counted by address.
DOWNLOADS = limits.Rate("downloads of games", 25, 1)

# The body is read as it was saved, in any encoding, so FastAPI cannot tell its shape.
_RECORD_BODY = {
    "required": True,
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Record"}}},
}
_ZIP = {"description": "A zip file of records.", "content": {"application/zip": {}}}
# How a zip file that holds anything begins.
_ZIP_MARK = b"PK\x03\x04"


class Ply(BaseModel):
    seat: int
    round: int
    action: str
    ends_turn: bool
    ops: list[PatchOp]


class RoundFigures(BaseModel):
    round: int
    ply: int = Field(description="Actions played when its light was earned.")
    earned: list[int]
    extra: list[int] = Field(description="From handicaps, beside `earned`.")
    lost_to_shade: list[int]
    spilled: list[int]
    score: list[int] = Field(description="At the round's end, or now.")
    shading: list[list[float]]


class Replay(BaseModel):
    version: int
    start: Game
    plies: list[Ply]
    rounds: list[RoundFigures] = Field(description="With `last_light`, one more at the end.")


class Deletion(BaseModel):
    allowed: bool


@router.get("/tables/{id}/record", response_model=Record)
async def read_record(room: Watched) -> Response:
    return Response(record_of(room.table).to_json(), media_type="application/json")


@router.get("/me/games", response_class=Response, responses={200: _ZIP})
async def download_games(
    guest: Caller,
    store: Given[TableStore],
    allowance: Allowed,
    part: Annotated[int, Query(ge=1, le=10_000, description=f"Each has {GAMES_A_FILE} games.")] = 1,
) -> Response:
    allowance.spend(DOWNLOADS)
    content = await zip_of_games(store, guest.id, part)
    saved_as = {"content-disposition": f'attachment; filename="photosynthesis-games-{part}.zip"'}
    return Response(content, media_type="application/zip", headers=saved_as)


@router.post("/records", openapi_extra={"requestBody": _RECORD_BODY})
async def open_record(
    request: Request, guest: Visitor, allowance: Allowed, open_table: OpenTable
) -> TableId:
    async def first_events() -> list[Event]:
        content = await request.body()
        if content.startswith(_ZIP_MARK):
            raise RecordRefusal("record_is_zip")
        record = await allowance.compute(ps.Record.from_json, content)
        return openings.imported(record.to_dict(), guest.id if guest else None)

    return TableId(id=await open_table(first_events))


@router.get("/tables/{id}/deletion")
async def read_deletion(
    guest: Caller, room: Watched, database: Given[Database], allowance: Allowed
) -> Deletion:
    """Whether the caller may delete this table."""
    allowance.spend(limits.COSTLY)
    return Deletion(allowed=await is_deletable(database, room.table.id, guest.id))


@router.delete("/tables/{id}")
async def delete_table(
    guest: Caller, room: Watched, store: Given[TableStore], allowance: Allowed
) -> dict[str, str]:
    """An opened record, a branch, or a game against bots alone. Only for whoever opened it."""
    allowance.spend(limits.COSTLY)
    await delete_own_table(store, room.table.id, guest.id)
    room.close()
    return {}


@router.get("/tables/{id}/replay", response_model=Replay)
async def read_replay(
    room: Watched, request: Request, compute: Given[Compute], allowance: Allowed
) -> Response:
    table = room.table

    def arguments() -> list[object]:
        allowance.spend(limits.COSTLY)
        return [table.version, record_of(table)]

    body = await compute.body(allowance.address, replay_body, (table.id, table.version), arguments)
    return compressed_response(request, body)
