"""What the host has chosen. These values have no limits; `option_inputs` has those of the API."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Literal

import photosynthesis as ps

SPECIES = ("oak", "spruce", "poplar", "maple")

Order = Literal["random", "seated"]
BotSpeed = Literal["instant", "fast", "normal", "slow"]
# The least first.
ExtraTime = Literal["usual", "more", "double", "unlimited"]


@dataclass(frozen=True, slots=True)
class Rules:
    revolutions: int
    shade_blocks: bool
    last_light: bool

    def for_engine(self) -> ps.Rules:
        return ps.Rules(**fields_of(self))


@dataclass(frozen=True, slots=True)
class Untimed:
    kind: Literal["untimed"]


@dataclass(frozen=True, slots=True)
class Live:
    """Both are seconds."""

    kind: Literal["live"]
    bank: int
    increment: int


@dataclass(frozen=True, slots=True)
class Slow:
    """A turn has either days, or hours of which its player's nights take none."""

    kind: Literal["slow"]
    days: int
    hours: int | None = None


Pace = Untimed | Live | Slow


@dataclass(frozen=True, slots=True)
class Options:
    """Events store this, so a new option needs a default that keeps earlier games as they were."""

    seats: int
    rules: Rules
    visibility: Literal["private", "public"]
    order: Order
    spectators: bool
    # None: on for one person against bots.
    hints: bool | None
    pace: Pace
    bot_speed: BotSpeed = "normal"
    chances: bool = True
    even_out: bool = False
    minutes: int | None = None
    friendly: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {**fields_of(self), "rules": fields_of(self.rules), "pace": shown_pace(self.pace)}


@dataclass(frozen=True, slots=True)
class Help:
    """What the host has given one seat."""

    hints: bool = False
    takebacks: bool = False
    time: ExtraTime = "usual"


NO_HELP = Help()


def free_species(taken: Container[str], wish: str | None = None) -> str:
    return next(each for each in (wish, *SPECIES) if each and each not in taken)


def fields_of(value: Any) -> dict[str, Any]:
    """Several times as quick as `dataclasses.asdict`, which matters at the end of every turn."""
    return {name: getattr(value, name) for name in value.__match_args__}


def shown_pace(pace: Pace) -> dict[str, Any]:
    """A pace of days has no `hours`."""
    return {name: value for name, value in fields_of(pace).items() if value is not None}
