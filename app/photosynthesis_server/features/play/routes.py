from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import Annotated, Any

from fastapi import Body, Depends, Request, Response, WebSocket
from pydantic import BaseModel

from ...platform import compression
from ...platform.parsing import Input
from ...platform.secret_codes import new_public_id
from ...platform.web import Given, api_router, compressed_response, json_response
from ...platform.web.sockets import Sockets
from ...rooms import Dispatcher, Rooms
from ...tables import commands, view_of
from ...tables.option_inputs import Level
from ...tables.schemas import View
from ..guests.dependencies import Caller
from .dependencies import Watched
from .messages import Ack, socket_schema
from .socket import TableSockets

router = api_router("play")


class VersionedView(BaseModel):
    version: int
    view: View


class Version(BaseModel):
    version: int


class BotChoice(Input):
    level: Level


async def _submitter(
    id: str, guest: Caller, rooms: Given[Rooms], dispatcher: Given[Dispatcher]
) -> Callable[[commands.Command], Awaitable[int]]:
    async def submit(command: commands.Command) -> int:
        async with rooms.visit(id, fresh=False) as room:
            return await dispatcher.submit(room, guest, command)

    return submit


# Sends the caller's command to the table of the path.
Submit = Annotated[Callable[[commands.Command], Awaitable[int]], Depends(_submitter)]


@router.get("/tables/{id}", response_model=VersionedView)
async def read_table(room: Watched) -> Response:
    return json_response({"version": room.table.version, "view": view_of(room.table)})


@router.post("/tables/{id}/commands")
async def send_command(command: Annotated[commands.Command, Body()], submit: Submit) -> Ack:
    return Ack(type="ack", id=command.id, version=await submit(command))


@router.post("/tables/{id}/bots")
async def add_bot(body: BotChoice, submit: Submit) -> Version:
    command = commands.AddBot(type="add_bot", id=new_public_id(), level=body.level)
    return Version(version=await submit(command))


@router.post("/tables/{id}/start")
async def start(submit: Submit) -> Version:
    command = commands.Start(type="start", id=new_public_id())
    return Version(version=await submit(command))


@router.post("/tables/{id}/leave")
async def leave(submit: Submit) -> Version:
    command = commands.Leave(type="leave", id=new_public_id())
    return Version(version=await submit(command))


@router.get("/socket-schema.json", response_model=dict[str, Any])
async def read_socket_schema(request: Request) -> Response:
    """A JSON Schema of the messages on `/tables/{id}/socket`."""
    return compressed_response(request, socket_schema_body())


@cache
def socket_schema_body() -> compression.Body:
    return compression.Body.of_json(socket_schema())


@router.websocket("/tables/{id}/socket")
async def follow_table(
    socket: WebSocket, id: str, sockets: Given[Sockets], tables: Given[TableSockets]
) -> None:
    await sockets.serve(socket, partial(tables.admit, socket, id))
