"""Getting back in, by a link or a recovery key."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from pydantic import BaseModel, Field

from ....platform import limits
from ....platform.parsing import Input
from ....platform.storage import Database
from ....platform.web import Allowed, Given, api_router
from ....platform.web.origins import bearer_token
from ....rooms.results import totals_of
from .. import rates
from ..dependencies import (
    Caller,
    CallingDevice,
    Visitor,
    browser_of,
    identify_device,
    set_cookie,
    token_of,
)
from ..devices import Claim
from ..links import Links
from ..merging import Merger
from ..recovery import RecoveryKeys
from ..service import Guests
from .me import Me, NewGuest, Totals

router = api_router("guests")

_MERGE = "Whether all that the calling guest has passes to this one."


class LinkSecret(Input):
    secret: str = Field(max_length=200)


class LinkUse(LinkSecret):
    merge: bool = Field(default=False, description=_MERGE)


class TypedKey(Input):
    key: str = Field(max_length=200, description="In any letter case, with any spacing.")


class KeyUse(TypedKey):
    merge: bool = Field(default=False, description=_MERGE)


class Link(BaseModel):
    secret: str
    expires: int


class RecoveryKey(BaseModel):
    key: str


class RecoveryStatus(BaseModel):
    created: int | None


class LinkedGuest(NewGuest):
    table: str | None = Field(description="Where to go.")


class Preview(Me):
    table: str | None
    totals: Totals
    companion: bool = Field(description="Whether this would be their first device.")


@dataclass
class _SigningIn:
    """A dependency of the routes that end in signing in."""

    request: Request
    response: Response
    guests: Given[Guests]
    links: Given[Links]
    merger: Given[Merger]
    allowance: Allowed

    async def by(self, claim: Claim, *, merge: bool) -> LinkedGuest:
        request, response = self.request, self.response
        if merge and (caller := await identify_device(request)):
            await self.links.refuse_keeper(claim, caller.guest)
            self.allowance.spend(rates.MERGES)
            # The device keeps its token, so nothing is lost if this answer is.
            token = token_of(request)
            await self.merger.merge(caller, token, claim)
        else:
            # A page's browser is about to lose its token. A program may go on using the one it has.
            from_page = "origin" in request.headers and not bearer_token(request)
            replaced = await identify_device(request) if from_page else None
            await self.links.refuse_keeper(claim, replaced and replaced.guest)
            token = await self.guests.sign_in(claim, browser_of(request), replaced)
        set_cookie(request, response, token)
        return LinkedGuest(
            id=claim.guest.id, name=claim.guest.name, token=token, table=claim.table_id
        )


SigningIn = Annotated[_SigningIn, Depends()]


@router.post("/me/links")
async def make_link(
    caller: CallingDevice, limiter: Given[limits.Limiter], links: Given[Links]
) -> Link:
    limiter.spend(rates.DEVICE_LINKS, caller.guest.id)
    secret, expires = await links.make_device_link(caller)
    return Link(secret=secret, expires=expires)


@router.post("/links/preview")
async def preview_link(
    body: LinkSecret,
    guest: Visitor,
    links: Given[Links],
    database: Given[Database],
    allowance: Allowed,
) -> Preview:
    with allowance.guessing():
        claim = await links.claim(body.secret)
    await links.refuse_keeper(claim, guest)
    return await _preview(claim, database, companion=bool(await links.keepers(claim)))


@router.post("/links")
async def redeem_link(
    body: LinkUse, links: Given[Links], allowance: Allowed, signing_in: SigningIn
) -> LinkedGuest:
    with allowance.guessing():
        claim = await links.claim(body.secret)
    return await signing_in.by(claim, merge=body.merge)


@router.get("/me/recovery")
async def read_recovery(guest: Caller, recovery_keys: Given[RecoveryKeys]) -> RecoveryStatus:
    return RecoveryStatus(created=await recovery_keys.made_at(guest.id))


@router.post("/me/recovery")
async def make_recovery_key(
    caller: CallingDevice, limiter: Given[limits.Limiter], recovery_keys: Given[RecoveryKeys]
) -> RecoveryKey:
    limiter.spend(rates.NEW_KEYS, caller.guest.id)
    return RecoveryKey(key=await recovery_keys.replace(caller))


@router.post("/recoveries/preview")
async def preview_recovery(
    body: TypedKey,
    recovery_keys: Given[RecoveryKeys],
    database: Given[Database],
    allowance: Allowed,
) -> Preview:
    with allowance.guessing(rates.WRONG_KEYS):
        claim = await recovery_keys.claim(body.key)
    return await _preview(claim, database, companion=False)


@router.post("/recoveries")
async def recover(
    body: KeyUse, recovery_keys: Given[RecoveryKeys], allowance: Allowed, signing_in: SigningIn
) -> LinkedGuest:
    with allowance.guessing(rates.WRONG_KEYS):
        claim = await recovery_keys.claim(body.key)
    return await signing_in.by(claim, merge=body.merge)


async def _preview(claim: Claim, database: Database, *, companion: bool) -> Preview:
    totals = Totals(**await totals_of(database, claim.guest.id))
    return Preview(
        id=claim.guest.id,
        name=claim.guest.name,
        table=claim.table_id,
        totals=totals,
        companion=companion,
    )
