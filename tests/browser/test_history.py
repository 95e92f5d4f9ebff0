"""Links into a table and out of it, and the Back button."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, button, press, table_id
from tests.support.clients import Party
from tests.support.games import SETUP


def back(page):
    """Playwright's own waits for a load, which a page that was kept never has."""
    page.evaluate("setTimeout(() => history.back())")


def from_home(phone, server, party):
    page = phone(server.url, party.host)
    page.locator(".game-card").get_by_role("link").click()
    return page


def settled(page):
    page.wait_for_function("() => !history.state?.dialogs && !document.querySelector('dialog')")


def test_links_that_a_chat_app_has_cut_open_the_table(server, phone):
    party = Party(server, 1, start=False)
    table, invite = f"{server.url}/t/{party.id}", f"{server.url}/join/{party.invite}"
    page = phone(f"{table})")
    for link, cut, title in [
        (table, ".", "’s table"),
        (table, "%29%2C", "’s table"),
        (invite, ",", "invites you to play"),
    ]:
        page.goto(link + cut)
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
        assert page.url == link


@pytest.mark.slow
def test_back_closes_one_dialog_at_a_time_and_then_leaves(server, phone):
    page = from_home(phone, server, Party(server, start=False))
    address, dialogs = page.url, page.get_by_role("dialog")
    press(page, "Learn in five minutes")
    expect(page.locator("dialog")).to_have_count(1)
    page.keyboard.press("?")
    expect(page.locator("dialog")).to_have_count(2)
    back(page)
    expect(page.locator("dialog")).to_have_count(1)
    expect(dialogs).to_contain_text("Skip")
    back(page)
    settled(page)
    assert page.url == address
    back(page)
    page.wait_for_url(f"{server.url}/")


@pytest.mark.slow
def test_a_dialog_that_closes_otherwise_leaves_nothing_for_back(server, phone):
    page = from_home(phone, server, Party(server))
    press(
        page,
        "Menu",
        "Settings",
        "Close",
        "Menu",
        "Leave or end the game",
        "Resign",
        "Cancel",
        "Menu",
    )
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    settled(page)
    press(page, "Menu")
    page.wait_for_function("() => history.state?.dialogs")
    page.reload()
    expect(button(page, "Menu")).to_be_visible()
    settled(page)
    back(page)
    page.wait_for_url(f"{server.url}/")


def test_leaving_from_a_dialog_leaves_nothing_for_back(server, phone):
    page = phone(f"{server.url}/rules")
    page.goto(f"{server.url}/learn")
    expect(page.get_by_role("dialog")).to_be_visible()
    back(page)
    page.wait_for_url("**/rules")

    page.goto(server.url)
    press(page, "Open a record")
    page.get_by_label("Or paste").fill('{"format": 1, "players": ["A", "B"], "actions": []}')
    before = page.evaluate("history.length")
    press(page, "Open")
    table_id(page)
    assert page.evaluate("history.length") == before


@pytest.mark.slow
def test_an_open_sheet_shows_that_your_turn_has_come(server, phone):
    party = Party(server).play(*SETUP)
    table = Table.open(phone, server, party.id, party.guests[1])
    table.press("log")
    call = table.page.get_by_role("dialog").get_by_role("button", name="Your turn")
    expect(table.page.get_by_role("dialog")).to_be_visible()
    expect(call).to_have_count(0)
    party.play("end")
    expect(call).to_be_in_viewport(ratio=1)
    assert accessibility_faults(table.page) == []
    party.host.command(party.id, "pause")
    expect(call).to_have_count(0)
    party.host.command(party.id, "resume")
    call.click()
    settled(table.page)


@pytest.mark.slow
@pytest.mark.back_forward_cache
def test_a_page_that_is_kept_for_back_hangs_up_and_reconnects(server, phone):
    party = Party(server)
    ada, bo = party.guests
    with ada.socket(party.id) as socket:
        page = Table.open(phone, server, party.id, bo).page
        socket.until_present(ada, bo)
        page.evaluate("addEventListener('pageshow', (event) => { window.kept = event.persisted })")
        page.locator(".table-home").click()
        socket.until_present(ada)
        expect(button(page, "Play a bot")).to_be_visible()
        party.play("place a1")
        back(page)
        socket.until_present(ada, bo)
    page.wait_for_function("() => window.kept && document.querySelector('.surface.acting')")
