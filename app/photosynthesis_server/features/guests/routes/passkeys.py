"""Saving, listing and removing passkeys, and signing in with one."""

import re
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field

from ....platform.config.settings import Settings
from ....platform.config.sites import lasts, present_sites
from ....platform.parsing import Input
from ....platform.web import Allowed, Given, api_router
from ....platform.web.origins import require_own_origin
from .. import rates, tasks
from ..dependencies import COUNTED, Caller, CallingBrowser, CallingDevice
from ..passkeys import Passkeys, Venue
from ..refusals import GuestRefusal
from .devices import Labelled, PublicId, labels_of
from .signing_in import Link

router = api_router("guests")

# Where browsers allow passkeys. A host's name ends in letters, unlike an IP address.
_PASSKEY_ORIGIN = re.compile(
    r"(?:https://(?P<site>(?:[a-z0-9-]{1,63}\.){0,20}[a-z][a-z0-9-]{0,62})"
    r"|http://(?P<local>(?:[a-z0-9-]{1,63}\.){0,20}localhost))(?::\d{1,5})?"
)
# WebAuthn lets a credential's id have 1,023 bytes.
Base64Url = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,1364}$")]


class Credential(Input):
    """A browser's `PublicKeyCredential`, as JSON."""

    model_config = ConfigDict(extra="allow")

    id: Base64Url


class SignedChallenge(Input):
    challenge: Base64Url
    credential: Credential


class PasskeyOptions(BaseModel):
    options: dict[str, Any] = Field(description="WebAuthn's options, as JSON.")


class PasskeyId(BaseModel):
    id: str


class Passkey(Labelled):
    id: str
    site: str
    created: int
    used: int | None
    usable: bool = Field(description="Whether its site leads to this server, and will go on to.")


class PasskeyList(BaseModel):
    passkeys: list[Passkey]


async def _venue(request: Request, settings: Given[Settings], allowance: Allowed) -> Venue:
    require_own_origin(request, settings)
    found = _PASSKEY_ORIGIN.fullmatch(request.headers.get("origin", "").lower())
    if not found or not lasts(site := found["site"] or found["local"]):
        raise GuestRefusal("passkeys_unavailable")
    allowance.spend(rates.PASSKEYS)
    return Venue(found[0], site, partial(allowance.compute, tasks.passkey_ceremony))


CallingVenue = Annotated[Venue, Depends(_venue)]


@router.get("/me/passkeys")
async def list_passkeys(
    guest: Caller,
    browser: CallingBrowser,
    passkeys: Given[Passkeys],
    settings: Given[Settings],
    allowance: Allowed,
) -> PasskeyList:
    rows = await passkeys.of(guest.id)
    sites = {site for site in present_sites(browser.site, settings) if lasts(site)}
    return PasskeyList(
        passkeys=[
            Passkey(
                id=row.id,
                site=row.site,
                created=row.created_at,
                used=row.used_at,
                usable=row.site in sites,
                **label,
            )
            for row, label in zip(rows, await labels_of(rows, allowance), strict=True)
        ]
    )


@router.post("/me/passkeys/options")
async def begin_passkey(
    caller: CallingDevice, venue: CallingVenue, passkeys: Given[Passkeys]
) -> PasskeyOptions:
    return PasskeyOptions(options=await passkeys.saving_options(venue, caller))


@router.post("/me/passkeys")
async def save_passkey(
    body: SignedChallenge,
    caller: CallingDevice,
    venue: CallingVenue,
    passkeys: Given[Passkeys],
    browser: CallingBrowser,
) -> PasskeyId:
    credential = body.credential.model_dump()
    saved = await passkeys.save(venue, caller, browser.agent, body.challenge, credential)
    return PasskeyId(id=saved)


@router.delete("/me/passkeys/{id}", dependencies=COUNTED)
async def remove_passkey(
    id: PublicId, caller: CallingDevice, passkeys: Given[Passkeys]
) -> dict[str, str]:
    await passkeys.remove(caller, id)
    return {}


@router.post("/passkeys/options")
async def begin_passkey_sign_in(venue: CallingVenue, passkeys: Given[Passkeys]) -> PasskeyOptions:
    return PasskeyOptions(options=await passkeys.sign_in_options(venue))


@router.post("/passkeys/links")
async def make_passkey_link(
    body: SignedChallenge, venue: CallingVenue, passkeys: Given[Passkeys]
) -> Link:
    credential = body.credential.model_dump()
    secret, expires = await passkeys.make_link(venue, body.challenge, credential)
    return Link(secret=secret, expires=expires)
