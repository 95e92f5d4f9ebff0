"""The published schema of the socket's messages."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, RootModel
from pydantic.json_schema import models_json_schema

from ...platform.web.responses import PatchOp, Refused
from ...tables.commands import Command, Phrase
from ...tables.schemas import Named, View


class Snapshot(BaseModel):
    type: Literal["snapshot"]
    version: int
    view: View
    time: int
    build: str = Field(description="Names the version of the server's pages.")
    guest: str | None = Field(description="Who this socket is, as of its handshake.")


class Patch(BaseModel):
    type: Literal["patch"]
    version: int
    ops: list[PatchOp]


class Heartbeat(BaseModel):
    type: Literal["heartbeat"]
    version: int
    time: int


class Ack(BaseModel):
    type: Literal["ack"]
    id: str
    version: int


class CommandRefused(Refused):
    type: Literal["refused"]
    id: str | None = Field(description="Null if the message had none.")


class Person(BaseModel):
    guest: str
    name: str


class Presence(BaseModel):
    type: Literal["presence"]
    online: list[str] = Field(description="The seated guests who are connected.")
    spectators: list[Person] = Field(description="Up to 50 of those with a name.")
    spectator_count: int


class ChatLine(Named):
    number: int
    guest: str
    seat_id: int | None = Field(description="Null for a spectator, and in the oldest lines.")
    text: str = Field(description="For a phrase, its English.")
    phrase: Phrase | None
    deleted: bool = Field(description="Its writer was deleted, and `text` says so in English.")
    time: int
    ply: int | None = Field(
        description="How many of the game's actions came before it. A takeback can lower that. "
        "Null for a line from an earlier game, or an erased one."
    )


class ChatLines(BaseModel):
    type: Literal["chat"]
    messages: list[ChatLine]


class Pointed(Named):
    type: Literal["point"]
    guest: str
    space: str
    seat_id: int | None


class Stopping(BaseModel):
    type: Literal["stopping"]
    at: int | None = Field(description="When the operator will stop the server. Null: not now.")


class ServerMessage(RootModel[Any]):
    """What the server sends. Clients ignore types and fields that they do not know."""

    root: Annotated[
        Snapshot
        | Patch
        | Heartbeat
        | Ack
        | CommandRefused
        | Presence
        | ChatLines
        | Pointed
        | Stopping,
        Field(discriminator="type"),
    ]


class ClientMessage(RootModel[Any]):
    """What a client sends."""

    root: Command


def socket_schema() -> dict[str, Any]:
    references, definitions = models_json_schema(
        [(ServerMessage, "validation"), (ClientMessage, "validation")]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Photosynthesis Online socket messages",
        "anyOf": list(references.values()),
        **definitions,
    }
