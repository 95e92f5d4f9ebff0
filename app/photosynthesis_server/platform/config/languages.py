"""What the server says in each language: `static/messages/{language}/server.json`."""

import json
import re
from collections.abc import Mapping

from werkzeug.http import parse_accept_header

from .paths import STATIC

DEFAULT_LANGUAGE = "en"

TEXTS: Mapping[str, Mapping[str, str]] = {
    path.parent.name: json.loads(path.read_bytes())
    for path in sorted(STATIC.glob("messages/*/server.json"))
}


def choose_language(accepted: str) -> str:
    """The most wanted one that the site has, from a tag such as `de-AT` or an Accept-Language."""
    wanted = (tag for tag, weight in parse_accept_header(accepted) if weight)
    codes = (re.split("[-_]", tag.strip().lower())[0] for tag in wanted)
    return next((code for code in codes if code in TEXTS), DEFAULT_LANGUAGE)


def translate(language: str, key: str, **values: str) -> str:
    """`translate("de-AT", "push.turn.title", name="Ada")`."""
    return TEXTS[choose_language(language)][key].format(**values)
