"""Who is calling."""

import re
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import APIKeyCookie, HTTPBearer
from starlette.requests import HTTPConnection

from ...platform import Guest, Refusal, limits
from ...platform.config.settings import Settings
from ...platform.web import Given
from ...platform.web.origins import bearer_token, is_https, require_own_origin
from ...platform.web.routing import parts_of
from .devices import MAX_AGENT, Browser, Device, Devices
from .refusals import GuestRefusal

COOKIE = "photosynthesis_guest"
# The longest that browsers keep one.
_COOKIE_SECONDS = 400 * 24 * 60 * 60
# The longest name, and a port.
_MAX_HOST = 259


async def identify_device(connection: HTTPConnection) -> Device | None:
    """A wrong bearer token is an error. An outdated cookie just makes its holder nobody."""
    parts = parts_of(connection)
    if token := bearer_token(connection):
        if device := await parts[Devices].find(token, browser_of(connection)):
            return device
        raise GuestRefusal("bad_token")
    if token := connection.cookies.get(COOKIE):
        require_own_origin(connection, parts[Settings])
        return await parts[Devices].find(token, browser_of(connection))
    return None


def token_of(connection: HTTPConnection) -> str:
    return bearer_token(connection) or connection.cookies.get(COOKIE, "")


def browser_of(connection: HTTPConnection) -> Browser:
    headers = connection.headers
    site = re.sub(r":\d+$", "", headers.get("host", "")[:_MAX_HOST]).lower()
    return Browser(headers.get("user-agent", "")[:MAX_AGENT], site)


def set_cookie(
    request: Request, response: Response, token: str, seconds: int = _COOKIE_SECONDS
) -> None:
    settings = parts_of(request)[Settings]
    response.set_cookie(
        COOKIE,
        token,
        max_age=seconds,
        path=settings.root_path or "/",
        secure=is_https(request, settings),
        httponly=True,
        samesite="lax",
    )


def renew_cookie(request: Request, response: Response) -> None:
    if (token := request.cookies.get(COOKIE)) and not bearer_token(request):
        set_cookie(request, response, token)


def clear_cookie(request: Request, response: Response) -> None:
    if not bearer_token(request):
        set_cookie(request, response, "", seconds=0)


async def _browser(request: Request) -> Browser:
    return browser_of(request)


async def _visitor(request: Request) -> Guest | None:
    device = await identify_device(request)
    return device and device.guest


async def _calling_device(
    request: Request,
    # These two only tell OpenAPI how a guest is known.
    _bearer: Annotated[object, Depends(HTTPBearer(auto_error=False))],
    _cookie: Annotated[object, Depends(APIKeyCookie(name=COOKIE, auto_error=False))],
) -> Device:
    if device := await identify_device(request):
        return device
    raise Refusal("no_guest")


CallingDevice = Annotated[Device, Depends(_calling_device)]


async def _caller(device: CallingDevice) -> Guest:
    return device.guest


CallingBrowser = Annotated[Browser, Depends(_browser)]
Visitor = Annotated[Guest | None, Depends(_visitor)]
Caller = Annotated[Guest, Depends(_caller)]


async def _count(guest: Caller, limiter: Given[limits.Limiter]) -> None:
    limiter.spend(limits.COMMANDS, guest.id)


# The `dependencies` of a route that counts as one of the caller's commands.
COUNTED = [Depends(_count)]
