from typing import Any, Literal

import orjson
from fastapi import Request, Response
from pydantic import BaseModel, Field

import photosynthesis as ps

from ...platform import Clock, limits
from ...platform.parsing import Input
from ...platform.secret_codes import read_table_id
from ...platform.web import Allowed, Given, TableId, api_router, compressed_response
from ...rooms.opener import IdempotencyKey
from ...tables import Event, openings
from ...tables.option_inputs import Level
from ...tables.schemas import Game
from ..coach.routes import Mistake
from ..groups.dependencies import Joined
from ..guests.dependencies import Caller, Visitor
from ..guests.opening import Opening
from .costly_turns import CostlyTurns
from .puzzles import collection, solves
from .refusals import PracticeRefusal
from .solves import HINT_STEPS, Solves

router = api_router("practice")

MAX_PUZZLE_ACTIONS = 100
MAX_TRIES = 9_999


class Puzzle(BaseModel):
    id: str
    game: Game = Field(description="The solver is on turn.")
    goal: Literal["light", "lead", "score"]
    turns: int
    target: int
    solution: list[str] = Field(description="The solver's actions. Rivals pass in between.")
    obvious: list[str] = Field(description="A line that misses the target.")
    grade: int = Field(description="From 1, the easiest, to 5.")


class Puzzles(BaseModel):
    puzzles: list[Puzzle]


class Solution(Input):
    actions: list[str] = Field(min_length=1, max_length=MAX_PUZZLE_ACTIONS)
    tries: int = Field(default=1, ge=1, le=MAX_TRIES)
    hints: int = Field(default=0, ge=0, le=HINT_STEPS, description="The last shows the answer.")
    solved_at: int | None = Field(default=None, ge=0, description="By default and at most, now.")


class Solve(BaseModel):
    puzzle: str
    solved_at: int
    tries: int
    hints: int


class Progress(BaseModel):
    time: int
    solves: list[Solve]


class Solver(BaseModel):
    guest: str
    tries: int
    hints: int


class DailyPuzzle(BaseModel):
    puzzle: str
    solvers: list[Solver]


class CostlyGame(BaseModel):
    table: str
    finished_at: int
    start: Game
    species: list[str]
    actions: list[str]
    turns: list[Mistake] = Field(description="The turning points that the caller played.")
    found: list[int] = Field(description="The `ply` of those that they have since improved on.")


class CostlyGames(BaseModel):
    games: list[CostlyGame]


class PracticeGame(Input):
    id: str = Field(min_length=16, max_length=64, description="Random. Each is kept once.")
    record: dict[str, Any] = Field(description="Of a completed game. Its names are not used.")
    seat: int = Field(ge=0, le=3)
    level: Level


@router.get("/puzzles", response_model=Puzzles)
async def list_puzzles(request: Request) -> Response:
    """That of day n since 1970, in UTC, is at index n modulo their number."""
    return compressed_response(request, collection().body, "no-cache")


@router.get("/me/puzzles")
async def read_progress(guest: Visitor, solved: Given[Solves], clock: Given[Clock]) -> Progress:
    """Without a guest, there is only the time."""
    rows = await solved.of(guest.id) if guest else []
    return Progress(time=clock(), solves=[Solve(**row._asdict()) for row in rows])


@router.put("/me/puzzles/{id}")
async def add_solve(
    id: str, body: Solution, guest: Caller, allowance: Allowed, solved: Given[Solves]
) -> dict[str, str]:
    allowance.spend(limits.COSTLY)
    puzzle = collection().find(id)
    if not await allowance.compute(solves, puzzle, body.actions):
        raise PracticeRefusal("not_solved")
    await solved.add(guest.id, puzzle["id"], body.solved_at, body.tries, body.hints)
    return {}


@router.get("/groups/{id}/puzzle")
async def read_solvers(group: Joined, solved: Given[Solves]) -> DailyPuzzle:
    puzzle, rows = await solved.today_in(group.id)
    solvers = [Solver(guest=row.guest_id, tries=row.tries, hints=row.hints) for row in rows]
    return DailyPuzzle(puzzle=puzzle, solvers=solvers)


@router.get("/me/costly-turns")
async def list_costly_turns(
    guest: Visitor, allowance: Allowed, costly: Given[CostlyTurns]
) -> CostlyGames:
    allowance.spend(limits.COSTLY)
    return CostlyGames.model_validate({"games": await costly.of(guest.id) if guest else []})


@router.put("/me/costly-turns/{id}/{ply}")
async def mark_found(
    id: str, ply: int, guest: Caller, costly: Given[CostlyTurns]
) -> dict[str, str]:
    await costly.mark_found(guest.id, read_table_id(id) or "", ply)
    return {}


@router.post("/me/practice-games")
async def keep_game(
    body: PracticeGame, guest: Caller, allowance: Allowed, opening: Opening
) -> TableId:
    """It becomes a finished table of the caller's, which counts for nothing."""

    async def first_events() -> list[Event]:
        record = await allowance.compute(ps.Record.from_dict, body.record)
        if not record.result or record.result.reason != "completed":
            raise PracticeRefusal("practice_unfinished")
        return openings.practised(record.to_dict(), guest, body.seat, body.level)

    # Not the caller's own key: they may have merged with another guest since the first try.
    key = IdempotencyKey.of("practice", body.id, "", orjson.dumps(body.model_dump()))
    return TableId(id=await opening(first_events, key))
