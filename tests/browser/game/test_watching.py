"""A spectator's screen, and the big screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import CROWDED, Table, reach
from tests.browser.pages import (
    accessibility_faults,
    button,
    press,
    resize,
    sideways_scrollers,
    stop_clock,
    unseen,
)
from tests.support.clients import Party
from tests.support.games import SETUP

pytestmark = pytest.mark.slow

_COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => void locks++;"""


def test_a_spectator_sees_what_everyone_holds_and_no_controls(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round == 17)
    table = Table.open(visit, server, party.id)
    page = table.page
    for seat, player in enumerate(state.players):
        cells = page.locator(".holdings tbody tr").nth(seat).locator("td")
        held = [f"{player.available[piece]} / {player.stock[piece]}" for piece in player.stock]
        expect(cells).to_have_text([*held, "".join(map(str, player.tokens)) or "–"])
    assert page.locator(".hand, .turn-buttons, .action-box:visible").count() == 0
    name = party.view()["seats"][state.turn]["name"]
    party.play("end")
    expect(table.prompt).to_contain_text(f"{name} passes.")
    assert accessibility_faults(page) == []


def test_chances_are_asked_for_only_while_shown_and_the_host_can_hide_them(visit, server):
    party, asked = Party(server).play(*SETUP), []
    table = Table.open(visit, server, party.id)
    page = table.page
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    party.play("end")
    expect(table.prompt).to_contain_text("Ada passes.")
    assert asked == []
    table.press("chances")
    chances = server.client().get(f"/tables/{party.id}/chances")["chances"]
    shares = page.locator(".odds [role=img]")
    expect(shares).to_have_text([f"{int(chance * 100 + 0.5)}%" for chance in chances])
    expect(page.get_by_role("img", name="Scores by round: Ada 0 and Bo 0")).to_be_visible()
    assert accessibility_faults(page) == []
    assert len(asked) == 1
    with page.expect_response(re.compile("/api/.*/chances")):
        party.play("end")
    party.host.command(party.id, "configure", options={"chances": False})
    expect(table.control("chances")).to_have_count(0)
    expect(shares).to_have_count(0)


def test_a_big_screen_shows_the_invite_only_on_a_tap_and_briefly(visit, server):
    party = Party(server, start=False, seats=4)
    address = f"{server.url}/t/{party.id}?screen"
    page = visit(address, party.host, size="television", before=lambda page: page.clock.install())
    code, qr = page.locator(".screen-code"), page.get_by_role("img", name="QR code of the invite")

    def shows_no_invite():
        expect(button(page, "Show the invite")).to_be_visible()
        assert (qr.count(), party.invite in page.content()) == (0, False)

    page.wait_for_load_state("networkidle")
    shows_no_invite()
    press(page, "Show the invite")
    expect(code).to_have_text(party.invite)
    assert unseen(qr) == accessibility_faults(page) == []
    press(page, "Hide the invite")
    shows_no_invite()

    stop_clock(page)
    press(page, "Show the invite")
    expect(code).to_have_text(party.invite)
    page.clock.run_for(19_000)
    expect(qr).to_be_visible()
    page.clock.run_for(1000)
    shows_no_invite()


def test_a_big_screen_stays_awake_only_watches_and_follows_a_rematch(visit, server):
    party = Party(server, 4, start=False)
    address = f"{server.url}/t/{party.id}?screen"

    def prepare(page):
        page.add_init_script(_COUNT_LOCKS)
        page.clock.install()

    stranger = visit(address, size="phone")
    expect(stranger.get_by_text("Waiting for the game to start.")).to_be_visible()
    stranger.close()
    page = visit(address, party.host, size="television", before=prepare)
    expect(button(page, "Show the invite")).to_be_visible()
    assert page.evaluate("locks") == 1
    assert accessibility_faults(page) == []

    party.start()
    expect(page.locator(".surface.watching .player-board")).to_have_count(4)
    height = resize(page, "television")[1]
    last = page.locator(".player").last.bounding_box()
    assert last["y"] + last["height"] <= height
    assert page.locator(".prompt").evaluate("(p) => parseFloat(getComputedStyle(p).fontSize)") > 24
    assert sideways_scrollers(page) == []

    # The screen looks at the table every two seconds, and this game may be shorter.
    page.clock.fast_forward(2000)
    party.host.command(party.id, "ask_abandon")
    for guest in party.guests[1:]:
        guest.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    party.host.command(party.id, "play_again")
    expect(page.locator(".results")).to_be_visible()
    page.clock.fast_forward(16_000)
    page.wait_for_url(f"{server.url}/t/{party.view()['rematch']}?screen")
    expect(page.locator(".screen-lobby")).to_contain_text("Ada")
