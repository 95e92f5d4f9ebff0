"""The options as the API takes them, with their limits and defaults."""

import operator
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, GetPydanticSchema, TypeAdapter, model_validator
from pydantic_core.core_schema import literal_schema

from photosynthesis.bots import LADDER

from ..platform import Refusal
from ..platform.parsing import AnyCase, Input
from . import options

Seats = Annotated[int, Field(ge=2, le=4)]
Revolutions = Literal[2, 3, 4]
Visibility = Annotated[Literal["private", "public"], AnyCase]
Order = Annotated[Literal["random", "seated"], AnyCase]
Level = Annotated[str, GetPydanticSchema(lambda *_: literal_schema([*LADDER])), AnyCase]
Species = Annotated[Literal["oak", "spruce", "poplar", "maple"], AnyCase]
BotSpeed = Annotated[options.BotSpeed, AnyCase]

_VALUES = TypeAdapter(options.Options)
_PACE: TypeAdapter[options.Pace] = TypeAdapter(options.Pace)


class RuleOptions(Input):
    revolutions: Revolutions = 3
    shade_blocks: bool = False
    last_light: bool = False


class Untimed(Input):
    kind: Literal["untimed"]


class Live(Input):
    kind: Literal["live"]
    bank: int = Field(default=600, ge=30, le=7200, description="Seconds for the whole game.")
    increment: int = Field(default=15, ge=0, le=300, description="Seconds added after each turn.")


class Slow(Input):
    kind: Literal["slow"]
    days: int = Field(default=1, ge=0, le=14, description="Days for each turn; 0 with `hours`.")
    hours: int | None = Field(
        default=None, ge=1, le=23, description="Nights are not charged.", exclude_if=operator.not_
    )

    @model_validator(mode="before")
    @classmethod
    def _hours_alone(cls, sent: object) -> object:
        return {"days": 0, **sent} if isinstance(sent, dict) and sent.get("hours") else sent

    @model_validator(mode="after")
    def _days_or_hours(self) -> Self:
        if bool(self.days) == bool(self.hours):
            raise Refusal("invalid_request", field="days", cause="give 1 to 14 days, or hours")
        return self


def _any_case_kind(pace: object) -> object:
    if isinstance(pace, dict) and isinstance(pace.get("kind"), str):
        return {**pace, "kind": pace["kind"].strip().lower()}
    return pace


Pace = Annotated[
    Untimed | Live | Slow, Field(discriminator="kind"), BeforeValidator(_any_case_kind)
]


def chosen_pace(pace: Pace) -> options.Pace:
    return _PACE.validate_python(pace.model_dump())


class Options(Input):
    seats: Seats
    rules: RuleOptions = RuleOptions()
    visibility: Visibility = "private"
    order: Order = "random"
    spectators: bool = True
    hints: bool | None = Field(default=None, description="Null: on for one person against bots.")
    pace: Pace = Untimed(kind="untimed")
    bot_speed: BotSpeed = "normal"
    chances: bool = Field(default=True, description="Whether the chances of winning may be shown.")
    even_out: bool = Field(default=False, description="Whether handicaps follow the results.")
    minutes: Literal[45] | None = Field(default=None, description="Sets the length and the pace.")
    friendly: bool = Field(default=False, description="It counts for nothing in its group.")

    def chosen(self) -> options.Options:
        return _VALUES.validate_python(self.model_dump())


class RuleChanges(Input):
    revolutions: Revolutions | None = None
    shade_blocks: bool | None = None
    last_light: bool | None = None


class OptionChanges(Input):
    """Options that are left out, or null, stay as they are. So do single `rules`, unlike `pace`."""

    seats: Seats | None = None
    rules: RuleChanges | None = None
    visibility: Visibility | None = None
    order: Order | None = None
    spectators: bool | None = None
    hints: bool | None = None
    pace: Pace | None = None
    bot_speed: BotSpeed | None = None
    chances: bool | None = None
    even_out: bool | None = None
    minutes: Literal[45] | None = Field(None, description="Another length or pace turns it off.")
    friendly: bool | None = None

    def applied_to(self, current: options.Options) -> options.Options:
        before, changes = current.to_dict(), self.model_dump(exclude_none=True)
        rules = before["rules"] | changes.get("rules", {})
        after = _VALUES.validate_python(before | changes | {"rules": rules})
        same = (after.pace, after.rules.revolutions) == (current.pace, current.rules.revolutions)
        return after if same or self.minutes else replace(after, minutes=None)


class HelpChanges(Input):
    """What is left out, or null, stays as it is."""

    hints: bool | None = None
    takebacks: bool | None = None
    time: Annotated[options.ExtraTime, AnyCase] | None = None

    def applied_to(self, current: options.Help) -> options.Help:
        return replace(current, **self.model_dump(exclude_none=True))
