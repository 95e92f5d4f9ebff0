"""What the routes that open a table share."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Annotated

import orjson
from fastapi import Depends, Header, Request

from ...platform import limits
from ...platform.web import Allowed, Given
from ...platform.web.origins import address_of
from ...rooms.opener import FirstEvents, IdempotencyKey, Opener
from ...tables import Event
from .dependencies import Visitor
from .service import Guests

MAX_KEY = 255

_HEADER = Header(
    alias="Idempotency-Key",
    min_length=1,
    max_length=MAX_KEY,
    description="The same request with the same key gets what it made before.",
)


async def _key(
    request: Request, guest: Visitor, key: Annotated[str | None, _HEADER] = None
) -> IdempotencyKey | None:
    if key is None:
        return None
    sender = guest.id if guest else address_of(request)
    body = await request.body()
    # The same JSON is the same request, however it is spaced.
    if body and request.scope["route"].body_field:
        body = orjson.dumps(await request.json())
    return IdempotencyKey.of(sender, key, request.scope["path"], body)


Once = Annotated[IdempotencyKey | None, Depends(_key)]
# Given what makes the table's first events. Returns its id.
_Open = Callable[[FirstEvents], Awaitable[str]]
_OpenWithKey = Callable[[FirstEvents, IdempotencyKey | None], Awaitable[str]]


async def _opening(
    guest: Visitor, allowance: Allowed, guests: Given[Guests], opener: Given[Opener]
) -> _OpenWithKey:
    async def if_allowed(first_events: FirstEvents) -> Sequence[Event]:
        await guests.require_passphrase(guest)
        events = await first_events()
        allowance.spend(limits.NEW_TABLES)
        return events

    return lambda first_events, key: opener.open(partial(if_allowed, first_events), key)


Opening = Annotated[_OpenWithKey, Depends(_opening)]


async def _opening_once(key: Once, opening: Opening) -> _Open:
    return lambda first_events: opening(first_events, key)


OpenTable = Annotated[_Open, Depends(_opening_once)]
