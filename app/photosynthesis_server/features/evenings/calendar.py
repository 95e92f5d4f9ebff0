"""When a group's evening is, and its entry for a calendar. It is pure, and in real time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar

from ...platform import DAY, HOUR, SECOND
from ...platform.config.languages import translate
from ...platform.storage import AnyRow

REMINDERS = (DAY, HOUR)
# For so long after its time, an evening is still the one that is shown.
LASTS = 6 * HOUR
_IN_CALENDAR = timedelta(hours=2)
_YEARS_OF_RULES = 10


def moment_of(local: str, zone: str) -> datetime:
    """A time that the clocks skip is an hour later, and one that they repeat is the first."""
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone))


def time_of(moment: datetime) -> int:
    return round(moment.timestamp() * SECOND)


def next_week_after(moment: datetime, now: int) -> str:
    """Adding to a time in a zone keeps its time of day, whatever daylight saving does."""
    while time_of(moment) + LASTS <= now:
        moment += timedelta(weeks=1)
    return f"{moment:%Y-%m-%dT%H:%M}"


def next_step(at: int, now: int) -> int:
    """The next reminder, the evening's beginning, or its end."""
    return min(
        step for step in (*(at - ahead for ahead in REMINDERS), at, at + LASTS) if step > now
    )


def entry_for(date: AnyRow, group_name: str, link: str, language: str) -> bytes:
    """An iCalendar file. Opened again after a change, it replaces the earlier entry."""
    start = moment_of(date.local, date.zone)
    event = icalendar.Event()
    event.add("uid", f"{date.group_id}@photosynthesis")
    event.add("dtstamp", datetime.fromtimestamp(date.set_at // SECOND, UTC))
    # It must rise, and stay below 2**31.
    event.add("sequence", date.set_at // (10 * SECOND))
    event.add("summary", translate(language, "calendar.title", group=group_name))
    event.add("description", f"{date.note}\n{link}".strip())
    event.add("url", link)
    event.add("dtstart", start)
    event.add("duration", _IN_CALENDAR)
    if date.weekly:
        event.add("rrule", {"freq": "weekly"})
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Photosynthesis Online//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    first = start.date() - timedelta(days=366)
    calendar.add_missing_timezones(first, first + timedelta(days=366 * _YEARS_OF_RULES))
    # Some calendars want a zone before its first use.
    calendar.subcomponents.reverse()
    return bytes(calendar.to_ical())
