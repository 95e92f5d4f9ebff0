"""Time zones, by the names that browsers give them."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field


@cache
def _by_lower_case() -> dict[str, str]:
    # `localtime` is this machine's own zone, which another server would read differently.
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _known(name: str) -> str:
    if zone := _by_lower_case().get(name.strip().lower().replace(" ", "_")):
        return zone
    raise ValueError("it is no time zone; give a name such as Europe/Berlin")


Zone = Annotated[str, Field(max_length=100, examples=["Europe/Berlin"]), AfterValidator(_known)]
