"""The lobby, and the talk at a table."""

import re

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, button, press, told, unseen
from tests.support.clients import Party


def plots(page):
    return page.get_by_role("list", name="Seats").get_by_role("listitem")


@pytest.mark.slow
def test_the_host_sets_options_that_everyone_sees(server, visit):
    party = Party(server, start=False, seats=4, order="random")
    ada, bo = (visit(f"{server.url}/t/{party.id}", guest) for guest in party.guests)
    expect(ada.get_by_text("More", exact=True)).to_be_visible()
    expect(ada.get_by_role("switch")).to_have_accessible_name(re.compile("^Even it out"))

    ada.get_by_text("More", exact=True).click()
    for choice in ("3", "24 rounds", "As seated", "Live"):
        ada.get_by_role("radio", name=choice, exact=True).check()
    ada.get_by_label("Time each").select_option(label="5 min")
    ada.get_by_label("Added each turn").select_option(label="0 s")
    for switch in (
        "Shade stops growth",
        "Last light",
        "Hints",
        "List on the home",
        "Spectators welcome",
    ):
        ada.get_by_role("switch", name=switch).click()

    shown = ["24 rounds", "5 min + 0 s", "Shade stops growth", "Last light", "Hints on"]
    shown += ["Fixed order", "No spectators", "Public"]
    expect(bo.locator("summary .chip")).to_have_text(shown)
    assert party.view()["options"] == {
        "seats": 3,
        "rules": {"revolutions": 4, "shade_blocks": True, "last_light": True},
        "visibility": "public",
        "order": "seated",
        "spectators": False,
        "hints": True,
        "pace": {"kind": "live", "bank": 300, "increment": 0},
        "bot_speed": "normal",
        "chances": True,
        "even_out": False,
        "minutes": None,
        "friendly": False,
    }
    expect(bo.get_by_text("A link just for watching")).to_be_hidden()
    bo.get_by_text("More", exact=True).click()
    expect(bo.get_by_role("switch", name="Hints")).to_be_disabled()


@pytest.mark.slow
def test_seats_are_filled_renamed_reordered_and_handed_on(server, visit):
    party = Party(server, start=False, seats=4)
    ada = visit(f"{server.url}/t/{party.id}", party.host, size="phone")
    seats = plots(ada)

    seats.nth(0).click()
    expect(ada.get_by_role("radio", name="Spruce")).to_be_disabled()
    ada.get_by_role("radio", name="Maple").click()
    ada.get_by_label("Name", exact=True).fill("bo")
    # Someone else's change takes neither the focus nor what has been typed.
    party.host.command(party.id, "add_bot", level="expert")
    expect(ada.get_by_role("radio", name="Oak")).to_be_disabled()
    ada.keyboard.press("Enter")
    expect(seats.locator("b")).to_have_text(["bo (Maple)", "Bo (Spruce)", "Expert bot"])

    seats.nth(2).click()
    press(ada, "Remove this bot")
    expect(seats.nth(2)).to_contain_text("Free seat")
    seats.nth(2).click()
    ada.get_by_role("button", name="Add a player at this screen").click()
    ada.get_by_label("Their name").fill("Gran")
    press(ada, "Add player")
    expect(seats.nth(2)).to_contain_text("Shares a screen with bo (Maple)")
    seats.nth(2).click()
    press(ada, "Play earlier")
    expect(seats.locator("b")).to_have_text(["bo (Maple)", "Gran", "Bo (Spruce)"])

    seats.nth(2).click()
    press(ada, "Make Bo (Spruce) the host")
    expect(ada.get_by_text("Waiting for Bo (Spruce) to start the game.")).to_be_visible()
    press(ada, "Menu", "Give up the seat", "bo (Maple) and Gran leave")
    expect(ada.get_by_label("Your name")).to_be_visible()
    assert [seat["name"] for seat in party.view()["seats"]] == ["Bo"]


def presets(page):
    return page.get_by_role("group", name="A game for").locator(".preset")


@pytest.mark.slow
def test_a_preset_is_one_tap_and_says_how_long_it_takes_for_those_at_the_table(server, phone):
    party = Party(server, start=False, seats=4, order="random", rules={"last_light": True})
    ada, bo = (phone(f"{server.url}/t/{party.id}", guest) for guest in party.guests)
    times = presets(ada).locator("span")
    expect(ada.get_by_role("radio", name="Classic")).to_be_checked()
    minutes = ["About 25 min", "About 20 min", "About 15 min", "At most", "About 35 min"]
    expect(times).to_have_text([*minutes, "About 7 days, 40 at most"])
    for _ in range(2):
        server.guest().post(f"/invites/{party.invite}")
    expect(ada.get_by_role("heading", name="A game for 4")).to_be_visible()
    minutes = ["About 50 min", "About 35 min", "About 35 min", "At most", "About 65 min"]
    expect(times).to_have_text([*minutes, "About 14 days, 80 at most"])

    for name, (revolutions, shade, pace) in {
        "Quick": (3, False, {"kind": "live", "bank": 300, "increment": 10}),
        "With a beginner": (2, False, {"kind": "untimed"}),
        "45 minutes": (2, False, {"kind": "live", "bank": 360, "increment": 20}),
        "Advanced": (4, True, {"kind": "untimed"}),
        "Over days": (3, False, {"kind": "slow", "days": 1}),
        "Classic": (3, False, {"kind": "untimed"}),
    }.items():
        ada.get_by_role("radio", name=name).check()
        expect(presets(bo).locator("b")).to_have_text([name])
        options = party.view()["options"]
        rules = {"revolutions": revolutions, "shade_blocks": shade, "last_light": True}
        assert (options["rules"], options["pace"]) == (rules, pace)
        assert (options["hints"], options["even_out"]) == (
            name == "With a beginner",
            name != "Quick",
        )
        fitted = ["12 rounds", "6 min + 20 s"] * (name == "45 minutes")
        expect(bo.locator("summary .chip")).to_have_text([*fitted, "Last light"])
    assert accessibility_faults(ada) == accessibility_faults(bo) == []

    ada.get_by_text("More", exact=True).click()
    ada.get_by_role("radio", name="24 rounds", exact=True).check()
    expect(presets(bo)).to_have_text("CustomAbout 65 min")
    expect(ada.locator("summary .chip").last).to_have_text("About 65 min")
    expect(presets(ada).get_by_role("radio", checked=True)).to_have_count(0)


