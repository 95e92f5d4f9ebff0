"""A load that fails says so and is tried again, and never reloads a game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, press
from tests.support.clients import Party
from tests.support.games import conformance_game

# The second is for a page that has had no answer at all.
NOTES = re.compile("could not be loaded|The server is away")


class Outage:
    """Fails a page's requests that match, until `end()`."""

    def __init__(self, pattern):
        self.pattern, self.on, self.visits = re.compile(pattern), True, 0

    def watch(self, page):
        self.note = page.get_by_role("alert").filter(has_text=NOTES).first
        page.route(self.pattern, lambda route: route.abort() if self.on else route.fallback())
        page.on("request", self._count)

    def end(self):
        expect(self.note).to_be_visible()
        self.on = False

    def _count(self, request):
        self.visits += request.is_navigation_request()


def on_turn(server, phone, before=None):
    party = Party(server).play(*conformance_game(2)[:9])
    player = party.guests[party.view()["game"]["turn"]]
    page = phone(f"{server.url}/t/{party.id}", player, before=before)
    expect(page.locator("game-table")).to_be_visible()
    return page


@pytest.mark.slow
def test_a_file_that_fails_in_mid_turn_comes_later_without_a_reload(server, phone):
    outage = Outage("/packed/later.js")
    page = on_turn(server, phone, outage.watch)
    press(page, "Rules", "Rules")
    expect(outage.note).to_be_visible()
    assert accessibility_faults(page) == []
    outage.end()
    expect(page.get_by_role("dialog")).to_have_count(1)
    expect(outage.note).to_be_hidden()
    assert outage.visits == 1


@pytest.mark.slow
def test_a_table_has_its_tools_before_the_network_goes(server, phone):
    page = on_turn(server, phone)
    with page.expect_request_finished(lambda request: "/packed/later.js" in request.url):
        page.keyboard.press("Shift")
    page.context.set_offline(True)
    page.click('[data-do="log"]')
    press(page, "Close", "Rules", "Close", "Menu", "Settings")
    expect(page.get_by_label("Language")).to_have_value("en")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "failing", "proof", "visits"),
    [
        ("/", "/api/v1/site", "#my-tables li", 1),
        ("/", "/api/v1/me/tables", "#my-tables li", 1),
        ("/", "/packed/main.js", "#my-tables li", 2),
        ("/", "/packed/shared.js", "#my-tables li", 2),
        ("/", "/packed/styles.css", "#my-tables li", 2),
        ("/", "/packed/en.js", "#my-tables li", 1),
        ("/rules", "/packed/later.js", ".rules-pieces", 1),
        ("/rules", "/packed/later.css", ".rules-pieces", 1),
        ("/rules", "/packed/later_en.js", ".rules-pieces", 1),
        ("/device#secret", "/api/v1/links/preview", ".notice form", 1),
        ("/join/{invite}", "/api/v1/invites/", ".lobby", 2),
        ("/t/{id}", "/api/v1/site", ".link-box", 1),
        ("/t/{id}", "/invite$", ".link-box", 1),
    ],
)
def test_a_page_says_that_a_load_failed_and_tries_again(
    server, phone, path, failing, proof, visits
):
    party, outage = Party(server, 1, start=False), Outage(failing)
    url = server.url + path.format(id=party.id, invite=party.invite)
    page = phone(url, party.host, before=outage.watch)
    outage.end()
    expect(page.locator(proof).first).to_be_visible()
    expect(outage.note).to_be_hidden()
    assert outage.visits == visits
