"""Around the game, no text is cut off, covered or broken in mid-word, however large it is set."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import layout_faults, resize, set_font_size, sideways_scrollers
from tests.browser.practice import play_line, store_game
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.groups import Circle
from tests.support.messages import LANGUAGES
from tests.support.operators import ask_to_return, link_secret, move
from tests.support.practice import daily, puzzle_with, solve, store_review, turning_point
from tests.support.servers import ServerThread

pytestmark = pytest.mark.slow

SIZES = ("narrow", "phone", "low", "desktop")
FONT_SIZES = (16, 24, 32)
NAMES = {
    "long": ["Maximiliane", "Wolfgang-Amadeus", "Konstantinos", "Anna Katharina"],
    "longest": ["W" * 24, "W" * 24, "Wolfgang Amadeus Mozarts", "🌳" * 24],
}


@pytest.fixture(params=NAMES)
def names(request):
    return NAMES[request.param]


class Reader:
    """Someone who looks at each state of a page on every screen, with every size of text."""

    def __init__(self, visit, language):
        self._visit, self._language = visit, language
        self.faults = {}

    def open(self, url, guest=None):
        self.page = self._visit(url, guest, size="phone", locale=self._language)
        return self.page

    def check(self, state, ready):
        expect(self.page.locator(ready).first).to_be_visible()
        for font_size in FONT_SIZES:
            set_font_size(self.page, font_size)
            for size in SIZES:
                resize(self.page, size)
                # The head-to-head grid is meant to scroll.
                wide = {*sideways_scrollers(self.page)} - {"div.head-to-head"}
                for fault in (*layout_faults(self.page), *wide):
                    self.faults.setdefault(f"{state}: {fault}", []).append(f"{size} {font_size}")

    def check_dialog(self, state, opener, ready=".dialog-body > *"):
        # A wide screen may show the thing without a dialog.
        resize(self.page, "phone")
        self.page.locator(opener).first.click()
        self.check(state, f"dialog[open] {ready}")
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog[open]")).to_have_count(0)


@pytest.fixture(params=LANGUAGES)
def reader(request, visit):
    return Reader(visit, request.param)


def circle_of(server, names):
    circle = Circle(server, 4, name=f"{names[0]}s Runde"[:30])
    for guest, name in zip(circle.guests, names, strict=True):
        guest.call("PATCH", "/me", {"name": name})
    return circle


def test_the_home_page(server, reader, names):
    circle = circle_of(server, names)
    me, friend, *_ = everyone = circle.guests
    friend.command(circle.duel(me, friend).id, "play_again")
    circle.table(*everyone, pace={"kind": "slow", "days": 14})
    circle.table(*everyone[1:], me, pace={"kind": "live"}, visibility="public")
    me.command(circle.table(me, friend).id, "pause")
    circle.table(me, friend, start=False, seats=4)
    reader.open(server.url, me)
    reader.check("regular", ".game-card")
    reader.check_dialog("settings", ".site-header button", ".segmented")
    reader.check_dialog("new group", ".make-group")
    reader.open(server.url)
    reader.check("newcomer", ".public-tables li")
    assert reader.faults == {}


def test_invitations(server, reader, names):
    circle = circle_of(server, names)
    party = circle.table(*circle.guests[:3], start=False, seats=4, pace={"kind": "live"})
    page = reader.open(f"{server.url}/join/{party.invite}")
    reader.check("invitation", ".notice form")
    reader.check_dialog("asking for a seat", ".notice-links button")
    party.start()
    page.reload()
    reader.check("started", ".notice .seat-list")
    page.goto(f"{server.url}/join-group/{circle.invite()}")
    reader.check("group's invitation", ".notice form")
    assert reader.faults == {}


def test_the_lobby_and_its_dialogs(server, reader, names):
    circle = circle_of(server, names)
    party = circle.table(*circle.guests[:3], start=False, seats=4, pace={"kind": "live"})
    for guest in party.guests:
        guest.command(party.id, "chat", text=f"Hallo {names[0]}")
    page = reader.open(f"{server.url}/t/{party.id}", party.host)
    page.locator(".invite-watch summary").click()
    page.locator(".lobby-options summary").click()
    reader.check("host", ".invite-code")
    reader.check_dialog("own seat", "button.lobby-seat")
    reader.check_dialog("another's seat", "li:nth-child(2) > button.lobby-seat")
    reader.check_dialog("free seat", "button.lobby-seat.free")
    reader.check_dialog("people", ".table-bar .icon-button:nth-of-type(2)", ".people")
    reader.check_dialog("chat", ".table-bar .icon-button:nth-of-type(3)", ".chat-log li")
    reader.open(page.url)
    reader.check("spectator", ".lobby-invite form")
    circle.guests[3].post(f"/tables/{party.id}/join")
    reader.open(page.url, party.guests[1])
    reader.check("full", ".lobby-seats.full")
    assert reader.faults == {}


def test_a_rematchs_lobby(server, reader, names):
    party = Party(server, start=False)
    for guest, name in zip(party.guests, names, strict=False):
        guest.command(party.id, "set_seat", seat_id=party.seat_id(guest), name=name)
    party.start()
    for command in ("resign", "play_again"):
        party.host.command(party.id, command)
    for guest in party.guests:
        reader.open(f"{server.url}/t/{party.view()['rematch']}", guest)
        reader.check(guest.name, ".lobby-start")
    assert reader.faults == {}


def test_a_groups_page(server, reader, names):
    circle = circle_of(server, names)
    me, *others = circle.guests
    for other in others:
        circle.duel(other, me)
    circle.handicapped_game(me, others[0])
    circle.companion(me, names[2])
    circle.table(*circle.guests)
    circle.table(*others, start=False, seats=4)
    server.guest(names[1]).post(f"{circle.path}/claim")
    page = reader.open(f"{server.url}/g/{circle.id}", me)
    views = page.locator(".group-standings .segmented input")
    reader.check("group", ".ranking")
    for view, ready in enumerate((".head-to-head", ".rating-chart"), 1):
        views.nth(view).check()
        reader.check(ready, ready)
    reader.check_dialog("invite", ".group-actions .button", ".qr")
    reader.check_dialog("menu", ".group-actions .icon-button")
    assert reader.faults == {}


def test_a_members_page(server, reader, names):
    circle = circle_of(server, names)
    me, friend, *_ = circle.guests
    for handicap in (30, 36):
        circle.handicapped_game(friend, me, handicap)
    companion = circle.companion(me, names[2])
    me.call("PATCH", "/me", {"species": "poplar"})
    members = f"{server.url}/g/{circle.id}/members"
    reader.open(f"{members}/{me.id}", me)
    reader.check("own", ".rating-chart")
    reader.open(f"{members}/{companion}", me)
    reader.check("companion", ".group-tree")
    reader.check_dialog("companion's menu", ".member-head .icon-button")
    reader.open(f"{members}/{friend.id}", me)
    reader.check_dialog("member's menu", ".member-head .icon-button")
    assert reader.faults == {}


def test_an_evening_and_a_season(server, reader, names):
    circle = circle_of(server, names)
    me, a, b, c = circle.guests
    me.post(f"{circle.path}/season", {"name": f"{names[1]}s Liga"[:30], "rounds": 3, "final": 2})
    for party in circle.split([a, me], [b, c]):
        party.won_by(party.guests[0])
    circle.split([me, b], [a, c])[1].sit().begin()
    soon = datetime.fromtimestamp(server.clock() / 1000 + 5 * 86_400, UTC)
    date = {"local": f"{soon:%Y-%m-%dT%H:%M}", "zone": "UTC", "weekly": True}
    me.call("PUT", f"{circle.path}/evening", date | {"note": "Hier: https://example.org/call"})
    for guest, coming in ((a, True), (b, True), (c, False)):
        guest.call("PUT", f"{circle.path}/evening/answer", {"coming": coming})
    page = reader.open(f"{server.url}/g/{circle.id}", me)
    reader.check("what is next", ".group-season .league")
    reader.check_dialog("date", ".group-evening .icon-button")
    reader.check_dialog("held seats", ".group-open .button + .button")
    for row, state in ((2, "new season"), (3, "split")):
        page.locator(".group-actions .icon-button").click()
        reader.check_dialog(state, f"dialog .rows:first-child .row:nth-child({row})", ".segmented")
    page.goto(f"{server.url}/evening/{circle.read('/evening')['latest']['id']}")
    reader.check("evening", ".evening-table")
    page.goto(f"{server.url}/g/{circle.id}/seasons/1")
    reader.check("season", ".league")
    me.post(f"{circle.path}/seasons/1/end")
    reader.check("champion", ".champion")
    assert reader.faults == {}


def test_the_operators_page_and_the_way_back(reader, names, tmp_path):
    settings = {"backup_dir": tmp_path / "backups", "no_backups": False, "passphrase": names[0]}
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", **settings) as server:
        reader.open(f"{server.url}/admin")
        reader.check("signed out", ".admin-command")
        page = reader.open(f"{server.url}/admin#{link_secret(server)}")
        reader.check("new", ".admin-restore")
        circle = Circle(server, 4, name=names[1], passphrase=names[0])
        for guest, name in zip(circle.guests, names, strict=True):
            guest.call("PATCH", "/me", {"name": name})
        circle.table(*circle.guests)
        move(server)
        ask_to_return(server, names[0], group=circle.id)
        page.reload()
        page.locator(".admin-backups summary").click()
        reader.check("moved", ".admin-yes")
        reader.check_dialog("message", ".admin-returns > .button", ".admin-message")
        reader.check_dialog("person", ".admin-found .row")
        for kind in ("groups", "tables"):
            with page.expect_response(f"**/admin/{kind}?*"):
                page.locator(f"input[value={kind}]").check()
            expect(page.locator(".admin-found .row")).to_have_count(1)
            reader.check_dialog(kind, ".admin-found .row")
        page = reader.open(f"{server.url}/back/{circle.id}")
        page.locator("input[name=name]").fill(names[0])
        reader.check("asking", "form")
        page.keyboard.press("Enter")
        reader.check("waiting", ".recovery-key")
    assert reader.faults == {}


def test_practice(server, reader):
    circle, puzzle = circle_of(server, NAMES["longest"]), puzzle_with("lead")
    for guest in circle.guests[:2]:
        solve(guest, daily(server), tries=12, hints=2)
    party = Party(server).play(*SETUP, "end", "end")
    party.host.command(party.id, "resign")
    store_review(server, party.id, turning_point(0, 1, len(SETUP)) | {"better": ["grow a1", "end"]})
    reader.open(f"{server.url}/g/{circle.id}", circle.admin)
    reader.check("solvers", ".group-puzzle li")
    page = reader.open(f"{server.url}/practice", party.host)
    reader.check("costly turns", ".practice-costly")
    solve(party.host, daily(server), tries=12, hints=2)
    store_game(page, SETUP, seat=0)
    page.reload()
    reader.check("solved", ".practice-solved")
    page.goto(f"{server.url}/practice#game")
    reader.check("game", ".surface.acting")
    for each in (puzzle_with("light"), puzzle_with("score", 3), puzzle):
        page.goto(f"{server.url}/practice#puzzle/{each['id']}")
        reader.check(each["goal"], ".surface.acting")
    for key in "hh":
        page.keyboard.press(key)
    reader.check("hint", ".plot.noted")
    play_line(Table(page), puzzle["obvious"])
    reader.check("miss", "[data-do=again]")
    page.locator("[data-do=again]").click()
    play_line(Table(page), puzzle["solution"])
    reader.check("solution", "[data-do=next]")
    assert reader.faults == {}