def test_a_full_table_shows_its_people_and_its_invite_again_once_a_seat_is_free(server, phone):
    party = Party(server, 1, start=False)
    page = phone(f"{server.url}/t/{party.id}", party.host)
    expect(button(page, "Copy invite")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("start the server with --share")).to_be_visible()
    bo = server.guest("Bo")
    bo.post(f"/invites/{party.invite}")
    expect(plots(page).locator("b")).to_have_text(["Ada", "Bo"])
    expect(page.get_by_text(party.invite)).to_have_count(0)
    bo.command(party.id, "leave")
    expect(button(page, "Copy invite")).to_be_visible()


def test_on_a_phone_on_its_side_the_start_leaves_the_menu_in_sight(server, visit):
    party = Party(server, 4, start=False)
    page = visit(f"{server.url}/t/{party.id}", party.host, size="low")
    expect(button(page, "Start with 4 players")).to_be_in_viewport(ratio=1)
    assert unseen(button(page, "Menu")) == []


@pytest.mark.slow
def test_only_someone_who_has_never_played_is_asked_whether_they_are_new(server, phone):
    party, regular = Party(server, 1, start=False), Party(server).host
    regular.post(f"/invites/{party.invite}")
    for newcomer in (party.host, None):
        page = phone(f"{server.url}/t/{party.id}", newcomer)
        expect(page.get_by_text("New to the game?")).to_be_visible()

    page = phone(f"{server.url}/join/{Party(server, 1, start=False).invite}", regular)
    expect(button(page, "Take a seat")).to_be_visible()
    expect(page.get_by_text("New to it?")).to_have_count(0)
    with page.expect_request_finished(lambda request: request.url.endswith("/me/totals")):
        page.goto(f"{server.url}/t/{party.id}")
    party.host.command(party.id, "chat", text="Ready?")
    expect(page.locator(".chat-log")).to_contain_text("Ready?")
    expect(page.get_by_text("New to the game?")).to_have_count(0)


def test_the_invite_is_a_link_a_code_and_a_qr_code(server, visit):
    def share_sheet(page):
        page.add_init_script("navigator.share = async (data) => { window.shared = data.url }")

    party = Party(server, 1, start=False)
    link = f"{server.url}/join/{party.invite}"
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit(
        f"{server.url}/t/{party.id}", party.host, before=share_sheet, permissions=clipboard
    )

    def copied():
        return page.evaluate("navigator.clipboard.readText()")

    press(page, "Copy invite")
    assert copied() == link
    press(page, "Share")
    assert page.evaluate("shared") == link
    page.get_by_role("button", name=party.invite).click()
    assert copied() == party.invite
    page.get_by_text("A link just for watching").click()
    press(page, "Copy watch link")
    assert copied() == f"{server.url}/t/{party.id}"

    press(page, "QR code")
    matrix = [list(row) for row in segno.make_qr(link, error="m").matrix]
    drawn = page.get_by_role("img", name="QR code of the invite link").evaluate(
        """(qr, matrix) => matrix.map((row, y) => row.map((_, x) =>
          Number(qr.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))))""",
        matrix,
    )
    assert drawn == matrix


@pytest.mark.slow
def test_chat_has_history_an_unread_mark_and_muting(server, visit):
    party = Party(server)
    with party.guests[1].socket(party.id) as socket:
        for number in range(1, 56):
            server.refill()
            socket.command("chat", text=f"line {number}")
    ada = visit(f"{server.url}/t/{party.id}", party.host, size="phone")
    press(ada, "Chat, 50 unread", "Earlier messages")
    expect(ada.get_by_role("dialog").get_by_role("listitem")).to_have_count(55)
    expect(button(ada, "Earlier messages")).to_be_hidden()
    ada.reload()
    expect(button(ada, "Chat")).to_be_visible()

    watcher = visit(f"{server.url}/t/{party.id}")
    message = watcher.get_by_role("textbox", name="Message")
    message.fill("<img src=x> hello")
    message.press("Enter")
    watcher.get_by_label("Your name").fill("Wren")
    press(watcher, "Continue")
    expect(ada.get_by_role("banner")).to_contain_text("Wren (spectator) <img src=x> hello")
    expect(button(ada, "Chat, 1 unread")).to_be_visible()

    message.fill("x" * 501)
    message.press("Enter")
    expect(told(watcher, "A message may have at most 500 characters.")).to_be_attached()
    expect(message).to_have_value("x" * 501)

    press(ada, "People, 1 watching", "Mute Wren")
    expect(message).to_be_disabled()
    press(ada, "Unmute Wren")
    expect(message).to_be_enabled()
    ada.get_by_role("switch", name="Mute all spectators").click()
    expect(message).to_be_disabled()
    party.host.command(party.id, "configure", options={"spectators": False})
    expect(watcher.get_by_role("heading", level=1)).to_have_text("This table is for its players")
