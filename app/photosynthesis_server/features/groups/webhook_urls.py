"""Where a webhook may lead. Its URL comes from a stranger, so nothing else is ever called."""

import re
from typing import Literal, NamedTuple

from ...platform import Refusal
from ...platform.config.settings import ORIGIN, Settings, read_origin
from .refusals import GroupRefusal

MAX_URL = 500

Format = Literal["discord", "slack"]

_URL = re.compile(rf"(?P<origin>{ORIGIN})(?P<rest>/[\w.~%/?&=@:+,-]*)?", re.ASCII | re.IGNORECASE)
_ORIGINS: dict[Format, re.Pattern[str]] = {
    "discord": re.compile(r"https://((ptb|canary)\.)?discord(app)?\.com"),
    "slack": re.compile(r"https://hooks\.slack\.com"),
}
_PATHS: dict[Format, re.Pattern[str]] = {
    "discord": re.compile(r"/api(/v\d+)?/webhooks/\w+/[\w-]+/?(\?[\w=&]*)?"),
    "slack": re.compile(r"/services(/[\w-]+)+/?"),
}
# A URL as Discord hands it out names no version, and so gets version 6, whose `Retry-After` is in
# milliseconds. Version 10 is not served at discordapp.com.
_DISCORD_API = "https://discord.com/api/v10"


class Target(NamedTuple):
    url: str
    format: Format


def read_target(typed: str, chosen: Format | None, settings: Settings) -> Target:
    """At an origin of the operator's, the format is the chosen one, or that of the path's shape."""
    # Chat programs put a link between angle brackets.
    if not (parts := _URL.fullmatch(typed.strip("\ufeff\u200b<>\"' \t\r\n\xa0"))):
        raise GroupRefusal("unknown_webhook_service")
    origin, rest = read_origin(parts["origin"]), parts["rest"] or "/"
    shape = next((name for name, path in _PATHS.items() if path.fullmatch(rest)), None)
    if shape and _ORIGINS[shape].fullmatch(origin):
        if chosen not in (None, shape):
            raise Refusal("invalid_request", field="format", cause=f"this URL is for {shape}")
        if shape == "discord":
            return Target(_DISCORD_API + rest[rest.index("/webhooks/") :], shape)
        return Target(origin + rest, shape)
    if origin not in settings.webhook_origins.split(","):
        raise GroupRefusal("unknown_webhook_service")
    if not (format := chosen or shape):
        raise GroupRefusal("webhook_format_needed")
    return Target(origin + rest, format)
