"""A season as the API takes it and shows it."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from ...platform.parsing import Changes, Input
from ...platform.text import clean_name
from ...tables.option_inputs import Options, Seats
from ..groups.routes.games import GroupTable
from .news import MAX_NAME
from .rounds import least_for, next_round_at
from .state import Season, Stage

MAX_ROUNDS = 52

SeasonName = Annotated[
    str,
    AfterValidator(lambda name: clean_name(name, MAX_NAME)),
    Field(description=f"1 to {MAX_NAME} characters.", examples=["Winter league"]),
]
Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]


def _slow(options: Options) -> Options:
    if options.pace.kind != "slow" or options.minutes:
        raise ValueError("the pace must be slow")
    return options


class SlowRounds(Input):
    options: Annotated[Options, AfterValidator(_slow)]
    days: int = Field(default=14, ge=1, le=60, description="The most between two rounds.")


class SeasonToStart(Input):
    name: SeasonName | None = None
    rounds: Rounds | None = Field(default=None, description="Null: every game counts.")
    best: Rounds | None = Field(default=None, description="How many count. Null: all.")
    final: Seats | None = Field(default=None, description="Its seats. Null: there is none.")
    slow: SlowRounds | None = Field(default=None, description="Rounds open by themselves.")

    def columns(self) -> dict[str, Any]:
        slow = self.slow and {
            "slow_options": self.slow.options.model_dump_json(),
            "days": self.slow.days,
        }
        return self.model_dump(exclude={"slow"}) | (slow or {})


class SeasonChanges(Changes):
    may_be_null = ("name", "best", "final")

    name: SeasonName | None = None
    rounds: Rounds | None = None
    best: Rounds | None = None
    final: Seats | None = None


class SeasonHeading(BaseModel):
    number: int
    name: str | None
    began: int
    ended: int | None
    stage: Stage
    games: int
    champion: str | None
    champion_name: str | None = Field(description="Null too if they have been deleted since.")


class SeasonEntry(BaseModel):
    round: int
    table: str
    points: float
    counted: bool = Field(description="It is among their best.")


class SeasonOutlook(BaseModel):
    state: Literal["sure", "ahead", "behind", "out"]
    to_be_sure: float | None = Field(description="More points that settle it, if within reach.")
    behind: float


class SeasonStanding(BaseModel):
    guest: str
    name: str | None
    points: float
    games: int
    wins: int
    entries: list[SeasonEntry] = Field(description="Empty in a season without rounds.")
    outlook: SeasonOutlook | None = Field(description="For the final's seats, or else the title.")


class SeasonGame(GroupTable):
    points: dict[str, float]


class SigningUp(SlowRounds):
    signed_up: list[str]
    least: int = Field(description="How many the next round needs.")
    next_round: int | None = Field(description="When it opens at the latest.")


class SeasonView(SeasonHeading):
    rounds: int | None
    best: int | None
    final: int | None
    played: int = Field(description="The rounds that have begun.")
    slow: SigningUp | None
    standings: list[SeasonStanding] = Field(description="The best first.")
    tables: list[SeasonGame] = Field(description="Of its rounds and its final, the oldest first.")


def heading_of(season: Season) -> dict[str, Any]:
    row, champion = season.row, season.champion
    return {
        "number": row.number,
        "name": row.name,
        "began": row.began_at,
        "ended": row.ended_at,
        "stage": season.stage,
        "games": len(season.games),
        "champion": champion,
        "champion_name": champion and season.names[champion],
    }


def view_of(season: Season, signed_up: list[str]) -> dict[str, Any]:
    row, outlooks = season.row, season.outlooks()
    standings = [
        {
            "guest": line.guest,
            "name": season.names[line.guest],
            "points": line.points,
            "games": len(line.entries),
            "wins": line.wins,
            "entries": [
                {
                    "round": each.game.round,
                    "table": each.game.table,
                    "points": each.points,
                    "counted": each in line.counted,
                }
                for each in line.entries
                if each.game.round
            ],
            "outlook": outlooks[line.guest]._asdict() if outlooks else None,
        }
        for line in season.lines
    ]
    slow = row.slow_options and {
        "options": Options.model_validate_json(row.slow_options).model_dump(),
        "days": row.days,
        "signed_up": signed_up,
        "least": least_for(season),
        "next_round": next_round_at(season),
    }
    return {
        **heading_of(season),
        "rounds": row.rounds,
        "best": row.best,
        "final": row.final,
        "played": season.played,
        "slow": slow,
        "standings": standings,
        "tables": [{**table.summary, "points": table.points} for table in season.tables],
    }
