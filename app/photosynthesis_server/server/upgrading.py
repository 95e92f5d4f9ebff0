"""Upgrading the database during a rolling deploy.

A hosting service stops the older server only once the new one looks healthy, and the new one may
migrate only once the older has stopped. So it answers health checks while it waits.
"""

import asyncio
import socket
import time

import uvicorn
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from ..platform import Refusal, logs
from ..platform.config.languages import translate
from ..platform.storage import Location
from ..platform.storage.migrate import OlderServerRunning
from ..platform.web import language_of
from ..platform.web.protocol import BoundedProtocol
from ..platform.web.responses import refuse
from .operating import upgrade

PATIENCE_SECONDS = 600
_RETRY_SECONDS = 1


async def upgrade_when_free(location: Location, listener: socket.socket) -> None:
    try:
        await upgrade(location)
        return
    except OlderServerRunning as error:
        logs.warning("waiting for older servers to stop", advice=str(error))
    config = uvicorn.Config(
        _answer_meanwhile,
        http=BoundedProtocol,
        ws="websockets-sansio",
        lifespan="off",
        log_config=None,
        access_log=False,
    )
    server = uvicorn.Server(config)
    waiting = asyncio.create_task(_keep_trying(location))
    waiting.add_done_callback(lambda _: setattr(server, "should_exit", True))
    await server.serve([listener.dup()])
    await waiting


async def _keep_trying(location: Location) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        await asyncio.sleep(_RETRY_SECONDS)
        try:
            await upgrade(location)
            return
        except OlderServerRunning:
            if time.monotonic() > deadline:
                raise


async def _answer_meanwhile(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    response: Response
    if scope["path"].endswith("/healthz"):
        response = JSONResponse({"status": "ok"})
    elif "/api/" in scope["path"] or scope["path"].endswith("/readyz"):
        response = refuse(Refusal("unavailable"))
    else:
        text = translate(language_of(Request(scope)), "load.upgrading")
        response = PlainTextResponse(text, 503, {"refresh": "5", "cache-control": "no-store"})
    await response(scope, receive, send)
