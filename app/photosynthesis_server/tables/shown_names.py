"""What to call those who have no name: a bot that nobody has named, and someone who was deleted.

Their stored name is empty, and is worded only as it goes out. The API gives the English, with
`unnamed` beside it, from which `static/seats/names.js` words it in its reader's language.
"""

from collections.abc import Mapping
from typing import Any, Final

from ..platform.config.catalogues import read_languages
from ..platform.config.languages import DEFAULT_LANGUAGE, translate
from ..platform.config.paths import MESSAGES
from .model import Seat

NO_NAME = ""
# `unnamed` is this, or a bot's level.
FORMER: Final = "former"


def shown_name(name: str, unnamed: str | None, language: str = DEFAULT_LANGUAGE) -> str:
    if unnamed is None:
        return name
    return translate(language, "names.former" if unnamed == FORMER else f"bot.{unnamed}")


def named(name: str, level: str | None = None, language: str = DEFAULT_LANGUAGE) -> dict[str, Any]:
    """The API's `name` and `unnamed`, for the stored name of a person, or of a bot of a level."""
    unnamed = None if name else level or FORMER
    return {"name": shown_name(name, unnamed, language), "unnamed": unnamed}


def named_seat(seat: Mapping[str, Any], language: str = DEFAULT_LANGUAGE) -> dict[str, Any]:
    """A seat's fields, with those two. Where a bot only stands in, the seat is a person's."""
    level = None if seat["guest"] or seat["replaced"] else seat["bot"]
    return {**seat, **named(seat["name"], level, language)}


def seat_name(seat: Seat, language: str = DEFAULT_LANGUAGE) -> str:
    return seat.name or str(named_seat(seat._asdict(), language)["name"])


def names_in_any_language(seat: Seat) -> set[str]:
    return {seat_name(seat, language) for language in read_languages(MESSAGES)}
