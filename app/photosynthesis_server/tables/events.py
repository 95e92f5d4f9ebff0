"""Everything that can happen at a table. `rooms/codec.py` stores these, and `folding` applies them.

Stored logs are replayed for good, so a kind and its fields keep their names and their meaning.
New behaviour gets a new kind, or a new field with a default.

No field is a plain `str`: its type says whether it names a person, which `naming` goes by.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Literal, NamedTuple, TypeVar, dataclass_transform

from .form import Form
from .options import NO_HELP, Help, Options, Pace
from .rests import Rest


class Names(Enum):
    """Whom a text field names."""

    GUEST = auto()
    SEAT = auto()
    SENDER = auto()
    OWNER = auto()
    NOBODY = auto()


GuestId = Annotated[str, Names.GUEST]
# The name of the seat `seat_id`; without that field, of the seat that is being added.
# Like the next two, it may be empty: see `shown_names`.
SeatName = Annotated[str, Names.SEAT]
# The name of the guest who sent the command.
SenderName = Annotated[str, Names.SENDER]
# The name of someone at the screen of the guest in the field `guest`.
OwnersName = Annotated[str, Names.OWNER]
Action = Annotated[str, Names.NOBODY]
EndReason = Annotated[str, Names.NOBODY]
GroupId = Annotated[str, Names.NOBODY]
Level = Annotated[str, Names.NOBODY]
Species = Annotated[str, Names.NOBODY]
TableId = Annotated[str, Names.NOBODY]

Origin = Literal["lobby", "rematch", "branch", "record", "practice"]
RequestKind = Literal["seat", "takeback", "abandon", "pace", "hints"]
PauseReason = Literal["requested", "outage", "deserted"]
Desertion = Literal["offline", "timeouts", "bots"]

# The name that each class is stored under.
KINDS: dict[type, str] = {}

_Class = TypeVar("_Class", bound=type)


@dataclass_transform()
def _event(kind: str) -> Callable[[_Class], _Class]:
    def declare(cls: _Class) -> _Class:
        dataclass(frozen=True)(cls)
        KINDS[cls] = kind
        return cls

    return declare


# Opening and arranging a table


@dataclass(frozen=True, slots=True)
class FirstSeat:
    name: SeatName
    species: Species
    guest: GuestId | None = None
    bot: Level | None = None
    replaced: bool = False
    wins: int = 0
    member: GuestId | None = None
    help: Help = NO_HELP
    handicap: int = 0
    form: Form | None = None
    by_host: bool = False


@dataclass(frozen=True, slots=True)
class SatOut:
    """Someone with wins in this run of rematches, and no seat at this table."""

    guest: GuestId
    name: OwnersName
    wins: int
    own: bool


@dataclass(frozen=True, slots=True)
class Fixture:
    """A table's place in its group's season. Without a round, it is the final."""

    season: int
    round: int | None


@_event("created")
class Created:
    """The first event of every log. Most fields with defaults carry over to a rematch."""

    origin: Origin
    options: Options
    host: GuestId | None
    seats: tuple[FirstSeat, ...]
    # For a record: the guest in whose list it stands. They have no seat and no say.
    opened_by: GuestId | None = None
    games_before: int = 0
    removed: tuple[GuestId, ...] = ()
    muted: tuple[GuestId, ...] = ()
    spectators_muted: bool = False
    # Each seat's place, from 1, in the order that people sat down in.
    arrivals: tuple[int, ...] = ()
    # For a rematch that was offered, or a group's split: the seats that wait for their owners' yes.
    held: tuple[int, ...] = ()
    starts_itself: bool = False
    group: GroupId | None = None
    offered_group: GroupId | None = None
    sat_out: tuple[SatOut, ...] = ()
    fixture: Fixture | None = None


@_event("configured")
class Configured:
    options: Options


@_event("seated")
class Seated:
    name: SeatName
    species: Species
    guest: GuestId | None = None
    bot: Level | None = None
    wins: int = 0
    member: GuestId | None = None
    help: Help = NO_HELP
    handicap: int = 0
    form: Form | None = None
    by_host: bool = False


@_event("seated_again")
class SeatedAgain:
    """All the people at one screen, who play the rematch after all."""

    seats: tuple[Seated, ...]


@_event("moved")
class Moved:
    """A member who had a seat at another's screen sits down in it from their own device."""

    seat_id: int


