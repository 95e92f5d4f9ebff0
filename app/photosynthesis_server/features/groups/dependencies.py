"""What the routes of a group are given."""

from typing import Annotated

from fastapi import Depends

from ...platform import limits
from ...platform.storage import AnyRow
from ...platform.web import Given
from ..guests.dependencies import Caller
from .service import Groups


async def _joined(id: str, guest: Caller, groups: Given[Groups]) -> AnyRow:
    return await groups.of_member(id, guest.id)


async def _administered(
    id: str, guest: Caller, limiter: Given[limits.Limiter], groups: Given[Groups]
) -> AnyRow:
    limiter.spend(limits.COMMANDS, guest.id)
    return await groups.of_member(id, guest.id, admin=True)


# The group of the path, if the caller is a member of it; and if they are an admin.
Joined = Annotated[AnyRow, Depends(_joined)]
Administered = Annotated[AnyRow, Depends(_administered)]
