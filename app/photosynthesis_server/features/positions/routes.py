from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from ...platform.jobs.compute import Compute
from ...platform.web import Allowed, Given, api_router, compressed_response
from ...platform.web.responses import PatchOp, Refused
from ...tables.schemas import Piece
from .describe import position

router = api_router("positions")

MAX_GAME_LENGTH = 8_000


class Sun(BaseModel):
    shadows: dict[str, list[str]]
    shaded: list[str]
    income: list[int]


class Standing(BaseModel):
    prices: dict[Piece, list[int]] = Field(description="Of what is in stock, next first.")
    pieces: int
    token_points: int
    light_points: int
    extra: int = Field(description="From a handicap at `next_sun`, beside `income`.")
    spill: int = Field(description="The light lost to the limit at `next_sun`.")


class Offer(BaseModel):
    action: str
    actions: list[str]
    cost: int = Field(description="With any purchase.")
    ops: list[PatchOp]
    income: list[int]
    shaded: list[str]
    spill: int
    token: int | None = Field(description="What a `collect` scores.")
    lost: Piece | None = Field(description="The piece that would leave the game.")


class Barred(Refused):
    action: str
    cost: int | None


class Position(BaseModel):
    rounds: int
    revolution: int
    leader: int
    next_leader: int | None
    next_sun: int | None
    max_light: int
    slots: dict[Piece, list[int]] = Field(description="Stock prices, cheapest first.")
    suns: list[Sun]
    players: list[Standing]
    offers: list[Offer]
    barred: list[Barred] = Field(description="`plant` is from each tree in reach, or the nearest.")


@router.get("/position", response_model=Position)
async def read_position(
    request: Request,
    compute: Given[Compute],
    allowance: Allowed,
    game: Annotated[str, Query(max_length=MAX_GAME_LENGTH, description="JSON in base64url.")],
    build: Annotated[str, Query(description="Ignored; keeps cached answers apart.")] = "",
) -> Response:
    body = await compute.body(allowance.address, position, game, lambda: [game])
    return compressed_response(request, body, "public, max-age=86400")
