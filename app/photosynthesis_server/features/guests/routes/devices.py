"""Listing devices, and signing them out."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Path, Request, Response
from pydantic import BaseModel, Field

from ....platform import Clock
from ....platform.config.settings import Settings
from ....platform.config.sites import present_sites
from ....platform.storage import AnyRow
from ....platform.web import Allowed, Given, api_router
from ....platform.web.routing import Allowance
from .. import tasks
from ..dependencies import COUNTED, CallingBrowser, CallingDevice, clear_cookie
from ..devices import Devices

router = api_router("guests")

PublicId = Annotated[str, Path(pattern=r"^[!-~]{1,64}$")]


class Labelled(BaseModel):
    browser: str | None
    system: str | None


class Device(Labelled):
    id: str
    current: bool
    created: int | None
    seen: int | None = Field(description="To within five minutes.")
    site: str | None = Field(description="The host name that it was last used at.")
    usable: bool = Field(description="Whether that name is known to lead to this server still.")


class DeviceList(BaseModel):
    devices: list[Device]


@router.get("/me/devices")
async def list_devices(
    caller: CallingDevice,
    browser: CallingBrowser,
    devices: Given[Devices],
    settings: Given[Settings],
    clock: Given[Clock],
    allowance: Allowed,
) -> DeviceList:
    rows = await devices.of(caller.guest.id)
    sites = present_sites(browser.site, settings)
    listed = [
        Device(
            id=row.id,
            current=row.id == caller.id,
            created=row.created_at,
            seen=clock() if row.id == caller.id else row.seen_at,
            site=browser.site if row.id == caller.id else row.site,
            usable=row.id == caller.id or row.site in sites,
            **label,
        )
        for row, label in zip(rows, await labels_of(rows, allowance), strict=True)
    ]
    return DeviceList(devices=sorted(listed, key=lambda device: not device.current))


@router.delete("/me/devices/{id}", dependencies=COUNTED)
async def sign_out(
    id: PublicId,
    caller: CallingDevice,
    devices: Given[Devices],
    request: Request,
    response: Response,
) -> dict[str, str]:
    await devices.sign_out(caller, id)
    if id == caller.id:
        clear_cookie(request, response)
    return {}


@router.delete("/me/other-devices", dependencies=COUNTED)
async def sign_out_others(caller: CallingDevice, devices: Given[Devices]) -> dict[str, str]:
    await devices.sign_out_others(caller)
    return {}


async def labels_of(rows: Sequence[AnyRow], allowance: Allowance) -> list[dict[str, str | None]]:
    """The fields of `Labelled`, for rows that have an `agent`."""
    agents = [row.agent or "" for row in rows]
    return await allowance.compute(tasks.device_labels, agents) if rows else []
