"""What a guest can send to a table."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, model_validator

import photosynthesis as ps

from ..platform import Refusal
from ..platform.parsing import AnyCase, Input, Name, refusal_for
from ..platform.text import MAX_CHAT, clean_chat
from .form import Experience
from .option_inputs import HelpChanges, Level, OptionChanges, Pace, Species

MAX_ID = 64
MAX_ACTIONS = 40

Number = Annotated[int, Field(ge=0, lt=2**31)]
GuestId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,64}$")]
Phrase = Literal[
    "hello", "good_luck", "well_played", "wow", "oops", "one_moment", "thanks", "good_game"
]


def _space(name: str) -> str:
    if name not in ps.SPACES:
        raise ValueError("spaces run from a1 to g4")
    return name


class _Command(Input):
    id: str = Field(max_length=MAX_ID, description="New for this guest at this table.")


class _ForOnePerson(_Command):
    seat_id: Number | None = Field(None, description="Who at a shared screen it is from.")


class Act(_Command):
    type: Literal["act"]
    step: Number
    actions: list[str] = Field(min_length=1, max_length=MAX_ACTIONS, examples=[["grow b2"]])


class Undo(_Command):
    type: Literal["undo"]
    step: Number


class Configure(_Command):
    type: Literal["configure"]
    options: OptionChanges


class Start(_Command):
    type: Literal["start"]


class AddBot(_Command):
    type: Literal["add_bot"]
    level: Level


class AddSeat(_Command):
    type: Literal["add_seat"]
    name: Name


class SetSeat(_Command):
    type: Literal["set_seat"]
    seat_id: Number
    name: Name | None = None
    species: Species | None = None
    experience: Annotated[Experience, AnyCase] | None = None
    handicap: int | None = Field(None, ge=0, le=ps.MAX_HANDICAP)
    help: HelpChanges | None = None


class EvenOut(_Command):
    type: Literal["even_out"]
    on: bool = True


class GiveTime(_Command):
    type: Literal["give_time"]
    seat_id: Number = Field(description="Who gets it.")


class MoveSeat(_Command):
    type: Literal["move_seat"]
    seat_id: Number
    position: int = Field(ge=0, le=3)


class Remove(_Command):
    type: Literal["remove"]
    seat_id: Number | None = None
    guest: GuestId | None = None


class MakeHost(_Command):
    type: Literal["make_host"]
    guest: GuestId


class Mute(_Command):
    type: Literal["mute"]
    guest: GuestId | None = None
    muted: bool = True


class Leave(_Command):
    type: Literal["leave"]
    seat_id: Number | None = None
    if_held: bool = Field(False, description="Only decline: a seat that has been taken is kept.")


class Nudge(_Command):
    type: Literal["nudge"]
    seat_id: Number = Field(description="The one on turn.")


class Replace(_Command):
    type: Literal["replace"]
    seat_id: Number


class Reclaim(_Command):
    type: Literal["reclaim"]
    seat_id: Number


class Vouch(_Command):
    type: Literal["vouch"]
    agree: bool = Field(description="Whether it was right to give your seat to who has it now.")


class Resign(_ForOnePerson):
    type: Literal["resign"]


class AskTakeback(_Command):
    type: Literal["ask_takeback"]
    step: Number


class AskAbandon(_ForOnePerson):
    type: Literal["ask_abandon"]


class AskSeat(_Command):
    type: Literal["ask_seat"]
    seat_id: Number | None = None
    name: Name | None = None
    all_seats: bool = Field(False, description="Ask for every seat that its owner has.")
    lost: bool = Field(
        False, description="Be refused if only its owner could agree, and they are offline."
    )


class AskPace(_Command):
    type: Literal["ask_pace"]
    pace: Pace
    seat_id: Number | None = None


class AskHints(_Command):
    type: Literal["ask_hints"]
    seat_id: Number | None = None


class Answer(_Command):
    type: Literal["answer"]
    request_id: Number
    agree: bool


class Pause(_Command):
    type: Literal["pause"]


class Resume(_Command):
    type: Literal["resume"]


class PlayAgain(_Command):
    type: Literal["play_again"]
    agree: bool = True
    change: bool = Field(default=False, description="The next table waits for its host's `start`.")


class Chat(_ForOnePerson):
    type: Literal["chat"]
    text: Annotated[str, AfterValidator(clean_chat)] | None = Field(
        None, description=f"1 to {MAX_CHAT} characters."
    )
    phrase: Phrase | None = Field(
        None, description="In place of `text`. Everyone reads it in their own language."
    )

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.text is None) == (self.phrase is None):
            raise Refusal("invalid_request", field="chat.text", cause="give either text or phrase")
        return self


class Point(_ForOnePerson):
    type: Literal["point"]
    space: Annotated[str, AnyCase, AfterValidator(_space)] = Field(examples=["d4"])


class Join(NamedTuple):
    """Sitting down. It comes from a route, and has no id."""

    # That of the invite which was shown, or None if none was.
    invite_version: int | None


LoggedCommand = (
    Act
    | Undo
    | Configure
    | Start
    | AddBot
    | AddSeat
    | SetSeat
    | EvenOut
    | GiveTime
    | MoveSeat
    | Remove
    | MakeHost
    | Mute
    | Leave
    | Nudge
    | Replace
    | Reclaim
    | Vouch
    | Resign
    | AskTakeback
    | AskAbandon
    | AskSeat
    | AskPace
    | AskHints
    | Answer
    | Pause
    | Resume
    | PlayAgain
)
Command = Annotated[LoggedCommand | Chat | Point, Field(discriminator="type")]

COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def read_command(message: Any) -> Command:
    try:
        return COMMAND.validate_python(message)
    except ValidationError as invalid:
        raise refusal_for(invalid.errors()) from None
