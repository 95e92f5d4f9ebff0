"""What happens to every request before its route, and to every response after."""

import asyncio
import contextlib
import time
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import limits, logs, metrics
from ..config.settings import Settings
from ..errors import Refusal
from ..jobs.idling import Idling
from ..parts import Declared, Parts
from .assets import Assets
from .origins import address_of, bearer_token, require_own_origin
from .responses import refuse
from .routing import API

_READING = ("GET", "HEAD", "OPTIONS")
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    # Nothing leaves for other sites, and requests to our own still carry their origin.
    "referrer-policy": "same-origin",
    "x-robots-tag": "noindex, nofollow",
    "x-content-type-options": "nosniff",
}


class LargeBody(NamedTuple):
    """A route that takes more bytes than the others."""

    path: str
    limit: int


class StreamedBody(NamedTuple):
    """A route that first checks its caller, and then reads the body itself, within its limit."""

    path: str


class RequestMiddleware:
    def __init__(self, app: ASGIApp, parts: Parts) -> None:
        self._app = app
        self._settings = parts[Settings]
        self._root = self._settings.root_path
        self._assets = parts[Assets]
        self._limiter = parts[limits.Limiter]
        self._idling = parts[Idling]
        self._body_limits = dict(parts[Declared].of(LargeBody))
        self._streamed = {path for (path,) in parts[Declared].of(StreamedBody)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Some proxies strip the sub-path and some do not.
        if self._root and f"{scope.get('path')}/".startswith(f"{self._root}/"):
            scope["path"] = scope["path"].removeprefix(self._root) or "/"
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._serve_socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            address = address_of(HTTPConnection(scope))
            async with self._idling.kept_awake(), self._limiter.place(address):
                await self._app(scope, receive, send)
        except Refusal:
            await send({"type": "websocket.close"})

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, began, status = Request(scope, receive), time.monotonic(), 0

        async def send_guarded(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                # By this a page tells our answers from a tunnel's, and one build from another.
                headers["photosynthesis-build"] = self._assets.build
            await send(message)

        try:
            address = address_of(request)
            body = await self._admit(request, address)
            reading = receive if body is None else _replay(body, receive)
            needs_database = scope["path"].startswith((API, "/readyz"))
            awake = self._idling.kept_awake() if needs_database else contextlib.nullcontext()
            async with awake, self._limiter.place(address):
                await self._app(scope, reading, send_guarded)
        except ClientDisconnect:
            return
        except Exception as error:
            if not isinstance(error, Refusal):
                logs.failure("request failed", error, route=_route(scope))
            if not status:
                refusal = error if isinstance(error, Refusal) else Refusal("internal_error")
                await refuse(refusal)(scope, receive, send_guarded)
        metrics.REQUESTS.labels(_route(scope), status).inc()
        log = logs.debug if request.method in _READING and status < 500 else logs.info
        milliseconds = round((time.monotonic() - began) * 1000)
        log("request", method=request.method, route=_route(scope), status=status, ms=milliseconds)

    async def _admit(self, request: Request, address: str) -> bytes | None:
        """Check the request, and read its body, unless that is streamed."""
        if not request.scope["path"].startswith(("/static/", "/healthz", "/readyz")):
            self._limiter.spend(limits.REQUESTS, address)
        if request.method in _READING:
            return b""
        if not bearer_token(request):
            require_own_origin(request, self._settings)
        if request.scope["path"] in self._streamed:
            return None
        # The origin has been checked, so JSON is welcome under any label, as `curl -d` sends it.
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        limit = self._body_limits.get(request.scope["path"], limits.MAX_BODY_BYTES)
        return await _read_body(request, limit)


async def _read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise Refusal("too_large", limit=limit)
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise Refusal("too_large", limit=limit)
    except TimeoutError:
        raise Refusal("request_timeout") from None
    return bytes(body) if body.strip() else b""


def _replay(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again


def _route(scope: Scope) -> str:
    """The route's pattern, which unlike the path holds no table's id and no invite."""
    return str(getattr(scope.get("route"), "path", "unrouted")).removeprefix(API)
