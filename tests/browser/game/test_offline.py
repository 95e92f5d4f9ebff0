"""A move is never lost on a bad network, and never looks sent when it is not."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table, actions_at
from tests.browser.pages import (
    HOME_NETWORK_NAME,
    SIZES,
    accessibility_faults,
    button,
    press,
    resize,
    told,
    unseen,
)
from tests.support.clients import Party
from tests.support.games import SETUP, play
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

TURN = ("plant a1 a2", "plant d1 d2", "end")


class Network:
    """While `dead`, the sockets of a browser stay open, and nothing that they send arrives."""

    def __init__(self):
        self.dead = False

    def install(self, page):
        page.context.route_web_socket(re.compile("/socket$"), self._connect)

    def _connect(self, socket):
        far_end = socket.connect_to_server()
        socket.on_message(lambda text: self.dead or far_end.send(text))


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def party(server):
    return Party(server).play(*SETUP)


@pytest.fixture
def table(visit, server, party, network):
    """Ada's page over plain HTTP, with a whole turn played into a silent socket."""
    url = f"http://{HOME_NETWORK_NAME}:{server.port}/t/{party.id}"
    table = Table(visit(url, party.host, size="phone", before=network.install), touch=True)
    network.dead = True
    for action in TURN:
        table.play(action)
    return table


def another_tab(table, url):
    page = table.page.context.new_page()
    page.goto(url)
    return Table(page, touch=True)


def arrived(table):
    expect(table.control("take-back")).to_be_enabled()
    expect(table.page.get_by_role("status")).to_be_empty()
    assert table.marked("unsent") == set()


def test_unsent_moves_show_as_waiting_warn_on_leaving_and_survive_a_reload(table, party, network):
    page, warnings = table.page, []
    assert not page.evaluate("isSecureContext")
    expect(page.get_by_role("status")).to_contain_text("Move not sent yet.")
    expect(table.prompt).to_contain_text("Not sent yet")
    assert table.marked("unsent") == {"a2", "d2"}
    assert accessibility_faults(page) == []
    assert actions_at(party) == list(SETUP)

    page.on("dialog", lambda dialog: warnings.append(dialog.type) or dialog.accept())
    network.dead = False
    page.reload()
    arrived(table)
    assert actions_at(party) == [*SETUP, *TURN]
    page.reload()
    assert warnings == ["beforeunload"]


@pytest.mark.slow
def test_a_closed_tabs_moves_are_shown_by_two_others_and_played_once(table, party, network):
    url = table.page.url
    table.page.close()
    second = another_tab(table, url)
    second.shows(play([*SETUP, *TURN]))
    network.dead = False
    third = another_tab(table, url)
    for tab in (third, second):
        arrived(tab)
        expect(tab.page.locator(".toast.error")).to_have_count(0)
    assert actions_at(party) == [*SETUP, *TURN]
    assert (
        third.page.evaluate("Object.keys(localStorage).filter((key) => /outbox/.test(key))") == []
    )


@pytest.mark.slow
def test_a_queue_that_the_game_has_moved_past_is_dropped_and_says_so(table, party, network):
    url = table.page.url
    table.page.close()
    # From another device. The second move's step has now come true, and the move would be legal.
    party.play("buy seed")
    network.dead = False
    later = another_tab(table, url)
    text = "Your last 3 moves were not played. The game has moved on. Look again, then act."
    expect(told(later.page, text)).to_be_attached()
    later.shows(play([*SETUP, "buy seed"]))
    assert actions_at(party) == [*SETUP, "buy seed"]


@pytest.mark.slow
def test_moves_wait_for_their_own_guest_and_for_the_end_of_a_pause(table, party, network):
    url, context = table.page.url, table.page.context
    table.page.close()
    network.dead = False
    (cookie,) = context.cookies()
    context.add_cookies([cookie | {"value": party.guests[1].token}])
    later = another_tab(table, url)
    expect(later.prompt).to_contain_text("Ada is playing")

    party.guests[1].command(party.id, "pause")
    context.add_cookies([cookie])
    later.page.reload()
    expect(later.prompt).to_contain_text("until the pause ends")
    later.page.get_by_role("button", name="Resume").click()
    arrived(later)
    assert actions_at(party) == [*SETUP, *TURN]


def every_control_is_seen(page):
    for size in SIZES:
        resize(page, size)
        assert unseen(page.locator(".table-page :is(button, a):visible")) == [], size


@pytest.mark.slow
def test_a_move_made_during_a_restart_leaves_resume_in_sight(visit, database_url):
    with ServerThread(database_url) as server:
        party = Party(server, pace={"kind": "live", "bank": 600, "increment": 0}).play(*SETUP)
        table = Table.open(visit, server, party.id, party.host)
        page = table.page
        wait_for(lambda: party.view()["clock"]["deadline"])
        table.press("a1")
        page.wait_for_load_state("networkidle")
        server.stop()
        table.press("confirm")
        expect(page.get_by_role("status")).to_have_text("Move not sent yet. Reconnecting…")
        every_control_is_seen(page)

        server.clock.offset += 120_000
        server.start()
        page.on("dialog", lambda dialog: dialog.accept())
        for _ in ("as it is", "reloaded"):
            expect(page.get_by_text("The server was away, so the game is paused.")).to_be_visible()
            expect(page.get_by_role("status")).to_have_text("Move not sent yet.")
            expect(page.locator(".toast")).to_have_count(0)
            # The stop may have cut off a file that the first tap had asked for.
            expect(page.locator("#load-note")).to_be_hidden()
            table.ready()
            every_control_is_seen(page)
            page.reload()
        press(page, "Resume")
        wait_for(lambda: actions_at(party)[-1] == "grow a1")


@pytest.mark.slow
def test_a_file_that_does_not_load_leaves_resume_in_sight(visit, server, party):
    party.host.command(party.id, "pause")
    page = Table.open(visit, server, party.id, party.host).page
    expect(button(page, "Resume")).to_be_visible()
    page.route("**/packed/later.js*", lambda route: route.abort())
    press(page, "Menu")
    expect(page.get_by_text("Something could not be loaded.")).to_be_visible()
    every_control_is_seen(page)


@pytest.mark.slow
def test_offline_a_second_tap_plays_what_was_shown_and_nothing_else(visit, server, party, network):
    table = Table.open(visit, server, party.id, party.host, before=network.install)
    network.dead = True
    table.play("plant a1 a2")
    table.press("d1")
    expect(table.prompt).to_contain_text("takes 2 light; you have 1")
    table.press("d1")
    table.press("d2")
    expect(table.prompt).to_contain_text("d1 → d2")
    table.press("d2")
    table.press("end")
    network.dead = False
    table.page.reload()
    arrived(table)
    assert actions_at(party) == [*SETUP, *TURN]
