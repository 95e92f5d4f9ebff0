from typing import Any, Literal

from fastapi import Response
from pydantic import BaseModel, Field

import photosynthesis as ps

from ...platform import limits
from ...platform.parsing import Input
from ...platform.web import Allowed, Given, TableId, api_router
from ...tables import Event, Table, TableRefusal, checks, openings
from ...tables.option_inputs import Level
from ..bots.players import Players
from ..guests.dependencies import Caller, Visitor
from ..guests.opening import OpenTable
from ..play.dependencies import Watched
from . import tasks
from .chances import Estimates
from .reviews import Reviews

router = api_router("bots")

MAX_BRANCH_ACTIONS = 2_000
MAX_TURN_ACTIONS = 100
# Counted by address.
REVIEWS = limits.Rate("reviews", 30, 1)
ASSESSMENTS = limits.Rate("assessments", 100, 60)
# Counted by guest.
HINTS = limits.Rate("hints", 20, 20)


class Reason(BaseModel):
    code: str
    message: str
    details: dict[str, str | int]


class Hint(BaseModel):
    step: int
    actions: list[str]
    reasons: list[Reason]


class Chances(BaseModel):
    round: int
    turn: int | None = Field(description="The seat at the start of whose turn they hold.")
    chances: list[float]


class Branch(Input):
    actions: list[str] = Field(max_length=MAX_BRANCH_ACTIONS, description="From the very start.")
    seat: int = Field(ge=0, le=3)
    level: Level


class Trial(Input):
    actions: list[str] = Field(max_length=MAX_BRANCH_ACTIONS, description="From the very start.")
    turn: list[str] = Field(default=[], max_length=MAX_TURN_ACTIONS, description="To be judged.")


class Assessment(BaseModel):
    chances: list[float]
    best: list[str]
    points_lost: float
    chance_lost: float


class CurvePoint(BaseModel):
    ply: int
    round: int
    chances: list[float]


class Mistake(BaseModel):
    seat: int
    round: int
    ply: int
    played: list[str]
    better: list[str]
    points_lost: float
    chance_lost: float
    after_played: list[str] = Field(default=[], description="How strong bots go on, or nothing.")
    after_better: list[str] = Field(default=[], description="The same, up to the same round.")


class BestTurn(BaseModel):
    seat: int
    round: int
    ply: int
    played: list[str]
    obvious: list[str]
    points_gained: float


class Review(BaseModel):
    curve: list[CurvePoint] = Field(description="A finished game's ends on its result.")
    mistakes: list[Mistake]
    turning_points: list[Mistake]
    best_turns: list[BestTurn]


class ReviewStatus(BaseModel):
    status: Literal["none", "waiting", "running", "done", "failed"]
    progress: float
    review: Review | None


@router.get("/tables/{id}/hint")
async def give_hint(
    guest: Caller, room: Watched, limiter: Given[limits.Limiter], players: Given[Players]
) -> Hint:
    checks.require_hint(room.table, guest.id)
    limiter.spend(HINTS, guest.id)
    return Hint.model_validate(await players.hint(room.table))


@router.get("/tables/{id}/chances", response_model=Chances)
async def give_chances(guest: Visitor, room: Watched, estimates: Given[Estimates]) -> Response:
    checks.require_chances(room.table, guest.id if guest else None)
    return Response((await estimates.of(room.table)).content, media_type="application/json")


@router.post("/tables/{id}/branches")
async def play_on(
    body: Branch, guest: Caller, room: Watched, allowance: Allowed, open_table: OpenTable
) -> TableId:
    """It keeps the handicaps, `rules`, `spectators` and `chances`, and its spectators' muting."""

    async def first_events() -> list[Event]:
        table = room.table
        so_far = _record_with(table, body.actions)
        checks.require_bot_help(table)
        record = await allowance.compute(ps.Record.from_dict, so_far)
        return openings.branch(table, record.to_dict(), guest, body.seat, body.level)

    return TableId(id=await open_table(first_events))


@router.post("/tables/{id}/assessment")
async def assess(body: Trial, room: Watched, allowance: Allowed) -> Assessment:
    so_far = _record_with(room.table, body.actions)
    checks.require_bot_help(room.table)
    allowance.spend(ASSESSMENTS)
    return Assessment(**await allowance.compute(tasks.assessment, so_far, body.turn))


@router.post("/tables/{id}/review")
async def ask_for_review(
    room: Watched, reviews: Given[Reviews], allowance: Allowed
) -> ReviewStatus:
    allowance.spend(REVIEWS)
    await reviews.ask(room.table)
    return await read_review(room, reviews)


@router.get("/tables/{id}/review")
async def read_review(room: Watched, reviews: Given[Reviews]) -> ReviewStatus:
    return ReviewStatus.model_validate(await reviews.status(room.table.id))


def _record_with(table: Table, actions: list[str]) -> dict[str, Any]:
    """An unchecked record of other actions under this table's rules and handicaps."""
    if table.game is None:
        raise TableRefusal("not_started")
    players = ("?",) * len(table.seats)
    empty = ps.Record(players=players, rules=table.game.rules, handicaps=table.game.handicaps)
    return {**empty.to_dict(), "actions": actions}
