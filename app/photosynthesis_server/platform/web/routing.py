"""How a feature writes its routes."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import HTTPConnection

from ..jobs.compute import Compute
from ..limits import WRONG_GUESSES, Limiter, Rate
from ..parsing import read_json
from ..parts import Parts
from .origins import address_of

API = "/api/v1"

if TYPE_CHECKING:
    _T = TypeVar("_T")
    Given = Annotated[_T, Depends()]
else:

    class Given:
        """A route's parameter `rooms: Given[Rooms]` is given the process's `Rooms`."""

        def __class_getitem__(cls, kind):
            async def part(connection: HTTPConnection):
                return parts_of(connection)[kind]

            return Annotated[kind, Depends(part)]


def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


def api_router(tag: str) -> APIRouter:
    return APIRouter(prefix=API, tags=[tag], route_class=_JsonRoute)


class _JsonRequest(Request):
    async def json(self) -> Any:
        if not hasattr(self, "_json"):
            self._json = read_json(await self.body())
        return self._json


class _JsonRoute(APIRoute):
    """Its body is parsed within our limits, and refused in our words."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_json


class Allowance:
    """What the caller's address may use. A route asks for it as `Allowed`."""

    def __init__(self, request: Request) -> None:
        self.address = address_of(request)
        self._parts = parts_of(request)

    def spend(self, rate: Rate) -> None:
        self._parts[Limiter].spend(rate, self.address)

    def guessing(self, rate: Rate = WRONG_GUESSES) -> AbstractContextManager[None]:
        return self._parts[Limiter].guessing(rate, self.address)

    async def compute(self, task: Callable[..., Any], *arguments: object) -> Any:
        return await self._parts[Compute].run(self.address, task, *arguments)


async def _allowance(request: Request) -> Allowance:
    return Allowance(request)


Allowed = Annotated[Allowance, Depends(_allowance)]
