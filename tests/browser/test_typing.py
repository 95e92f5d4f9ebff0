"""What is typed reaches what it was meant for, on any screen and any keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Delay, Table, actions_at
from tests.browser.pages import button, press
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.waiting import wait_for

RUSSIAN = dict(zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True))


def focused_chat(page):
    return page.locator(".chat input:focus")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_the_start_of_the_game_keeps_a_draft_its_caret_and_the_focus(server, visit, size):
    party = Party(server, start=False)
    page = visit(f"{server.url}/t/{party.id}", party.guests[1], size=size)
    page.get_by_role("textbox", name="Message").press_sequentially("good !")
    page.keyboard.press("ArrowLeft")
    party.start()
    page.keyboard.type("l")
    Table(page)
    page.keyboard.type("uck, all")
    expect(focused_chat(page)).to_have_value("good luck, all!")
    page.keyboard.press("Enter")
    expect(page.get_by_text("good luck, all!").last).to_be_visible()
    page.reload()
    Table(page)
    press(page, "Chat")
    expect(page.get_by_role("textbox", name="Message")).to_have_value("")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_draft_comes_along_to_the_rematch_and_to_no_other_table(server, visit, size):
    party = Party(server)
    party.host.command(party.id, "resign")
    page = visit(f"{server.url}/t/{party.id}", party.guests[1], size=size)
    press(page, "Chat")
    page.get_by_role("textbox", name="Message").press_sequentially("well p")
    party.rematch()
    rematch = f"{server.url}/t/{party.view()['rematch']}"
    expect(page.locator(f"a[href$='{party.view()['rematch']}']").first).to_be_attached()

    snapshot = Delay()
    snapshot.install(page)
    snapshot.hold()
    page.goto(rematch)
    expect(page.locator(".table-main .dots")).to_be_visible()
    page.keyboard.type("lay")
    snapshot.release()
    Table(page)
    page.keyboard.type("ed")
    expect(focused_chat(page)).to_have_value("well played")

    page.goto(f"{server.url}/t/{Party(server, start=False).id}")
    expect(page.get_by_role("textbox", name="Message")).to_have_value("")


def test_the_rest_of_a_word_is_no_shortcut_when_its_field_is_taken_away(server, visit):
    party = Party(server).play(*SETUP, "end")
    page = Table.open(visit, server, party.id, party.guests[1], size="desktop").page
    # The page's own sense of time stands still, however slow this machine is.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })")
    message = page.get_by_role("textbox", name="Message")
    message.press_sequentially("h")
    party.host.command(party.id, "mute", guest=party.guests[1].id)
    expect(message).to_be_disabled()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.type("ello")
    page.keyboard.press("Escape")
    page.keyboard.type("11")
    wait_for(lambda: actions_at(party)[-1] == "buy seed")
    assert actions_at(party) == [*SETUP, "end", "buy seed"]


def test_shortcuts_and_typed_moves_work_on_a_russian_keyboard(server, phone):
    party = Party(server).play(*SETUP)
    table = Table.open(phone, server, party.id, party.host)
    table.on_turn()
    devtools = table.page.context.new_cdp_session(table.page)

    def strike(caps):
        """The keys that have these characters on an English keyboard."""
        for cap in caps:
            others = {"/": (".", "Slash"), " ": (" ", "Space")}
            key, code = others.get(cap) or (RUSSIAN[cap], f"Key{cap.upper()}")
            for phase in ({"type": "keyDown", "text": key}, {"type": "keyUp"}):
                devtools.send("Input.dispatchKeyEvent", {"key": key, "code": code, **phase})

    strike("/buy seed")
    expect(table.page.locator(".action-box input")).to_have_value("buy seed")
    table.page.keyboard.press("Enter")
    table.page.keyboard.press("Escape")
    strike("e")
    expect(table.page.locator(".surface.acting")).to_have_count(0)
    wait_for(lambda: actions_at(party)[-2:] == ["buy seed", "end"])


def test_news_in_the_lobby_leaves_a_field_and_a_press_alone(server, phone):
    party = Party(server, 2, start=False, seats=4, visibility="public")
    page = phone(f"{server.url}/t/{party.id}")
    name = page.get_by_label("Your name")
    name.press_sequentially("D")
    # A phone closes its keyboard when a field loses the focus, even for a moment.
    name.evaluate("field => field.addEventListener('blur', () => field.value = 'interrupted')")
    party.guests[1].command(party.id, "set_seat", seat_id=2, name="Bob")
    expect(page.get_by_text("Bob", exact=True)).to_be_visible()
    page.keyboard.type("i")
    expect(name).to_have_value("Di")

    page.reload()
    button(page, "Take a seat").hover()
    page.mouse.down()
    party.guests[1].command(party.id, "set_seat", seat_id=2, name="Bo")
    expect(page.get_by_text("Bo", exact=True)).to_be_attached()
    page.mouse.up()
    wait_for(lambda: party.view()["seats"][-1]["name"] == "Di", "the seat to be taken")


@pytest.mark.slow
def test_the_invite_link_keeps_the_focus_when_someone_arrives(server, visit):
    party = Party(server, 1, start=False, seats=4)
    page = visit(f"{server.url}/t/{party.id}", party.host)
    page.get_by_label("Invite link").focus()
    party.host.command(party.id, "add_bot", level="casual")
    expect(button(page, "Start with 2 players")).to_be_visible()
    expect(page.get_by_label("Invite link")).to_be_focused()
