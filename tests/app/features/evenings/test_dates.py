"""The date of an evening: its time in every zone, the answers, the calendar and the reminders."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from tests.support.clients import refusal
from tests.support.groups import Channel, Circle, do_what_is_due
from tests.support.push import PushService
from tests.support.servers import ServerThread, TurnableClock
from tests.support.waiting import wait_for

BERLIN = ZoneInfo("Europe/Berlin")


def now_at(server):
    return datetime.fromtimestamp(server.clock() / 1000, BERLIN)


def set_date(circle, moment, **fields):
    date = {"local": f"{moment:%Y-%m-%dT%H:%M}", "zone": "Europe/Berlin", **fields}
    return circle.admin.call("PUT", f"{circle.path}/evening", date)


def go_to(server, moment):
    server.advance(seconds=moment.timestamp() - server.clock() / 1000)
    do_what_is_due(server)


def answer(circle, guest, **fields):
    return guest.call("PUT", f"{circle.path}/evening/answer", fields)


def test_members_answer_and_another_time_asks_them_anew(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    assert refusal(answer, circle, bo, coming=True) == "no_date"
    moment = now_at(server) + timedelta(days=3)
    set_date(circle, moment, zone=" europe/berlin ", note="  Call:  https://example.org/a ")
    for guest, coming in ((bo, False), (bo, True), (cy, False)):
        answer(circle, guest, coming=coming)
    date = circle.read("/evening")["date"]
    assert (date["yes"], date["no"], date["zone"]) == ([bo.id], [cy.id], "Europe/Berlin")
    set_date(circle, moment, note="Bring tea")
    assert circle.read("/evening")["date"] == date | {"note": "Bring tea"}
    set_date(circle, moment + timedelta(hours=2))
    assert refusal(answer, circle, bo, coming=True, at=date["at"]) == "date_changed"
    assert circle.read("/evening")["date"]["yes"] == []
    ada.call("DELETE", f"{circle.path}/evening")
    assert circle.read("/evening")["date"] is None


def test_a_bad_date_names_its_fault(server):
    circle, now = Circle(server), now_at(server)
    soon = now + timedelta(days=1)
    assert [
        refusal(set_date, circle, now - timedelta(days=1)),
        refusal(set_date, circle, now + timedelta(days=400)),
        refusal(set_date, circle, soon, zone="Mars/Olympus"),
        refusal(set_date, circle, soon, zone="../../etc/passwd"),
        refusal(set_date, circle, soon, local="Friday"),
        refusal(set_date, circle, soon, local="2030-01-01T19:30+01:00"),
        refusal(set_date, circle, soon, note="x" * 301),
    ] == ["date_passed", "date_too_far", *["invalid_request"] * 4, "text_too_long"]


def test_an_answer_follows_a_merge_and_goes_with_its_guest(server):
    circle, heir = Circle(server, 3), server.guest("Heir")
    _, bo, cy = circle.guests
    set_date(circle, now_at(server) + timedelta(days=3))
    for guest in (bo, cy):
        answer(circle, guest, coming=True)
    bo.post("/recoveries", heir.post("/me/recovery") | {"merge": True})
    cy.call("DELETE", "/me")
    assert circle.read("/evening")["date"]["yes"] == [heir.id]


def test_a_weekly_evening_keeps_its_time_of_day_when_the_clocks_change(new_database):
    clock = TurnableClock()
    # The last Sunday of March, in a year that is still to come.
    end = datetime(datetime.now(UTC).year + 1, 3, 31, 19, 30, tzinfo=BERLIN)
    friday = end - timedelta(days=(end.weekday() + 1) % 7 + 2)
    clock.offset = round(friday.timestamp() * 1000) - clock() - 3 * 86_400_000
    with ServerThread(new_database(), clock=clock) as server:
        circle = Circle(server)
        set_date(circle, friday, weekly=True, note="Tea; scones, and https://example.org/call")
        answer(circle, circle.guests[1], coming=True)
        before = circle.read("/evening")["date"]

        file = circle.admin.request("GET", f"{circle.path}/evening/calendar")
        assert file.headers["content-type"].startswith("text/calendar")
        calendar = icalendar.Calendar.from_ical(file.content)
        (event,), (zone,) = calendar.events, calendar.timezones
        assert (event.start, event["rrule"]["freq"], zone.tz_name) == (
            friday,
            ["WEEKLY"],
            "Europe/Berlin",
        )
        assert event["description"].startswith("Tea; scones, and https://example.org/call\n")
        assert event["summary"].startswith("Photosynthesis game night: ")
        for query, start in (("", "Photosynthesis-Spieleabend"), ("?lang=fr", "Soirée")):
            path, german = f"{circle.path}/evening/calendar{query}", {"accept-language": "de"}
            file = circle.admin.request("GET", path, german)
            assert icalendar.Calendar.from_ical(file.content).events[0]["summary"].startswith(start)

        go_to(server, friday + timedelta(days=1))
        after = circle.read("/evening")["date"]
        assert (after["at"] - before["at"]) / 3_600_000 == 7 * 24 - 1
        assert (after["local"][-5:], after["yes"]) == ("19:30", [])
        # A server that was off for weeks goes on with the next one to come.
        go_to(server, friday + timedelta(days=30))
        assert (
            circle.read("/evening")["date"]["local"]
            == f"{friday + timedelta(days=35):%Y-%m-%dT%H:%M}"
        )


@pytest.mark.slow
def test_each_reminder_is_pushed_and_posted_once_but_not_to_those_who_said_no(new_database):
    with (
        Channel() as channel,
        ServerThread(new_database(), webhook_origins=channel.url) as server,
        PushService() as service,
    ):
        circle = Circle(server, 3)
        ada, bo, cy = circle.guests
        service.serve(server).subscribe(bo, cy)
        ada.call(
            "PUT", f"{circle.path}/webhook", {"url": f"{channel.url}/hook", "format": "discord"}
        )

        def sent():
            do_what_is_due(server)
            post = channel.next()["content"]
            wait_for(lambda: not server.sql("SELECT 1 FROM outbox"))
            assert channel.received.empty()
            pushed = [service.next() for _ in range(service.received.qsize())]
            return post.splitlines(), {each.browser: each.content for each in pushed}

        moment = (now_at(server) + timedelta(days=3)).replace(second=0, microsecond=0)
        set_date(circle, moment, note="@everyone *now*")
        (text, when, link), pushed = sent()
        assert text.endswith(r"Are you coming? @everyone \*now\*")
        assert (when, link) == (
            f"When: <t:{moment.timestamp():.0f}:F>",
            f"{server.url}/g/{circle.id}",
        )
        assert {each["deadline"]["time"] for each in pushed.values()} == {moment.timestamp() * 1000}
        assert sorted(pushed) == ["Bo", "Cy"]

        answer(circle, bo, coming=True)
        answer(circle, cy, coming=False)
        for ahead, words in ((24 * 60, "is coming up"), (60, "starts within the hour")):
            go_to(server, moment.astimezone(UTC) - timedelta(minutes=ahead))
            (text, *_), pushed = sent()
            assert text.startswith(f"Game night {words}. 1 person is coming so far.")
            assert [*pushed] == ["Bo"]
        ada.call("DELETE", f"{circle.path}/evening")
        assert sent()[0][0] == "Game night is called off."
