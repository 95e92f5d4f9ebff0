"""A German reader's bots and deleted people, and the names that others have typed."""

import pytest
from playwright.sync_api import expect

from photosynthesis_server.platform.config.languages import translate
from tests.app.features.guests.test_names_left import delete
from tests.browser.pages import press
from tests.support.clients import Party


@pytest.mark.slow
def test_bots_and_the_deleted_are_german_and_typed_names_are_not(server, visit):
    party = Party(server, start=False, seats=4)
    ada, bo = party.guests
    for level in ("casual", "strong"):
        ada.command(party.id, "add_bot", level=level)
    page = visit(f"{server.url}/t/{party.id}", ada, locale="de-DE")
    seats, name = page.locator("button.lobby-seat"), page.get_by_label("Name", exact=True)
    expect(seats.locator("b")).to_have_text(["Ada", "Bo", "Lockerer Bot", "Starker Bot"])

    for index, shown, typed in ((2, "Lockerer Bot", ""), (3, "Starker Bot", "Strong bot")):
        seats.nth(index).click()
        expect(name).to_have_value("")
        expect(name).to_have_attribute("placeholder", shown)
        name.fill(typed)
        press(page, translate("de", "people.rename"))
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(seats.locator("b")).to_have_text(["Ada", "Bo", "Lockerer Bot", "Strong bot"])
    assert [seat["unnamed"] for seat in party.view()["seats"]] == [None, None, "casual", None]

    party.start()
    bo.command(party.id, "chat", text="Tschüss")
    delete(server, bo)
    page.reload()
    former, deleted = translate("de", "names.former"), translate("de", "chat.deleted")
    expect(page.locator('.players [data-seat="1"]')).to_contain_text(former)
    expect(page.locator(".chat-log li b")).to_have_text(former)
    expect(page.locator(".chat-log li > p:last-child")).to_have_text(deleted)
    assert former != "Former player"
    assert deleted != "[deleted]"

    page.goto(server.url)
    expect(page.locator("main")).to_contain_text(former)
    expect(page.locator("main")).to_contain_text("Lockerer Bot")
