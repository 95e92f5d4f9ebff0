from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, BaseModel, Field

import photosynthesis as ps

from ...platform.errors import GameRefusal
from ...platform.parsing import Input
from ...platform.web import Given, api_router
from ...tables.commands import MAX_ACTIONS, Number
from ..guests.dependencies import COUNTED, Caller
from ..play.dependencies import Watched
from .service import Plans

router = api_router("plans")


def _step(text: str) -> str:
    try:
        action = ps.Action.parse(text)
    except ps.GameError as error:
        raise GameRefusal(error) from None
    if action.ends_turn:
        raise ValueError("a plan leaves out the set-up and the turn's end")
    return str(action)


class PlanToKeep(Input):
    round: Number
    actions: list[Annotated[str, Field(max_length=100), AfterValidator(_step)]] = Field(
        max_length=MAX_ACTIONS,
        description="A piece that one lacks is bought first. None drop the plan.",
        examples=[["grow b2"]],
    )
    on_timeout: bool = Field(default=False, description="Play it if time runs out.")


class Plan(BaseModel):
    seat: int
    round: int
    actions: list[str]
    on_timeout: bool


class OwnPlans(BaseModel):
    plans: list[Plan]


@router.get("/tables/{id}/plans")
async def list_own_plans(room: Watched, guest: Caller, plans: Given[Plans]) -> OwnPlans:
    """Only the caller's."""
    return OwnPlans.model_validate({"plans": await plans.of_guest(room.table, guest.id)})


@router.put("/tables/{id}/plans/{seat}", dependencies=COUNTED)
async def keep_plan(
    seat: Annotated[int, Path(ge=0, description="Its place in `seats`.")],
    body: PlanToKeep,
    room: Watched,
    guest: Caller,
    plans: Given[Plans],
) -> PlanToKeep:
    await plans.keep(room.table, guest.id, seat, body.model_dump())
    return body
