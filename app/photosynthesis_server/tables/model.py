"""All that a table's log says of it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import photosynthesis as ps

from .events import Desertion, Origin, PauseReason, RequestKind
from .options import Options, Pace

STAND_IN = "strong"

Status = Literal["lobby", "playing", "finished"]
Outcome = Literal["granted", "refused", "withdrawn", "lapsed"]


class Guest(NamedTuple):
    id: str
    name: str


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


class Settled(NamedTuple):
    id: int
    kind: RequestKind
    outcome: Outcome


class No(NamedTuple):
    """A request that was refused in this turn."""

    request: Request
    voter: str
    at: int


class Table(NamedTuple):
    id: str
    options: Options
    origin: Origin
    host: str | None
    opened_by: str | None = None
    version: int = 0
    # The latest event that lists show, which is any but a move within a turn.
    listed_version: int = 0
    updated_at: int = 0
    status: Status = "lobby"
    seats: tuple[Seat, ...] = ()
    seats_made: int = 0

    game: ps.State | None = None
    step: int = 0
    log: tuple[dict[str, Any], ...] = ()
    result: ps.Result | None = None
    finished_at: int | None = None
    # The seats as they were at the end. Who is removed or let in afterwards changes no result.
    final_seats: tuple[Seat, ...] = ()
    # The game before each act of this turn; and of the turn before, until the next player acts.
    this_turn: tuple[ps.State, ...] = ()
    ended_turn: tuple[ps.State, ...] = ()
    undos: int = 0
    # The places of the seats at which a bot has made a move.
    bot_played: tuple[int, ...] = ()

    # Each seat's time as of `clock_since`, from when the seat on turn is using it up.
    remaining: tuple[int, ...] | None = None
    clock_since: int = 0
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

    requests: tuple[Request, ...] = ()
    settled: tuple[Settled, ...] = ()
    noes: tuple[No, ...] = ()
    muted: frozenset[str] = frozenset()
    spectators_muted: bool = False
    removed: frozenset[str] = frozenset()
    invite_version: int = 0
    # How many events each guest has caused, moves aside.
    changes: Mapping[str, int] = MappingProxyType({})
    # Every guest whom the log names.
    mentioned: frozenset[str] = frozenset()

    rematch: str | None = None
    games_before: int = 0
    # The seat that offered the rematch, and each seat's answer, by their ids.
    offered_by: int | None = None
    playing_again: Mapping[int, bool] = MappingProxyType({})
    # This lobby is as it was offered, so it starts when the last person says yes.
    starts_itself: bool = False

    group: str | None = None
    # The group that it will belong to, once all its players have joined that.
    offered_group: str | None = None

    @property
    def members(self) -> frozenset[str]:
        """The guests who own a seat."""
        return frozenset(seat.guest for seat in self.seats if seat.guest)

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

    def seats_of(self, guest: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.guest == guest]

    def own_seat(self, guest: str | None) -> Seat | None:
        """The seat of the guest in person. Their others are for people who share their screen."""
        seats = self.seats_of(guest) if guest else []
        return min(seats, key=lambda seat: seat.arrival, default=None)

    def tally(self, seat: Seat) -> int:
        """Its wins in this run of rematches, this game included."""
        return seat.wins + bool(self.result and self.seats.index(seat) in self.result.winners)

    def but(self, **changes: Any) -> "Table":
        """`_replace` for the path of every move: that one looks up each of these many fields."""
        values: list[Any] = [*self]
        for name, value in changes.items():
            values[_PLACES[name]] = value
        return tuple.__new__(Table, values)

    def with_seats(self, seat_ids: Sequence[int], **changes: Any) -> "Table":
        seats = (seat._replace(**changes) if seat.id in seat_ids else seat for seat in self.seats)
        return self._replace(seats=tuple(seats))


_PLACES = {name: place for place, name in enumerate(Table._fields)}
