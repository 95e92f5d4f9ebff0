"""A spectator's screen, and the big screen."""

import re

import pytest
from playwright.sync_api import expect

from bench.load.scripts import script
from tests.browser.game.table import CROWDED, Table, reach
from tests.browser.pages import (
    SIZES,
    accessibility_faults,
    answering,
    button,
    layout_faults,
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


def faults_in(page, part):
    """The rest of the table has its own tests."""
    text = page.locator(part).text_content()
    return [fault for fault in layout_faults(page) if fault.split('"')[1] in text]


def show_chances(page):
    """The widest figures, at once."""
    page.add_init_script("localStorage['photosynthesis.chances'] = true")
    page.route("**/chances", answering({"chances": [0.28, 1, 0.28, 0.28]}))


def test_a_spectator_is_told_the_turns_and_has_no_controls(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round == 17)
    table = Table.open(visit, server, party.id)
    page = table.page
    assert page.locator(".hand, .turn-buttons, .action-box:visible").count() == 0
    name = party.view()["seats"][state.turn]["name"]
    party.play("end")
    expect(table.prompt).to_contain_text(f"{name} passes.")
    assert accessibility_faults(page) == []


def test_a_phone_counts_a_turns_actions_and_a_wide_screen_lists_them(visit, server):
    party = Party(server).play(*SETUP, *["end"] * 8, "grow a1", "buy seed", "buy seed", "end")
    table = Table.open(visit, server, party.id)
    expect(table.prompt).to_contain_text("Ada grows a tree and buys 2 pieces.")
    resize(table.page, "desktop")
    expect(table.prompt).to_contain_text("Ada grows a1, buys a seed, buys a seed.")


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_four_chances_fit_on_every_screen_and_the_race_counts_tokens(visit, server, locale):
    party, state = reach(server, CROWDED, lambda s: s.round == 17)
    page = Table.open(visit, server, party.id, before=show_chances, locale=locale).page
    expect(page.locator(".odds [role=img]")).to_have_count(4)
    tokens = [sum(player.tokens) for player in state.players]
    assert tokens != [player.score for player in state.players]
    race = page.locator(".race").get_attribute("aria-label")
    assert [int(points) for points in re.findall(r"\d+", race)] == tokens
    for size in SIZES:
        resize(page, size)
        assert faults_in(page, ".turn-panel") == unseen(page.locator(".odds b")) == [], size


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
    shares = page.locator(".odds b")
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
    expect(page.locator(".screen-lobby li")).to_have_count(4)
    # The table is full.
    expect(button(page, "Show the invite")).to_have_count(0)
    assert page.evaluate("locks") == 1
    assert accessibility_faults(page) == []

    party.start()
    expect(page.locator(".surface.watching .player")).to_have_count(4)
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


def big_screen(visit, server, party, guest=None, **options):
    return Table(visit(f"{server.url}/t/{party.id}?screen", guest, size="television", **options))


def test_a_big_screen_takes_no_click_or_key_but_those_that_leave_it(visit, server):
    party = Party(server, hints=True).play(*SETUP)
    table = big_screen(visit, server, party, party.host)
    page, surface = table.page, table.page.locator(".surface")
    expect(page.locator(".odds [role=img]")).to_have_count(2)
    before = surface.inner_html()
    for target in (".player", "[data-space=a1]", "[data-do=sun-2]", ".odds", ".prompt"):
        box = page.locator(target).first.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for key in "slrpfe1/?":
        page.keyboard.press(key)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert (surface.inner_html(), page.get_by_role("dialog").count()) == (before, 0)
    assert accessibility_faults(page) == []

    leave = page.get_by_role("link", name="Leave the big screen")
    expect(page.get_by_role("gridcell", name="a1: small tree of Ada")).to_be_visible()
    page.locator(".player").first.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    leave.press("Enter")
    page.wait_for_url(f"{server.url}/t/{party.id}")
    table.on_turn()


def test_a_big_screen_tells_all_that_is_asked_and_offers_no_button(visit, server):
    party = Party(server, 3).begin()
    ada, bo, _ = party.guests
    page = big_screen(visit, server, party, ada).page
    bo.command(party.id, "ask_hints")
    ada.command(party.id, "ask_abandon")
    ada.command(party.id, "pause")
    notices = page.locator(".banners")
    for news in (
        "The game is paused.",
        "Bo suggests turning hints on for everyone. Waiting for Ada and Cy.",
        "Waiting for Bo and Cy.",
    ):
        expect(notices).to_contain_text(news)
    expect(notices.locator("button")).to_have_count(0)
    assert layout_faults(page) == accessibility_faults(page) == []

    ada.command(party.id, "leave")
    expect(notices).not_to_contain_text("Waiting for Ada")
    expect(notices.locator("button")).to_have_count(0)


def test_a_big_screen_keeps_the_chances_from_a_player_without_hints(visit, server):
    party = Party(server).play(*SETUP)
    own, other = (big_screen(visit, server, party, guest).page for guest in (party.host, None))
    expect(other.locator(".odds [role=img]")).to_have_count(2)
    expect(own.locator(".race")).to_be_visible()
    expect(own.locator(".odds")).to_have_count(0)
    party.host.command(party.id, "configure", options={"chances": False})
    expect(other.locator(".odds")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)], ids=str)
def test_a_big_screen_shows_every_turn_of_a_game_whole(visit, server, size, locale):
    party, game = Party(server, 4), script(0)
    table = big_screen(visit, server, party, before=show_chances, locale=locale)
    page, step, turn = table.page, 0, []
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for action, state in zip(game.actions, game.states, strict=False):
        if not action.startswith(("end", "place")):
            turn.append(action)
            continue
        player = party.guests[state.turn]
        # Just before a turn ends, the most is told: all of it, and the turn before.
        if turn:
            player.command(party.id, "act", step=step, actions=turn)
            step += 1
        table.shows(state)
        for space in re.findall(r"[a-g]\d", " ".join(turn)):
            expect(table.prompt).to_contain_text(space)
        assert faults_in(page, ".turn-panel") == [], (state.round, turn)
        player.command(party.id, "act", step=step, actions=[action])
        step, turn = step + 1, []
    table.shows_scores(game.states[-1])
    expect(page.locator(".turn-panel button:visible")).to_have_count(0)
    assert layout_faults(page) == []
