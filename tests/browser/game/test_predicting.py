"""The page works positions out for itself."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table, actions_at
from tests.support.clients import Party
from tests.support.games import SETUP, play
from tests.support.waiting import wait_for


@pytest.mark.slow
def test_no_screen_asks_the_server_about_a_position(visit, server):
    party, paths = Party(server).play(*SETUP), set()

    def listen(page):
        page.on("request", lambda request: paths.add(urlsplit(request.url).path))

    table = Table.open(visit, server, party.id, party.host, before=listen)
    page = table.page
    table.play("grow a1")
    table.play("end")
    wait_for(lambda: actions_at(party)[-1] == "end")

    # Watching, and a replay that follows the live game.
    table.press("replay")
    expect(page.locator(".replay-count")).to_have_text("4/6")
    party.play("plant g4 f4")
    expect(page.locator(".replay-count")).to_have_text("4/7")
    table.press("next_action")
    table.press("try")
    table.play("end")
    table.play("grow d7")
    table.shows(play([*SETUP, "grow a1", "end", "grow d7"]))

    page.goto(f"{server.url}/learn")
    table.play("place a1")
    expect(table.space("a1")).to_have_attribute("data-piece", "oak small")
    page.goto(f"{server.url}/rules")
    expect(page.locator(".rules-pieces")).to_contain_text("3, 3, 4")
    # The pitch is for newcomers.
    page.context.clear_cookies()
    page.goto(server.url)
    page.locator(".about-demo").scroll_into_view_if_needed()
    expect(page.locator(".about-demo .plot.shaded").first).to_be_attached()

    assert "/api/v1/site" in paths
    assert not [path for path in paths if path.endswith(("/position", "/replay"))]


def test_a_chosen_action_warns_of_the_light_that_would_spill(visit, server):
    party = Party(server).play(*SETUP, *["end"] * 24)
    table = Table.open(visit, server, party.id, party.host)
    table.press("a2")
    spill = play([*actions_at(party), "plant a1 a2"]).spill()[0]
    expect(table.prompt).to_contain_text(f"{spill} light would spill over 20.")
