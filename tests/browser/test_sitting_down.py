"""Every way to a seat that a page offers leads to one."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, answering, button, press, sideways_scrollers
from tests.support.clients import Party
from tests.support.servers import ServerThread


def names_at(party):
    return [seat["name"] for seat in party.view()["seats"]]


@pytest.mark.slow
def test_a_public_lobby_without_spectators_is_joined_from_the_list_and_left(database_url, phone):
    with ServerThread(database_url) as server:
        options = {"pace": {"kind": "live"}, "rules": {"revolutions": 4, "shade_blocks": True}}
        options["order"] = "random"
        party = Party(server, 1, start=False, visibility="public", spectators=False, **options)
        with party.host.socket(party.id) as socket:
            socket.until_present(party.host)
            page = phone(server.url)
            row = page.get_by_role("region", name="Public tables").get_by_role("link")
            expect(row).to_contain_text("1 seat free · The host is here")
        chips = ["24 rounds", "10 min + 15 s", "Shade stops growth", "No spectators", "Join"]
        expect(row.locator(".chip")).to_have_text(chips)
        assert (accessibility_faults(page), sideways_scrollers(page)) == ([], [])

        page.get_by_label("Your name").fill("Bo")
        row.click()
        press(page, "Take a seat")
        expect(page.get_by_role("button", name="You · ")).to_be_visible()
        assert names_at(party) == ["Ada", "Bo"]

        press(page, "Menu", "Give up the seat", "Leave")
        expect(button(page, "Play a bot")).to_be_visible()
        assert names_at(party) == ["Ada"]


@pytest.mark.slow
def test_a_name_typed_before_a_code_is_kept_and_who_just_watches_can_sit_down(server, phone):
    party = Party(server, 1, start=False)
    page = phone(server.url)
    page.get_by_label("Your name").fill("Bo")
    page.locator("input[name=code]").fill(party.invite)
    page.keyboard.press("Enter")
    expect(button(page, "Take a seat")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Bo")

    page.get_by_role("link", name="Just watch").click()
    expect(page.get_by_role("list", name="Seats")).to_be_visible()
    page.reload()
    press(page, "Take a seat")
    expect(page.get_by_role("button", name="You · ")).to_be_visible()
    assert names_at(party) == ["Ada", "Bo"]


def test_a_watcher_whose_invite_was_renewed_is_asked_for_the_new_one(server, phone):
    party = Party(server, start=False, seats=3)
    page = phone(f"{server.url}/join/{party.invite}", server.guest("Cy"))
    page.get_by_role("link", name="Just watch").click()
    party.host.command(party.id, "remove", guest=party.guests[1].id)
    expect(page.get_by_role("list", name="Seats")).to_be_visible()
    press(page, "Take a seat")
    expect(page.locator("input[name=code]")).to_be_visible()
    assert names_at(party) == ["Ada"]


@pytest.mark.slow
def test_a_phone_shows_every_seat_and_the_invite_without_scrolling(server, phone):
    party = Party(server, 3, start=False, seats=4)
    for guest, action in ((party.host, "Copy invite"), (server.guest("Di"), None)):
        page = phone(f"{server.url}/t/{party.id}", guest)
        expect(page.get_by_role("list", name="Seats")).to_be_in_viewport(ratio=1)
        if action:
            copy, start = button(page, action), button(page, "Start with 3 players")
            box = copy.bounding_box()
            assert box["y"] + box["height"] < start.bounding_box()["y"]


def test_a_browser_that_keeps_no_cookies_is_told_so(server, phone):
    def block_cookies(page):
        page.add_init_script("Object.defineProperty(document, 'cookie', { get: String, set() {} })")
        guest = {"id": "lost", "name": "Bo", "token": "lost"}
        page.route("**/api/v1/guests", answering(guest))

    party = Party(server, 1, start=False)
    page = phone(f"{server.url}/join/{party.invite}", before=block_cookies)
    page.get_by_label("Your name").fill("Bo")
    press(page, "Take a seat")
    expect(page.get_by_role("alert")).to_contain_text("cookie")
