"""The least that a broadcast can cost on our stack: `python -m bench.load.bare PORT`."""

import contextlib
import sys

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.server.serving import uvicorn_config

app = FastAPI()
sockets: list[WebSocket] = []


@app.get("/")
async def ready() -> None:
    """For the benchmark to wait on."""


@app.websocket("/")
async def echo_to_all(socket: WebSocket) -> None:
    await socket.accept()
    sockets.append(socket)
    await socket.send_text("hello")
    with contextlib.suppress(WebSocketDisconnect):
        while True:
            text = await socket.receive_text()
            for each in sockets:
                await each.send_text(text)


if __name__ == "__main__":
    config = uvicorn_config(lambda: app, Settings())
    config.port = int(sys.argv[1])
    uvicorn.Server(config).run()