@_event("confirmed")
class Confirmed:
    """The owner of seats that were held has said yes."""

    seat_ids: tuple[int, ...]


@_event("unseated")
class Unseated:
    seat_ids: tuple[int, ...]


@_event("seat_changed")
class SeatChanged:
    """What is None stays. `form` is from its owner's answer."""

    seat_id: int
    name: SeatName
    species: Species
    help: Help | None = None
    handicap: int | None = None
    form: Form | None = None
    by_host: bool | None = None
    # It is no longer a member's seat.
    released: bool = False


@_event("evened_out")
class EvenedOut:
    """Either way, the host's own figures go."""

    on: bool


@_event("assessed")
class Assessed:
    """What the finished games of these seats' people say."""

    seat_ids: tuple[int, ...]
    forms: tuple[Form, ...]


@_event("handicapped")
class Handicapped:
    """In the order of the seats."""

    handicaps: tuple[int, ...]


@_event("reordered")
class Reordered:
    order: tuple[int, ...]


@_event("started")
class Started:
    """Seats that are not in `order` are given up. A record or a branch begins with `actions`."""

    order: tuple[int, ...]
    actions: tuple[Action, ...] | None = None
    # Seats whose live clocks wait until their owners are at the table.
    absent: tuple[int, ...] = ()
    # None of its players is a member of the table's group, so it is not that group's game.
    ungrouped: bool = False
    # In that order, if they are not those that the seats had in the lobby.
    handicaps: tuple[int, ...] = ()


# Playing


@_event("act")
class Acted:
    actions: tuple[Action, ...]


@_event("undo")
class Undone:
    pass


@_event("rewound")
class Rewound:
    """A turn is taken back after bots have replied. This many acts of the game stay."""

    acts: int


@_event("arrived")
class Arrived:
    seat_ids: tuple[int, ...]


@_event("time_returned")
class TimeReturned:
    """The turn of a slow game gets back the time that the server has been away during it.

    A game that is about to be given up as deserted gets none, and with that a new week.
    """

    milliseconds: int


@_event("time_given")
class TimeGiven:
    by: int
    seat_id: int
    milliseconds: int


@_event("timeout")
class TimedOut:
    actions: tuple[Action, ...]


@_event("plan_played")
class PlanPlayed:
    """Time has run out, and the player had chosen that their plan is played then."""

    actions: tuple[Action, ...]


@_event("excused")
class Excused:
    seat_id: int
    rest: Rest


@_event("nudged")
class Nudged:
    by: int


@_event("paused")
class Paused:
    reason: PauseReason
    since: int
    # Whether a clock that has all but run out is given time to play the turn.
    refill: bool = True
    cause: Desertion | None = None


@_event("resumed")
class Resumed:
    pass


@_event("resigned")
class Resigned:
    winners: tuple[int, ...]


@_event("deserted")
class Deserted:
    """Nobody plays on in a game whose result is waited for. It ends as abandoned."""


@dataclass(frozen=True, slots=True)
class Ending:
    reason: EndReason
    winners: tuple[int, ...]
    replaced: tuple[int, ...] = ()


@_event("closed")
class Closed:
    """An imported record ends as it says, or without a result."""

    result: Ending | None


@_event("rematched")
class Rematched:
    """The next game started at once. Only stored logs have this."""

    table: TableId
    wait_for_arrivals: bool = False


@_event("rematch_offered")
class RematchOffered:
    """The next table is a lobby. `seat_ids` are the sender's, who thereby says yes."""

    table: TableId
    seat_ids: tuple[int, ...]
    change: bool
    # None of its players is a member of this table's group.
    ungrouped: bool = False
    # The seats whose members no longer play at that screen.
    released: tuple[int, ...] = ()


@_event("rematch_answered")
class RematchAnswered:
    seat_ids: tuple[int, ...]
    agree: bool


