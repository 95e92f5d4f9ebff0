"""The chat stays in sight under a keyboard, and knows what was read and what is left."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, button, press, unseen
from tests.support.clients import Party
from tests.support.servers import ServerThread

pytestmark = pytest.mark.slow


def say(guest, table, *texts):
    for text in texts:
        guest.command(table, "chat", text=text)


def lines(page):
    return page.locator(".chat-log:visible li > p:last-child")


def set_size(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
    )


@pytest.mark.parametrize("started", [True, False], ids=["game", "lobby"])
@pytest.mark.parametrize(
    ("width", "height", "left"), [(1180, 820, 400), (1280, 800, 540), (360, 640, 340)]
)
def test_a_keyboard_leaves_the_field_and_the_newest_line_in_sight(
    server, phone, started, width, height, left
):
    party = Party(server, start=started)
    say(party.guests[1], party.id, *(f"line {number}" for number in range(20)))
    page = phone(
        f"{server.url}/t/{party.id}", party.host, before=lambda page: set_size(page, width, height)
    )
    expect(page.locator(".chat")).to_be_attached()
    if started:
        page.locator(".table-bar").get_by_role("button", name="Chat").click()
    field = page.get_by_role("textbox", name="Message")
    field.tap()
    page.keyboard.type("good ")
    set_size(page, width, left)
    # A real keyboard has the browser do this.
    field.evaluate("(field) => field.scrollIntoViewIfNeeded()")
    assert unseen(field) == unseen(lines(page).last) == []
    page.keyboard.type("luck")
    button(page, "Send").tap()
    expect(lines(page).last).to_have_text("good luck")
    expect(field).to_be_focused()
    assert unseen(lines(page).last) == []
    if started and width > 1100:
        assert accessibility_faults(page) == []
        page.locator('[data-space="d4"]').tap()
        assert unseen(page.locator('[data-do="end"]')) == []


def test_what_was_read_stays_read_at_a_rematch(server, phone):
    party = Party(server)
    ada, bo = party.guests
    say(bo, party.id, "one", "two")
    page = Table.open(phone, server, party.id, ada).page
    press(page, "Chat, 2 unread")
    expect(lines(page)).to_have_count(2)
    expect(page.locator(".table-bar .unread")).to_have_count(0)
    press(page, "Close")
    server.advance(seconds=1)
    say(bo, party.id, "three")

    table = party.id
    for unread in (2, 3):
        bo.command(table, "resign")
        for guest in party.guests:
            guest.command(table, "play_again")
        table = ada.view(table)["rematch"]
        say(bo, table, "again")
        page.goto(f"{server.url}/t/{table}")
        expect(button(page, f"Chat, {unread} unread")).to_be_visible()


@pytest.mark.parametrize("kept", [[], ["one", "two"]], ids=["none", "some"])
def test_after_a_restore_lost_lines_go_and_new_ones_are_unread(database_url, tmp_path, phone, kept):
    with ServerThread(database_url) as server:
        party = Party(server)
        bo = party.guests[1]
        say(bo, party.id, *kept)
        server.sql(f"VACUUM INTO '{tmp_path / 'older.db'}'")
        say(bo, party.id, "lost", "lost too", "and lost")
        page = Table.open(phone, server, party.id, party.host).page
        press(page, f"Chat, {len(kept) + 3} unread")
        expect(page.locator(".table-bar .unread")).to_have_count(0)
        server.stop()
        server.database_url = f"sqlite:///{tmp_path / 'older.db'}"
        server.clock.offset += 60_000
        server.start()
        expect(lines(page)).to_have_text(kept)
        press(page, "Close")
        say(bo, party.id, "new")
        press(page, "Chat, 1 unread")
        expect(lines(page)).to_have_text([*kept, "new"])


def test_earlier_messages_stay_through_a_reconnection(database_url, phone):
    with ServerThread(database_url) as server:
        party, said = Party(server), [str(number) for number in range(60)]
        for text in said:
            server.refill()
            say(party.guests[1], party.id, text)
        page = Table.open(phone, server, party.id, party.host).page
        press(page, "Chat, 50 unread", "Earlier messages")
        expect(lines(page)).to_have_text(said)
        server.stop()
        server.start()
        say(party.guests[1], party.id, "back")
        expect(lines(page)).to_have_text([*said, "back"])
        expect(button(page, "Earlier messages")).to_have_count(0)
