"""Every choice can be dropped, every question has a No, and Back never leaves the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import TWO, Table, actions_at, reach
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.waiting import wait_for


def from_home(visit, server, party, guest, fragment=""):
    """With a page behind it, to which too many steps back would lead."""
    page = visit(server.url, guest, size="phone")
    page.goto(f"{server.url}/t/{party.id}{fragment}")
    return Table(page, touch=True)


def back(table, entries):
    wait_for(lambda: table.page.evaluate("history.state?.dialogs") == entries, "the entries")
    table.page.go_back()


def test_a_finger_drops_a_choice_and_says_no_to_ending_the_turn(visit, server):
    party = Party(server).play(*SETUP)
    table = Table.open(visit, server, party.id, party.host)
    for target in ("a1", "d4", "buy-seed", "sun-2", "point"):
        table.press(target)
        expect(table.prompt).not_to_contain_text("Your turn")
        table.press("drop")
        expect(table.prompt).to_contain_text("Your turn")
    table.press("a1")
    table.page.locator(".stage").tap(position={"x": 4, "y": 90})
    assert table.marked("selected") == set()

    for _ in range(2):
        table.press("end")
        table.press("keep-playing")
        expect(table.control("end")).to_have_text("End turn")
    assert actions_at(party) == list(SETUP)


def test_back_closes_the_planner_the_trial_and_the_replay_and_only_then_leaves(visit, server):
    party = Party(server).play(*SETUP)
    table = from_home(visit, server, party, party.guests[1])
    page, address = table.page, table.page.url
    table.press("plan")
    table.play("buy seed")
    back(table, 1)
    expect(table.prompt).to_contain_text("Ada is playing. Your plan:")

    table.press("replay")
    table.press("try")
    back(table, 2)
    expect(page.get_by_role("slider")).to_be_visible()
    page.wait_for_url("**#ply=*")
    back(table, 1)
    expect(table.control("plan")).to_be_visible()
    assert page.url == address

    # Closed in another way, they leave no entry behind.
    for target in ("replay", "return", "plan"):
        table.press(target)
    party.play("end")
    expect(table.control("play-plan")).to_be_visible()
    back(table, 0)
    page.wait_for_url(f"{server.url}/")


@pytest.mark.slow
def test_back_from_a_linked_or_reloaded_position_leads_to_the_table(visit, server):
    party = Party(server).play(*SETUP)
    table = from_home(visit, server, party, party.host, "#ply=2")
    page = table.page
    expect(page.get_by_role("slider")).to_have_value("2")
    page.wait_for_url("**#ply=2")
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("2")
    back(table, 1)
    expect(table.prompt).to_contain_text("Your turn")
    assert page.url == f"{server.url}/t/{party.id}"


@pytest.mark.slow
def test_closing_a_sheet_leaves_a_playing_replay_where_it_is(visit, server):
    party, _ = reach(server, TWO, lambda state: state.round == 12)
    table = Table.open(visit, server, party.id, fragment="#ply=5")
    page = table.page
    table.press("play")
    page.locator(".player").first.click()
    opened = page.evaluate("location.href")
    wait_for(lambda: page.evaluate("location.href") != opened, "a later position")
    page.evaluate("() => { addEventListener('hashchange', () => { window.stepped = true }) }")
    back(table, 2)
    wait_for(lambda: page.evaluate("window.stepped"), "the step back")
    expect(table.control("pause")).to_be_visible()


@pytest.mark.slow
def test_back_leads_from_try_again_to_the_review_and_from_there_to_the_result(visit, server):
    party, _ = reach(server, TWO, lambda state: state.round == 5)
    party.host.command(party.id, "resign")
    table = from_home(visit, server, party, party.guests[1])
    page = table.page
    expect(page.get_by_role("button", name="Get a key")).to_be_visible()
    # From the replay, whose entry has a position in its address.
    table.press("look-back")
    page.wait_for_url("**#ply=0")
    table.press("review")
    table.press("ask-expert")
    page.locator('[data-do^="retry-"]').first.click(timeout=120_000)
    expect(table.prompt).to_contain_text("find a better turn")
    back(table, 2)
    expect(page.locator(".turn-card.open")).to_be_visible()
    back(table, 1)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".results")).to_be_visible()