@_event("wins_dropped")
class WinsDropped:
    """Those at this guest's screen who sit out leave the tally, and their names with them."""

    guest: GuestId


# People


@_event("removed")
class Removed:
    """By the host. Without a sender, the guest has been deleted."""

    guest: GuestId
    level: Level


@_event("stood_in")
class StoodIn:
    seat_ids: tuple[int, ...]
    level: Level
    # By the server, for people who let turn after turn run out. It is as if they had left.
    silent: bool = False


@_event("reclaimed")
class Reclaimed:
    seat_id: int


@_event("vouched")
class Vouched:
    """Whether the person who was given the sender's seat was rightly given it.

    Without a sender, its owner has let the time for saying so pass.
    """

    seat_id: int
    agree: bool


@_event("host_changed")
class HostChanged:
    guest: GuestId | None


@_event("muted")
class Muted:
    """Without a guest, it is about all spectators."""

    guest: GuestId | None
    muted: bool


@_event("merged")
class Merged:
    """`guest` has turned out to be the same person as `into`, and exists no longer."""

    guest: GuestId
    into: GuestId


# Groups


@_event("group_offered")
class GroupOffered:
    """A group has been made from this table's run of games, and its players may join."""

    group: GroupId


@_event("grouped")
class Grouped:
    """All its players have joined, so the table now belongs to the group."""

    group: GroupId


@_event("ruled")
class Ruled:
    """Whether a game that has begun counts in its group. With `group`, it is added to that one."""

    by: GuestId
    friendly: bool
    group: GroupId | None = None


# Requests, and how they end


@dataclass(frozen=True, slots=True)
class NewRequest:
    kind: RequestKind
    name: SenderName
    seat_id: int | None
    # Stored by the first release. Nothing depends on it.
    owner_away: bool | None = None
    # For a seat: the others at its screen that are asked for with it.
    more_seat_ids: tuple[int, ...] = ()
    pace: Pace | None = None
    # For a seat: its owner is connected, so it takes their yes.
    owner_here: bool = False


@_event("asked")
class Asked:
    request: NewRequest


@_event("answered")
class Answered:
    request_id: int
    agree: bool
    owner_here: bool = False


@_event("lapsed")
class Lapsed:
    request_id: int


@_event("handed_over")
class HandedOver:
    """`host` is whether the host's role goes with the seats."""

    request_id: int
    seat_ids: tuple[int, ...]
    host: bool


@_event("taken_back")
class TakenBack:
    request_id: int


@_event("abandoned")
class Abandoned:
    request_id: int


@_event("pace_changed")
class PaceChanged:
    request_id: int
    pace: Pace
    absent: tuple[int, ...] = ()


@_event("hints_allowed")
class HintsAllowed:
    request_id: int


@_event("unchanged")
class Unchanged:
    """A command that found nothing to do. It is logged so that its repeat does nothing either."""


Event = (
    Created
    | Configured
    | Seated
    | SeatedAgain
    | Moved
    | Confirmed
    | Unseated
    | SeatChanged
    | EvenedOut
    | Assessed
    | Handicapped
    | Reordered
    | Started
    | Acted
    | Undone
    | Rewound
    | Arrived
    | TimeReturned
    | TimeGiven
    | TimedOut
    | PlanPlayed
    | Excused
    | Nudged
    | Paused
    | Resumed
    | Resigned
    | Deserted
    | Closed
    | Rematched
    | RematchOffered
    | RematchAnswered
    | WinsDropped
    | Removed
    | StoodIn
    | Reclaimed
    | Vouched
    | HostChanged
    | Muted
    | Merged
    | GroupOffered
    | Grouped
    | Ruled
    | Asked
    | Answered
    | Lapsed
    | HandedOver
    | TakenBack
    | Abandoned
    | PaceChanged
    | HintsAllowed
    | Unchanged
)
Move = Acted | Undone | TimedOut | PlanPlayed


class Envelope(NamedTuple):
    """One line of a table's log: an event, when and by whom it was caused, and what followed."""

    version: int
    at: int
    guest: str | None
    event: Event
    then: tuple[Event, ...] = ()
    # Recognises the command if it is sent again.
    receipt: bytes | None = None
