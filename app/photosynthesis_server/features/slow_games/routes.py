from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from ...platform import limits
from ...platform.parsing import Changes, Input
from ...platform.web import Given, api_router
from ...platform.zones import Zone
from ..guests.dependencies import Caller, CallingDevice
from .settings import SlowSettings

router = api_router("slow games")

# Counted by guest. Each change is written into all their slow games.
CHANGES = limits.Rate("changes for slow games", 20, 1)


def _day(text: str) -> str:
    if not 2000 <= (day := date.fromisoformat(text.strip())).year < 3000:
        raise ValueError("give a day such as 2027-03-26")
    return day.isoformat()


Day = Annotated[str, Field(max_length=40, examples=["2027-03-26"]), AfterValidator(_day)]


class SlowSettingChanges(Changes):
    zone: Zone | None = None
    chat: bool | None = None


class DaysAway(Input):
    first: Day
    last: Day
    zone: Zone


class Absence(BaseModel):
    begins: int
    ends: int


class ForSlowGames(BaseModel):
    zone: str | None = Field(description="Where their nights are.")
    chat: bool = Field(description="Whether other players' chat lines are pushed to them.")
    away: Absence | None = Field(description="The one that is on, or to come.")
    days_left: int = Field(description="Of the allowance, beside `away`.")


@router.get("/me/slow-games")
async def read_slow_settings(guest: Caller, settings: Given[SlowSettings]) -> ForSlowGames:
    return ForSlowGames(**await settings.read(guest.id))


@router.patch("/me/slow-games")
async def change_slow_settings(
    body: SlowSettingChanges,
    device: CallingDevice,
    limiter: Given[limits.Limiter],
    settings: Given[SlowSettings],
) -> ForSlowGames:
    limiter.spend(CHANGES, device.guest.id)
    await settings.change(device, body.given())
    return await read_slow_settings(device.guest, settings)


@router.put("/me/away")
async def go_away(
    body: DaysAway,
    device: CallingDevice,
    limiter: Given[limits.Limiter],
    settings: Given[SlowSettings],
) -> ForSlowGames:
    """No slow game of the caller's charges them these days."""
    limiter.spend(CHANGES, device.guest.id)
    first, last = map(date.fromisoformat, (body.first, body.last))
    await settings.go_away(device, first, last, body.zone)
    return await read_slow_settings(device.guest, settings)


@router.delete("/me/away")
async def come_back(
    device: CallingDevice, limiter: Given[limits.Limiter], settings: Given[SlowSettings]
) -> ForSlowGames:
    """The days that are left go back to the allowance."""
    limiter.spend(CHANGES, device.guest.id)
    await settings.come_back(device)
    return await read_slow_settings(device.guest, settings)
