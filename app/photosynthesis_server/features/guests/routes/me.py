"""Becoming a guest, and what a guest can do to themselves."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from ....platform.parsing import Changes, Input, Name
from ....platform.secret_codes import stretch
from ....platform.storage import Database
from ....platform.text import caseless
from ....platform.web import Allowed, Given, api_router
from ....rooms.results import totals_of
from ....tables.option_inputs import Species
from .. import rates
from ..departures import Departures
from ..dependencies import (
    COUNTED,
    Caller,
    CallingBrowser,
    CallingDevice,
    clear_cookie,
    renew_cookie,
    set_cookie,
)
from ..service import Guests

router = api_router("guests")


class Me(BaseModel):
    id: str
    name: str


class Named(Input):
    name: Name


class Profile(Me):
    species: Species | None = Field(description="The tree that tables give them when it is free.")


class ProfileChanges(Changes):
    name: Name | None = None
    species: Species | None = Field(default=None, description="Null: whichever is free.")

    may_be_null = ("species",)


class Passphrase(Input):
    passphrase: str = Field(max_length=1000)


class NewGuest(Me):
    token: str


class Totals(BaseModel):
    """How many tables a guest has a seat at, by status."""

    lobby: int
    playing: int
    finished: int


@router.post("/guests")
async def create_guest(
    body: Named,
    guests: Given[Guests],
    allowance: Allowed,
    browser: CallingBrowser,
    request: Request,
    response: Response,
) -> NewGuest:
    allowance.spend(rates.NEW_GUESTS)
    guest, token = await guests.create(body.name, browser)
    set_cookie(request, response, token)
    return NewGuest(id=guest.id, name=guest.name, token=token)


@router.get("/me")
async def read_me(guest: Caller, request: Request, response: Response) -> Profile:
    renew_cookie(request, response)
    return Profile(**guest._asdict())


@router.patch("/me", dependencies=COUNTED)
async def change_me(body: ProfileChanges, guest: Caller, guests: Given[Guests]) -> Profile:
    return Profile(**(await guests.change(guest, body.given()))._asdict())


@router.delete("/me")
async def delete_me(
    device: CallingDevice, departures: Given[Departures], request: Request, response: Response
) -> dict[str, str]:
    await departures.delete(device)
    clear_cookie(request, response)
    return {}


@router.get("/me/totals")
async def read_totals(guest: Caller, database: Given[Database]) -> Totals:
    return Totals(**await totals_of(database, guest.id))


@router.post("/me/passphrase")
async def give_passphrase(
    body: Passphrase, guest: Caller, guests: Given[Guests], allowance: Allowed
) -> Me:
    with allowance.guessing():
        stretched = await allowance.compute(stretch, caseless(body.passphrase))
        await guests.give_passphrase(guest, stretched)
    return Me(id=guest.id, name=guest.name)
