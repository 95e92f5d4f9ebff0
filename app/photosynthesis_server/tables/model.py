"""All that a table's log says of it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import photosynthesis as ps

from .events import Desertion, Fixture, Origin, PauseReason, RequestKind, Ruled, SatOut
from .form import Form
from .options import NO_HELP, Help, Options, Pace
from .rests import Rest

STAND_IN = "strong"

Status = Literal["lobby", "playing", "finished"]
Outcome = Literal["granted", "refused", "withdrawn", "lapsed"]
Forfeit = Literal["resigned", "abandoned", "left", "removed_player", "gave_seat"]


class Seat(NamedTuple):
    id: int
    name: str
    species: str
    guest: str | None = None
    bot: str | None = None
    replaced: bool = False
    wins: int = 0
    # Rises in the order that people sat down in. Of a guest's seats, the lowest is their own.
    arrival: int = 0
    # The guest who had it before it was handed over on a request.
    taken_from: str | None = None
    # In the lobby of a rematch or a split: it is kept for someone who has not said yes yet.
    held: bool = False
    # The member of the group who plays here, at the screen of `guest`.
    member: str | None = None
    help: Help = NO_HELP
    handicap: int = 0
    # While the table is evened out: what is known of its person, and whether the host overruled it.
    form: Form | None = None
    by_host: bool = False


class Part(NamedTuple):
    """A seat's part in the game. `parts` keeps it, and `results` reads it."""

    # Whose game it is. None for a bot, and for someone who shares another's screen.
    guest: str | None = None
    # Who has taken the seat over from them.
    successor: str | None = None
    # Without a guest: the seat whose person let it be played, as at their screen.
    backer: int | None = None
    # The member of a group who plays it at another's screen. They have its result, but no say.
    member: str | None = None
    # Of a bot's own seat.
    level: str | None = None
    # They have made a move after the set-up; and that turn has ended.
    acted: bool = False
    begun: bool = False
    # Why a stand-in has the seat: they left it, or another player put the bot in.
    stand_in: Literal["left", "replaced"] | None = None
    # The turns in which a stand-in has moved because they had left, and the round of the last.
    turns_away: int = 0
    round_away: int = 0
    # The rounds in which a stand-in has moved, for whatever reason.
    rounds_stood_in: frozenset[int] = frozenset()
    forfeit: Forfeit | None = None
    # The host took the seat from them while they could still win.
    removed: bool = False
    # The one player who gave the seat to the successor, until its owner vouches for that.
    given_by: int | None = None


class Request(NamedTuple):
    """A question that others at the table must agree to."""

    id: int
    kind: RequestKind
    guest: str
    name: str
    seat_id: int | None
    # All that a request for a seat gives: these seats, and perhaps the host's role.
    seat_ids: tuple[int, ...] = ()
    host: bool = False
    pace: Pace | None = None
    agreed: tuple[str, ...] = ()
    # The owner of those seats was connected when it was asked, or when it was last agreed to.
    owner_here: bool = False


class Settled(NamedTuple):
    id: int
    kind: RequestKind
    outcome: Outcome


class Rejection(NamedTuple):
    request: Request
    voter: str
    at: int


class Requests(NamedTuple):
    open: tuple[Request, ...] = ()
    settled: tuple[Settled, ...] = ()
    # In this turn.
    refused: tuple[Rejection, ...] = ()


class Moves(NamedTuple):
    """How the game came to stand as it does."""

    step: int = 0
    log: tuple[dict[str, Any], ...] = ()
    # The table's version at each entry of `log`.
    versions: tuple[int, ...] = ()
    # The game before each act of this turn; and of the turn before, until the next player acts.
    this_turn: tuple[ps.State, ...] = ()
    ended_turn: tuple[ps.State, ...] = ()
    undos: int = 0
    # The places of the seats at which a bot has made a move.
    bot_played: tuple[int, ...] = ()


class Gift(NamedTuple):
    """Time that one seat gave another, both by their ids."""

    version: int
    by: int
    to: int


class Clocks(NamedTuple):
    # Each seat's time as of `since`, from when the seat on turn is using it up.
    remaining: tuple[int, ...] | None = None
    since: int = 0
    active_at: int = 0
    paused: PauseReason | None = None
    pause_cause: Desertion | None = None
    refill_on_resume: bool = False
    # The ids of the seats whose clocks wait for their owners.
    absent: frozenset[int] = frozenset()
    # Outages before this have been made up for.
    time_returned_at: int = 0
    # Seats whose latest turn ran out of time.
    timed_out: frozenset[int] = frozenset()
    last_gift: Gift | None = None
    # By the ids of seats.
    rests: Mapping[int, Rest] = MappingProxyType({})
    # The ids of the seats that have nudged in this turn.
    nudged: tuple[int, ...] = ()


