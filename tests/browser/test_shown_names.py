"""A German reader's bots and deleted people, and the names that others have typed."""

import pytest
from playwright.sync_api import expect

from photosynthesis_server.platform.config.languages import translate
from tests.app.features.guests.test_names_left import delete
from tests.browser.pages import press
from tests.support.clients import Party


@pytest.mark.slow
def test_bots_and_the_deleted_are_german_and_typed_names_are_not(server, visit):
    party, cy = Party(server, start=False, seats=4), server.guest("Cy")
    ada, bo = party.guests
    for level in ("casual", "strong"):
        ada.command(party.id, "add_bot", level=level)
    ada.command(party.id, "set_seat", seat_id=4, name="Strong bot")
    bo.command(party.id, "chat", text="Tschüss")
    # A seat keeps its name when it changes hands, and loses it with whoever was called so.
    cy.command(party.id, "ask_seat", seat_id=2)
    bo.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    delete(server, bo)
    former, deleted = translate("de", "names.former"), translate("de", "chat.deleted")
    assert former != "Former player"
    assert deleted != "[deleted]"

    page = visit(f"{server.url}/t/{party.id}", cy, locale="de-DE")
    seats, name = page.locator(".lobby-seat"), page.get_by_label("Name", exact=True)
    shown = ["Ada", former, "Lockerer Bot", "Strong bot"]
    expect(seats.locator("b")).to_have_text(shown)
    expect(page.locator(".chat-log li b")).to_have_text(former)
    expect(page.locator(".chat-log li > p:last-child")).to_have_text(deleted)

    def rename(typed):
        seats.nth(1).click()
        expect(name).to_have_value("")
        expect(name).to_have_attribute("placeholder", former)
        name.fill(typed)
        press(page, translate("de", "people.rename"))
        expect(page.get_by_role("dialog")).to_have_count(0)

    rename("")
    assert party.view()["seats"][1]["unnamed"] == "former"
    home = visit(server.url, ada, locale="de-DE")
    for each in shown[1:]:
        expect(home.locator("main")).to_contain_text(each)
    rename("Former player")
    expect(seats.nth(1).locator("b")).to_have_text("Former player")
