"""Puzzles, costly turns and games on the device, with the server there."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, press
from tests.browser.practice import open_puzzle, play_line, store_game, stored_actions
from tests.support.clients import Party
from tests.support.games import SETUP, play
from tests.support.groups import Circle, GroupSocket
from tests.support.practice import PUZZLES, daily, puzzle_with, solve, store_review, turning_point
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

SHARE_SHEET = "navigator.share = async (what) => { window.shared = what; }"


def would_spill(puzzle):
    state = ps.State.from_dict(puzzle["game"])
    return state.spill()[state.turn] > 0


def test_the_days_puzzle_is_solved_shared_and_seen_by_the_group(server, phone):
    circle, puzzle = Circle(server), daily(server)
    ada, bo = circle.guests
    group = phone(f"{server.url}/g/{circle.id}", bo).locator(".group-puzzle")
    expect(group).to_contain_text("Nobody here has solved it yet")

    def with_a_wrong_date(page):
        page.add_init_script(SHARE_SHEET)
        page.clock.set_system_time("2001-02-03")

    page = phone(server.url, ada, before=with_a_wrong_date)
    page.get_by_role("link", name="Puzzles and practice").click()
    expect(page.locator(f'.button[href="#puzzle/{puzzle["id"]}"]')).to_have_text("Solve it")
    page.get_by_role("link", name="Solve it").click()
    table = Table(page)
    play_line(table, puzzle["obvious"])
    expect(table.prompt).to_contain_text("Not yet")
    # A reload wipes out no try.
    page.reload()
    table.press("hint")
    play_line(table, puzzle["solution"])
    expect(table.prompt).to_contain_text("2 tries, 1 hint")

    table.press("share")
    result, link = wait_for(lambda: page.evaluate("window.shared"))["text"].split("\n")
    assert result == "Today’s Photosynthesis puzzle: 🍂💡🌳 2 tries, 1 hint"
    assert link.endswith(f"/practice#puzzle/{puzzle['id']}")
    wait_for(lambda: ada.get("/me/puzzles")["solves"])
    server.sweep()
    expect(group.get_by_role("listitem")).to_have_text(["Ada2 tries, 1 hint"])

    table.press("next")
    expect(page.locator(".practice-heading")).to_contain_text("Puzzle · Grade 1 of 5")
    page.go_back()
    expect(page.locator(".practice-daily")).to_contain_text("2 tries, 1 hint")
    assert accessibility_faults(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["light", "lead"])
def test_a_wrong_try_shows_each_trees_light_and_the_space_that_it_missed(server, phone, goal):
    puzzle = next(each for each in PUZZLES if each["goal"] == goal and would_spill(each))
    table = open_puzzle(phone, server, puzzle)
    play_line(table, puzzle["obvious"])
    expect(table.prompt).to_contain_text("Not yet")
    [missed] = table.marked("spoiled")
    expect(table.prompt).to_contain_text(missed)
    state = ps.State.from_dict(puzzle["game"])
    for action in puzzle["obvious"][:-1]:
        state = state.play(action)
    income = state.income(state.next_sun)
    badges = re.findall(r"\+(\d)", table.page.locator(".forest-signs").text_content())
    assert sum(map(int, badges)) == (sum(income) if goal == "lead" else income[state.turn])
    assert accessibility_faults(table.page) == []
    table.press("again")
    table.shows(start := ps.State.from_dict(puzzle["game"]))
    # The cards agree with the goal, which knows no limit of 20.
    coming = [f"+{light}" for light in start.income(start.next_sun)]
    expect(table.page.locator(".player .income")).to_have_text(coming)


@pytest.mark.slow
def test_hints_come_in_steps_and_the_last_leads_through_every_turn(server, phone):
    puzzle = puzzle_with("score", turns=2)
    table = open_puzzle(phone, server, puzzle)
    table.play("end")
    expect(table.prompt).to_contain_text("Turn 2 of 2")
    table.press("undo")
    expect(table.prompt).to_contain_text("Turn 1 of 2")
    table.play("end")
    table.press("hint")
    expect(table.prompt).to_contain_text("The best way collects")
    assert table.marked("noted") == set()
    for key in "hh":
        table.page.keyboard.press(key)
    # That try had left the solution, so the puzzle begins again.
    for action in puzzle["solution"]:
        expect(table.prompt).to_contain_text("Hint: ")
        table.play(action)
        if action == "end":
            table.page.keyboard.press("h")
    expect(table.prompt).to_contain_text("With the answer")
    press(table.page, "Back to practice")
    expect(table.page.locator(".practice-ladder")).to_contain_text("0 solved")


@pytest.mark.slow
def test_puzzles_solved_before_there_is_a_guest_join_the_record_with_the_first_name(server, phone):
    puzzle = puzzle_with("light")
    table = open_puzzle(phone, server, puzzle)
    play_line(table, puzzle["solution"])
    expect(table.prompt).to_contain_text("First try")
    assert table.page.context.cookies() == []
    table.page.goto(server.url)
    table.page.get_by_label("Your name").fill("Ada")
    press(table.page, "Play with friends")
    table.page.wait_for_url(re.compile("/t/"))
    table.page.goto(server.url)
    ada = server.client(table.page.context.cookies()[0]["value"])
    [solved] = wait_for(lambda: ada.get("/me/puzzles")["solves"])
    assert (solved["puzzle"], solved["tries"]) == (puzzle["id"], 1)


@pytest.mark.slow
def test_a_groups_open_page_turns_to_the_next_days_puzzle(database_url, phone):
    with ServerThread(database_url) as server:
        circle = Circle(server)
        solve(circle.admin, daily(server))
        page = phone(f"{server.url}/g/{circle.id}", circle.admin)
        expect(page.locator(".group-puzzle li")).to_have_count(1)
        server.advance(days=1)
        page.clock.set_system_time(datetime.now(UTC) + timedelta(days=1))
        with GroupSocket(circle.guests[1], circle.id):
            expect(page.locator(".group-puzzle")).to_contain_text("Nobody here has solved it yet")


@pytest.mark.slow
def test_a_browser_that_stores_nothing_says_so(server, phone):
    full = "Storage.prototype.setItem = () => { throw new Error('full') }"
    page = phone(f"{server.url}/practice", before=lambda page: page.add_init_script(full))
    expect(page.locator(".practice-ready")).to_contain_text("a game ends with its tab")
    press(page, "New game")
    Table(page).on_turn()


@pytest.mark.slow
def test_a_link_to_no_puzzle_says_so(server, phone):
    page = phone(f"{server.url}/practice#puzzle/none).")
    expect(page.locator(".toast")).to_have_text("There is no such puzzle.")
    expect(page.locator(".practice-daily")).to_be_visible()


@pytest.mark.slow
def test_a_costly_turn_comes_back_until_it_is_found(server, phone):
    party = Party(server).play(*SETUP, "end", "end")
    party.guests[1].command(party.id, "resign")
    better = ["grow a1", "end"]
    store_review(server, party.id, turning_point(0, 1, len(SETUP)) | {"better": better})
    page = phone(f"{server.url}/practice", party.host)
    page.get_by_role("link", name="Round 1: 3 points lost").click()
    table = Table(page)
    table.play("end")
    press(page, "Try again")
    # Following the hint is not finding it.
    table.press("hint")
    expect(table.prompt).to_contain_text("Hint: grow a1")
    play_line(table, better)
    page.go_back()
    page.get_by_role("link", name="Round 1: 3 points lost").click()
    play_line(table, better)
    table.press("back-to-review")
    expect(page.locator(".practice-ladder")).to_be_visible()
    expect(page.locator(".practice-costly")).to_have_count(0)
    wait_for(lambda: party.host.get("/me/costly-turns")["games"] == [])


@pytest.mark.slow
def test_a_game_has_hints_and_undo_and_goes_on_in_another_tab(server, phone):
    page = phone(f"{server.url}/practice")
    page.get_by_label("Bots").select_option("strong")
    page.get_by_label("Players").select_option("3")
    press(page, "New game")
    table = Table(page)
    table.on_turn()
    before = stored_actions(page)
    table.press("hint")
    expect(table.prompt).to_contain_text("Hint: place a tree on")
    table.press("follow-hint")
    table.press("confirm")
    wait_for(lambda: len(stored_actions(page)) == len(before) + 3)
    table.press("undo")
    table.shows(play(before, 3))

    second = page.context.new_page()
    second.goto(page.url)
    other = Table(second)
    other.play(str(play(before, 3).legal_actions()[0]))
    wait_for(lambda: len(stored_actions(page)) == len(before) + 3)
    for tab in (table, other):
        tab.shows(play(stored_actions(page), 3))

    page.close()
    press(other.page, "Back to practice", "New game", "Cancel")
    other.page.get_by_role("link", name="Go on in round 1 of 18").click()
    other.shows(play(stored_actions(other.page), 3))


@pytest.mark.slow
def test_a_bot_finishes_the_turn_that_a_closed_tab_broke_off(server, phone):
    page = phone(f"{server.url}/practice")
    store_game(page, [*SETUP, "buy seed"], seat=1)
    page.goto(f"{server.url}/practice#game")
    table = Table(page)
    table.on_turn()
    assert stored_actions(page)[:5] == [*SETUP, "buy seed"]
    table.shows(play(stored_actions(page)))
