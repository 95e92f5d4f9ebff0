"""The options that a group used last, which its next table opens with."""

from collections.abc import Iterator
from dataclasses import replace

import orjson
from sqlalchemy import update

from ...platform.config.settings import Settings
from ...platform.storage import Write
from ...tables import Envelope, Table
from ...tables.events import Created
from ...tables.option_inputs import Options
from .schema import groups

USUAL = Options(seats=4).model_dump_json()


def next_options(kept: str, settings: Settings) -> Options:
    options = Options.model_validate_json(kept)
    if settings.no_public_tables:
        return options.model_copy(update={"visibility": "private"})
    return options


def options_to_keep(table: Table) -> str:
    options = table.options
    if table.origin == "rematch":
        # A rematch fixes its order by itself.
        options = replace(options, order="random")
    return orjson.dumps(options.to_dict()).decode()


def effect(before: Table, line: Envelope, after: Table) -> Iterator[Write]:
    if after.group is None or after.status != "lobby":
        return
    # A split's tables start by themselves, and only borrow the options.
    opened = isinstance(line.event, Created) and after.origin == "lobby" and not after.starts_itself
    if opened or (not isinstance(line.event, Created) and before.options != after.options):
        keep = update(groups).where(groups.c.id == after.group)
        yield lambda connection: connection.execute(keep.values(options=options_to_keep(after)))
