"""What is posted to a group's channel. Names stay text there: they format and ping nothing."""

import html
import re
from datetime import datetime
from typing import Any, Literal

from ...platform.config.languages import day_and_time, translate
from ...tables import Table
from ..push import words
from . import news
from .webhook_urls import Format

Kind = Literal["opened", "waiting", "ended"]

# In code points. With sixteen names, a post stays within Discord's 2,000 characters.
LONGEST_NAME = 48
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#:./-]")
_NO_EMBEDS = 1 << 2


def about_table(kind: Kind, table: Table, format: Format, language: str, site: str) -> str:
    seats = tuple(seat._replace(name=as_text(seat.name, format)) for seat in table.seats)
    table = table._replace(seats=seats)
    if kind == "opened":
        text = news.opening_of(table, language)
    elif kind == "ended":
        text = f"{words.outcome_of(table, language)}. {words.ending_of(table, language)}"
    else:
        assert table.seat_on_turn
        name = words.name_of(table.seat_on_turn, language)
        text = (
            f"{translate(language, 'post.waiting', name=name)} {words.turn(table, language).body}"
        )
    return f"{text}\n{site}/t/{table.id}"


def greeting(group_name: str, format: Format, language: str) -> str:
    return translate(language, "post.test", group=as_text(group_name, format))


def body_of(text: str, format: Format) -> dict[str, Any]:
    if format == "discord":
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False}


def time_of(moment: datetime, format: Format, language: str) -> str:
    """Discord shows it in each reader's zone. Slack would, but only in a text that it formats."""
    if format == "discord":
        return f"<t:{moment.timestamp():.0f}:F>"
    return f"{day_and_time(language, moment)} ({moment.tzinfo})"


def as_text(name: str, format: Format, longest: int = LONGEST_NAME) -> str:
    name = name if len(name) <= longest else f"{name[:longest]}…"
    if format == "discord":
        return _MARKDOWN.sub(r"\\\g<0>", name)
    # Other services take Slack's format, but ping for a plain @channel. The joiner is invisible.
    return html.escape(name, quote=False).replace("@", "@\u2060")
