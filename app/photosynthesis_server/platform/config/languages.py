"""Choosing a reader's language, and saying things in it. `static/i18n/` does so on the page."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from babel import Locale, negotiate_locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal
from werkzeug.http import parse_accept_header

from .catalogues import PLACEHOLDER, locale_of, read_languages
from .paths import MESSAGES

DEFAULT_LANGUAGE = "en"
_LONGEST_LIST = 1000
_SOUNDS_LIKE_Y = re.compile("i|hi(?![ae])", re.IGNORECASE)


def choose_language(accepted: str) -> str:
    """From a tag such as `de-AT`, or an Accept-Language."""
    wanted = parse_accept_header(accepted[:_LONGEST_LIST].replace("_", "-"))
    return nearest([tag for tag, weight in wanted if weight], read_languages(MESSAGES))


def nearest(wanted: Sequence[str], available: Collection[str]) -> str:
    """The first wanted language that there is, in the wanted region or else in another."""
    codes = {code.split("-")[0]: code for code in sorted(available, reverse=True)}
    codes |= {code.lower(): code for code in available}
    found = negotiate_locale(wanted, codes, sep="-", aliases={})
    return codes[found.lower()] if found else DEFAULT_LANGUAGE


def translate(language: str, key: str, **values: object) -> str:
    """`translate("de-AT", "push.turn.title", name="Ada")`. A `count` chooses the plural form."""
    code = choose_language(language)
    phrase = read_languages(MESSAGES)[code][key]
    if not isinstance(phrase, str):
        count = values["count"]
        assert isinstance(count, int | float)
        forms = f"{count:g}", locale_of(code).plural_form(count), "other"
        phrase = next(phrase[form] for form in forms if form in phrase)

    def shown(name: str) -> str:
        value = values[name]
        return number_of(code, value) if isinstance(value, int | float) else str(value)

    return PLACEHOLDER.sub(lambda blank: shown(blank[1]), phrase)


def number_of(language: str, number: float) -> str:
    locale = locale_of(choose_language(language))
    return format_decimal(number, locale=locale, group_separator=abs(number) >= 10_000)


def list_of(language: str, items: Sequence[str]) -> str:
    """Such as "Ada, Ben and Cleo"."""
    locale = _variety(language)
    text = format_list(items, locale=locale)
    # Babel lacks this rule, which browsers have.
    if locale.language == "es" and len(items) > 1 and _SOUNDS_LIKE_Y.match(items[-1]):
        return f"{text.removesuffix(f' y {items[-1]}')} e {items[-1]}"
    return text


def day_and_time(language: str, moment: datetime) -> str:
    """Such as "Friday, 26 March 2027, 19:30", in the moment's own zone."""
    locale = _variety(language)
    return f"{format_date(moment, 'full', locale)}, {format_time(moment, 'short', locale=locale)}"


def _variety(language: str) -> Locale:
    """The site's English is British."""
    code = choose_language(language)
    return locale_of("en-GB" if code == DEFAULT_LANGUAGE else code)
