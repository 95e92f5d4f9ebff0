"""The page needs nothing from the player when the network, the server or its database falters."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from bench.postgres import Cluster, find_programs
from photosynthesis_server.platform.web.assets import Assets
from tests.browser.pages import ROOT, button, press, stop_clock
from tests.support.clients import Party
from tests.support.servers import ServerProcess, ServerThread
from tests.support.waiting import wait_for


class Line:
    """Stands between a page and its sockets, and loses what it is told to."""

    def __init__(self):
        self.sent = []
        self.sockets = 0
        self.loses = lambda message: False

    def install(self, page):
        page.clock.install()
        page.route_web_socket(re.compile("/socket$"), self._connect)

    def _connect(self, socket):
        self.sockets += 1
        far_end = socket.connect_to_server()

        def outward(text):
            self.sent.append(json.loads(text))
            far_end.send(text)

        socket.on_message(outward)
        far_end.on_message(lambda text: self.loses(json.loads(text)) or socket.send(text))


@pytest.fixture
def line():
    return Line()


HAS_FETCHED_THE_REST = """["later.js", "later_en.js", "later.css"].every((file) =>
  performance.getEntriesByType("resource").some(({name}) => name.endsWith(file)))"""


def open_lobby(server, phone, before=None):
    party = Party(server, 1, start=False, seats=4)
    page = phone(f"{server.url}/t/{party.id}", party.host, before=before)
    expect(page.get_by_label("Invite link")).to_be_visible()
    return party, page


def add_bot(page, level="casual"):
    page.get_by_role("button", name="Free seat").click()
    page.get_by_label("The bot’s level").select_option(level)
    page.get_by_role("dialog").get_by_role("button", name="Add a bot").click()


def seated_bots(page):
    return page.locator(".lobby-seat", has_text=re.compile(r"(Casual|Strong) bot"))


def test_nobody_is_shown_to_themselves_as_offline(server, phone, line):
    line.loses = lambda message: message["type"] == "presence"
    _, page = open_lobby(server, phone, line.install)
    expect(page.locator(".presence")).to_have_accessible_name("Online")


@pytest.mark.slow
def test_a_silent_socket_is_replaced_and_its_command_applied_once(server, phone, line):
    party, page = open_lobby(server, phone, line.install)
    line.loses = lambda _: True
    add_bot(page)
    add_bot(page, "strong")
    # Playwright hands over socket messages only while it is being called.
    wait_for(lambda: page.evaluate("1") and len(party.view()["seats"]) == 2, "the first bot")
    page.clock.fast_forward(12_000)
    expect(page.get_by_role("status")).to_have_text("Reconnecting…")

    line.loses = lambda _: False
    page.clock.fast_forward(12_000)
    expect(seated_bots(page)).to_have_count(2)
    expect(page.get_by_role("status")).to_be_empty()
    assert [seat["bot"] for seat in party.view()["seats"]] == [None, "casual", "strong"]
    assert [command["level"] for command in line.sent] == ["casual", "casual", "strong"]
    assert line.sent[0] == line.sent[1]


@pytest.mark.slow
def test_unanswered_commands_survive_a_reload(server, phone, line):
    party, page = open_lobby(server, phone, line.install)
    line.loses = lambda _: line.sockets == 1
    add_bot(page)
    add_bot(page, "strong")
    page.reload()
    expect(seated_bots(page)).to_have_count(2)
    assert [seat["bot"] for seat in party.view()["seats"]] == [None, "casual", "strong"]


def test_a_phone_that_wakes_catches_up_without_waiting_for_a_timer(server, phone, line):
    party, page = open_lobby(server, phone, line.install)
    stop_clock(page)
    line.loses = lambda _: line.sockets == 1
    party.host.command(party.id, "add_bot", level="casual")
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 600)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(seated_bots(page)).to_have_count(1)


def test_a_gap_between_patches_brings_a_fresh_snapshot(server, phone, line):
    party, page = open_lobby(server, phone, line.install)
    lost = party.host.get(f"/tables/{party.id}")["version"] + 1
    line.loses = lambda message: message["type"] == "patch" and message["version"] == lost
    party.host.command(party.id, "add_bot", level="casual")
    party.host.command(party.id, "add_bot", level="strong")
    expect(seated_bots(page)).to_have_count(2)
    assert line.sockets == 2


@pytest.mark.slow
def test_what_is_done_while_the_server_is_dead_happens_when_it_is_back(database_url, phone):
    with ServerProcess(database_url) as server:
        party, page = open_lobby(server, phone)
        wait_for(lambda: page.evaluate(HAS_FETCHED_THE_REST))
        server.kill()
        expect(page.get_by_role("status")).to_have_text("Reconnecting…")
        add_bot(page)
        server.start()
        expect(seated_bots(page)).to_have_count(1)
        assert len(party.view()["seats"]) == 2


@pytest.mark.slow
@pytest.mark.skipif(not find_programs(), reason="PostgreSQL is not installed")
def test_players_are_told_to_wait_while_the_database_is_away(phone):
    with Cluster() as cluster, ServerThread(cluster.new_database()) as server:
        party, page = open_lobby(server, phone)
        cluster.stop()
        add_bot(page)
        expect(page.get_by_role("status")).to_contain_text("Please wait; nothing is lost")
        cluster.start()
        expect(seated_bots(page)).to_have_count(1)
        expect(page.get_by_role("status")).to_be_empty()
        assert len(party.view()["seats"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("noticed_by", ["socket", "lazy import"])
def test_an_open_tab_never_mixes_two_builds(database_url, phone, tmp_path, noticed_by):
    upgrade = shutil.copytree(ROOT / "static", tmp_path / "static")
    (upgrade / "packed/new.js").write_text("")
    loads = []

    def note(response):
        if response.request.is_navigation_request():
            loads.append(set())
        elif response.ok and (build := re.search(r"/static/(\w+)/.*\.(js|css)$", response.url)):
            loads[-1].add(build[1])

    with ServerThread(database_url) as server:
        party = Party(server, 2)
        url = f"{server.url}/t/{party.id}"
        page = phone(url, party.host, before=lambda page: page.on("response", note))
        expect(page.locator(".dial")).to_be_visible()
        served, new = server.parts[Assets], Assets(upgrade)
        old_build, served.files, served.build = served.build, new.files, new.build
        if noticed_by == "socket":
            page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 600)
            page.evaluate("dispatchEvent(new Event('online'))")
        else:
            press(page, "Menu")
        expect(page.locator("html")).to_have_attribute("data-build", new.build)
        press(page, "Menu")
        expect(button(page, "Settings")).to_be_visible()
        assert loads == [{old_build}, {new.build}]
