from typing import Annotated

from pydantic import ConfigDict, Field

from ...platform.parsing import AnyCase, Input
from ...platform.web import Given, api_router
from ..guests.dependencies import COUNTED, Caller, CallingDevice
from .service import Push

router = api_router("guests")

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_=-]{1,200}$")]


class Endpoint(Input):
    # Browsers add fields of their own, such as `expirationTime`.
    model_config = ConfigDict(extra="ignore")

    endpoint: str = Field(pattern=r"^[!-~]{1,2000}$")


class Keys(Input):
    p256dh: Key
    auth: Key


class Subscription(Endpoint):
    keys: Keys
    language: Annotated[str, AnyCase] = Field(default="en", pattern=r"^[a-z0-9_-]{0,35}$")


@router.put("/me/push", dependencies=COUNTED)
async def subscribe(body: Subscription, device: CallingDevice, push: Given[Push]) -> dict[str, str]:
    keys = body.keys
    await push.subscribe(device, body.endpoint, keys.p256dh, keys.auth, body.language)
    return {}


@router.delete("/me/push", dependencies=COUNTED)
async def unsubscribe(body: Endpoint, guest: Caller, push: Given[Push]) -> dict[str, str]:
    await push.unsubscribe(guest.id, body.endpoint)
    return {}
