"""The table's menu, and the way from a game to its group."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, layout_faults, press, resize
from tests.support.clients import Party
from tests.support.groups import Circle
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

OPTIONS, SHARE, STOP = "Table options", "Share and other screens", "Leave or end the game"


def rows(page):
    return page.locator("dialog .row")


def test_a_hosts_menu_has_five_entries_that_lead_to_everything(server, visit):
    party = Party(server, 1, start=False)
    party.host.command(party.id, "add_bot", level="beginner")
    party.start()
    page = Table.open(visit, server, party.id, party.host).page
    press(page, "Menu")
    expect(rows(page)).to_have_text(["Pause the game", OPTIONS, SHARE, "Settings", STOP])
    assert accessibility_faults(page) == []
    press(page, "Close")
    for entry, starts in {
        OPTIONS: ["Finish this over the week", "Change the pace", "Turn hints"],
        SHARE: ["Invite spectators", "Big screen", "Play on another device", "Download the record"],
        STOP: ["Leave, and let a bot play on", "Resign", "Abandon the game", "Delete this game"],
    }.items():
        press(page, "Menu", entry)
        expect(rows(page)).to_contain_text(starts)
        assert accessibility_faults(page) == layout_faults(page) == []
        press(page, "Close")


def test_only_the_host_has_the_switches_for_spectators(server, visit):
    party = Party(server)
    ada, bo, watcher = (Table.open(visit, server, party.id, g).page for g in (*party.guests, None))
    press(watcher, "Menu")
    expect(rows(watcher)).to_have_text(["Ask for a seat", SHARE, "Settings"])
    press(bo, "Menu", OPTIONS)
    expect(rows(bo)).to_have_count(3)
    expect(bo.get_by_role("switch")).to_have_count(0)

    press(ada, "Menu", OPTIONS)
    ada.get_by_role("switch", name="Show spectators the chances").click()
    wait_for(lambda: not party.view()["options"]["chances"])
    ada.get_by_role("switch", name="Spectators welcome").click()
    expect(watcher.get_by_role("heading", level=1)).to_have_text("This table is for its players")


def test_a_groups_game_leads_its_members_to_the_group(server, visit):
    name = "<b>The Tuesday foresters of Birch Lane</b>"
    circle = Circle(server, 3, name=name)
    party, address = circle.table(*circle.guests[:2]), f"{server.url}/g/{circle.id}"

    stranger = Table.open(visit, server, party.id, server.guest("Wren")).page
    stranger.wait_for_load_state("networkidle")
    assert "Tuesday" not in stranger.content()

    watching = Table.open(visit, server, party.id, circle.guests[2], size="narrow").page
    link = watching.get_by_role("banner").get_by_role("link", name=name)
    expect(link).to_contain_text("Watching")
    assert accessibility_faults(watching) == []
    assert [each for each in layout_faults(watching) if "Tuesday" in each] == []
    link.click()
    watching.wait_for_url(address)

    # A phone on its side has no room in its bar.
    playing = Table.open(visit, server, party.id, circle.admin).page
    expect(playing.get_by_role("link", name=name)).to_be_visible()
    resize(playing, "low")
    press(playing, "Menu")
    playing.get_by_role("button", name="Go to").click()
    playing.wait_for_url(address)