class Ending(NamedTuple):
    result: ps.Result | None = None
    at: int | None = None
    # The places of the seats whose owners agreed to abandon the game.
    abandoned_by: tuple[int, ...] = ()


class Company(NamedTuple):
    """What is known of people, whether or not they have a seat."""

    muted: frozenset[str] = frozenset()
    spectators_muted: bool = False
    removed: frozenset[str] = frozenset()
    # How many events each has caused, but for moves and for answers to what others did.
    changes: Mapping[str, int] = MappingProxyType({})
    # Everyone whom the log names.
    mentioned: frozenset[str] = frozenset()


class Run(NamedTuple):
    """A table's place in a run of rematches."""

    games_before: int = 0
    sat_out: tuple[SatOut, ...] = ()
    rematch: str | None = None
    # The seat that offered the rematch, and each seat's answer, by their ids.
    offered_by: int | None = None
    playing_again: Mapping[int, bool] = MappingProxyType({})


class Table(NamedTuple):
    id: str
    options: Options
    origin: Origin
    host: str | None
    opened_by: str | None = None
    group: str | None = None
    # The group that it will belong to, once all its players have joined that.
    offered_group: str | None = None
    fixture: Fixture | None = None
    # The latest word on whether it counts there, if that came after the start.
    ruling: Ruled | None = None
    ruled_at: int | None = None

    version: int = 0
    invite_version: int = 0
    started_at: int | None = None
    updated_at: int = 0
    # Whether the latest event was a move within a turn. That concerns only the table's sockets.
    plain_move: bool = False

    status: Status = "lobby"
    # This lobby is as it was offered, so it starts when the last person says yes.
    starts_itself: bool = False
    seats: tuple[Seat, ...] = ()
    seats_made: int = 0
    game: ps.State | None = None
    # By seat, from the start on.
    parts: tuple[Part, ...] = ()

    moves: Moves = Moves()
    clock: Clocks = Clocks()
    ending: Ending = Ending()
    requests: Requests = Requests()
    guests: Company = Company()
    run: Run = Run()

    @property
    def members(self) -> frozenset[str]:
        """The guests who own a seat."""
        return frozenset(seat.guest for seat in self.seats if seat.guest)

    @property
    def played(self) -> frozenset[str]:
        """The guests whose game it is, whether or not they still have their seats."""
        named = (guest for p in self.parts for guest in (p.guest, p.successor, p.member))
        return frozenset(filter(None, named))

    @property
    def people_playing(self) -> tuple[str, ...]:
        """The members, in seat order, less those for whom bots stand in."""
        return tuple(
            dict.fromkeys(seat.guest for seat in self.seats if seat.guest and not seat.bot)
        )

    @property
    def turn(self) -> int | None:
        return self.game.turn if self.game and self.status == "playing" else None

    @property
    def seat_on_turn(self) -> Seat | None:
        turn = self.turn
        return None if turn is None else self.seats[turn]

    @property
    def hints(self) -> bool:
        if self.options.hints is not None:
            return self.options.hints
        people = [seat for seat in self.seats if seat.guest or seat.replaced]
        return len(people) == 1 and len(self.seats) > 1

    @property
    def is_final(self) -> bool:
        return self.fixture is not None and self.fixture.round is None

    @property
    def friendly(self) -> bool:
        return self.ruling.friendly if self.ruling else self.options.friendly

    def seats_of(self, guest: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.guest == guest]

    def own_seat(self, guest: str | None) -> Seat | None:
        """The seat of the guest in person. Their others are for people who share their screen."""
        seats = self.seats_of(guest) if guest else []
        return min(seats, key=lambda seat: seat.arrival, default=None)

    def person_at(self, seat: Seat) -> str | None:
        """Whose finished games tell of this seat's strength."""
        return seat.member or (seat.guest if seat == self.own_seat(seat.guest) else None)

    def opening(self) -> ps.State:
        handicaps = [seat.handicap for seat in self.seats]
        return ps.new_game(len(self.seats), self.options.rules.for_engine(), handicaps)

    def with_seats(self, seat_ids: Sequence[int], **changes: Any) -> "Table":
        seats = (seat._replace(**changes) if seat.id in seat_ids else seat for seat in self.seats)
        return self._replace(seats=tuple(seats))

    def with_moves(self, **changes: Any) -> "Table":
        return self._replace(moves=self.moves._replace(**changes))

    def with_clock(self, **changes: Any) -> "Table":
        return self._replace(clock=self.clock._replace(**changes))

    def with_ending(self, **changes: Any) -> "Table":
        return self._replace(ending=self.ending._replace(**changes))

    def with_requests(self, **changes: Any) -> "Table":
        return self._replace(requests=self.requests._replace(**changes))

    def with_guests(self, **changes: Any) -> "Table":
        return self._replace(guests=self.guests._replace(**changes))

    def with_run(self, **changes: Any) -> "Table":
        return self._replace(run=self.run._replace(**changes))
