"""The published schemas of what `view` makes. A test holds the two together."""

from typing import Literal

from pydantic import BaseModel, Field

from .events import Desertion, Origin, PauseReason, RequestKind
from .form import Experience
from .model import Forfeit, Outcome
from .option_inputs import Level, Options, Pace, RuleOptions, Species
from .options import ExtraTime
from .results import NotCounted

Piece = Literal["seed", "small", "medium", "tall"]


class Named(BaseModel):
    name: str
    unnamed: Level | Literal["former"] | None = Field(
        description="Null for a real name. Otherwise `name` is English for a bot of this level,"
        " or for someone who was deleted."
    )


class Occupant(BaseModel):
    seat: int
    piece: Piece


class Player(BaseModel):
    light: int
    available: dict[Piece, int]
    stock: dict[Piece, int]
    tokens: list[int]
    score: int


class Game(BaseModel):
    rules: RuleOptions
    handicaps: list[int] = Field(default=[], description="By seat. Left out if there are none.")
    phase: Literal["setup", "play", "over"]
    round: int
    sun: int
    turn: int | None
    board: dict[str, Occupant]
    used: list[str]
    players: list[Player]
    stacks: dict[str, list[int]]
    winners: list[int]


class Help(BaseModel):
    hints: bool
    takebacks: bool
    time: ExtraTime = Field(description="`more` is half as much again.")


class Basis(BaseModel):
    proposed: int
    by_host: bool = Field(description="The host has set another handicap.")
    games: int = Field(description="How many of their games it rests on.")
    experience: Experience | None = Field(description="Their answer, while they have none.")


class Seat(Named):
    id: int
    species: Species
    guest: str | None = Field(description="Null for a bot's own seat.")
    bot: Level | None
    replaced: bool
    wins: int
    own: bool
    held: bool
    taken_from: str | None
    member: str | None = Field(description="The group's member who plays at `guest`'s screen.")
    handicap: int
    basis: Basis | None = Field(description="With `even_out`: why it has that handicap.")
    help: Help | None


class Result(BaseModel):
    reason: Literal["completed", "resigned", "abandoned"]
    winners: list[int]
    replaced: list[int] = []


class PersonsResult(BaseModel):
    seat: int
    guest: str | None = Field(description="Null for a bot, or a non-member at a shared screen.")
    place: int | None
    won: bool
    score: int | None
    own_score: bool = Field(description="They made every move themselves.")
    forfeit: Forfeit | None
    counts: bool
    why_not: NotCounted | None
    took_over: bool = Field(description="They finished a seat that someone else began.")
    against: Level | None = Field(description="The bots' level, when alone against one.")
    handicap: int
    revolutions: int
    telling: bool = Field(description="The score shows how strong its player is.")
    need: float | None = Field(description="The handicap expected to match the `strong` bot.")
    friendly: bool = Field(description="The table's group does not count it.")


class UnconfirmedSeat(BaseModel):
    seat: int
    guest: str
    by: int = Field(description="The giver's seat.")


class SatOut(Named):
    wins: int


class LogEntry(BaseModel):
    seat: int
    round: int
    actions: list[str]
    tokens: list[int] = []
    light: list[int] = []
    extra: list[int] = Field(default=[], description="From handicaps, beside `light`.")
    spilled: list[int] = []
    timeout: bool = False
    planned: bool = Field(default=False, description="Time ran out, and a plan was played.")


class Clock(BaseModel):
    remaining: list[int]
    deadline: int | None = Field(description="Null while paused, over or waiting for its owner.")


class Away(BaseModel):
    seat_id: int
    begins: int
    ends: int


class TimeGiven(BaseModel):
    version: int
    by: int = Field(description="This and `to` are ids of seats.")
    to: int


class OpenRequest(Named):
    id: int
    kind: RequestKind
    guest: str
    seat_id: int | None
    seat_ids: list[int] = Field(description="All the seats that a `seat` request gives.")
    host: bool = Field(description="Whether it gives the host's role too.")
    pace: Pace | None
    voters: list[str]
    agreed: list[str]


class SettledRequest(BaseModel):
    id: int
    kind: RequestKind
    outcome: Outcome = Field(description="`lapsed` when the table moved on.")


class RefusedRequest(BaseModel):
    kind: RequestKind
    by: int | None = Field(description="The id of the seat that said no.")


class RematchOffer(BaseModel):
    by: int | None
    yes: list[int]
    no: list[int]


class Muted(BaseModel):
    guests: list[str]
    spectators: bool


class SettledOptions(Options):
    hints: bool


class Fixture(BaseModel):
    season: int
    round: int | None = Field(description="Null for the final.")


class Ruling(BaseModel):
    by: str
    at: int
    added: bool = Field(
        description="They added the game to its group, and no admin has ruled since."
    )


class _Lobby(BaseModel):
    id: str
    origin: Origin = Field(description="A `record` is `finished` even without a `result`.")
    status: Literal["lobby", "playing", "finished"]
    host: str | None
    options: SettledOptions
    fixture: Fixture | None = Field(description="Its place in its group's season.")
    ruling: Ruling | None = Field(description="Who set `friendly` after the start.")
    seats: list[Seat]
    result: Result | None
    paused: PauseReason | None


class Summary(_Lobby):
    round: int | None
    turn: int | None
    started: int | None = None
    deadline: int | None
    updated: int


class ScoredSummary(Summary):
    scores: list[int] | None = Field(description="By seat, of a completed game.")
    results: list[PersonsResult]


class View(_Lobby):
    game: Game | None
    legal: list[str]
    step: int
    log: list[LogEntry]
    clock: Clock | None
    time_given: TimeGiven | None = Field(description="The latest gift.")
    away: list[Away] = Field(description="Each seat's latest days away, which may be over.")
    nudged: list[int] = Field(description="The ids of the seats that have nudged in this turn.")
    next_handicaps: list[int] | None = Field(description="After a game with `even_out`.")
    pause_cause: Desertion | None = Field(description="Why it is `deserted`.")
    absent: list[int]
    bot_played: list[int] = Field(description="The seats at which a bot has made a move.")
    at_stake: list[int]
    results: list[PersonsResult]
    unconfirmed: list[UnconfirmedSeat]
    requests: list[OpenRequest]
    settled: list[SettledRequest]
    refused: list[RefusedRequest]
    muted: Muted
    rematch: str | None
    rematch_offer: RematchOffer
    starts_itself: bool
    open_to_watchers: bool
    games_before: int = Field(description="How many this run of rematches has had.")
    sat_out: list[SatOut]
    group_status: Literal["belongs", "offered"] | None


class Record(BaseModel):
    format: int
    players: list[str]
    unnamed: list[str | None] = []
    species: list[str] = []
    rules: RuleOptions = RuleOptions()
    handicaps: list[int] = []
    actions: list[str]
    result: Result | None = None
