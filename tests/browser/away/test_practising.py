"""Practice with the server gone, and what becomes of it when the server is back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.away.copies import forget_downloads, kept_paths, wait_for_copy
from tests.browser.game.table import Table
from tests.browser.pages import guest_of, press, table_id, told
from tests.browser.practice import play_line, store_last_turn, stored_actions
from tests.support.games import play
from tests.support.practice import daily
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def ready_for_no_network(server, phone, guest=None):
    page = phone(f"{server.url}/practice", guest)
    expect(page.locator(".practice-ready")).to_contain_text("now work with no network")
    forget_downloads(page)
    return page


def finish_game(page, server):
    store_last_turn(page)
    page.goto(f"{server.url}/practice#game")
    table = Table(page)
    table.play("end")
    expect(page.locator(".results")).to_be_visible()
    table.shows_scores(play(stored_actions(page)))
    return table


def test_only_practice_fetches_the_bots_and_the_puzzles_open_without_them(server, phone):
    page = phone(server.url)
    wait_for_copy(page, server)
    assert not [path for path in kept_paths(page) if "bots" in path or "weights" in path]
    server.stop()
    page.goto(f"{server.url}/practice")
    page.get_by_role("link", name="Solve it").click()
    Table(page).on_turn()


def test_a_game_and_a_puzzle_join_the_record_once_and_the_game_is_reviewed(server, phone):
    ada, puzzle = server.guest(), daily(server)
    first = ready_for_no_network(server, phone, ada)
    server.stop()
    page = first.context.new_page()
    first.close()
    page.goto(f"{server.url}/practice#puzzle")
    play_line(Table(page), puzzle["solution"])
    table = finish_game(page, server)
    table.press("review")
    expect(
        told(page, "The game is kept here. It joins your games once the server is back.")
    ).to_be_attached()

    home = page.context.new_page()
    home.goto(server.url)
    server.start()
    expect(home.locator(".game-card")).to_contain_text("Practice")
    assert [solve["puzzle"] for solve in ada.get("/me/puzzles")["solves"]] == [puzzle["id"]]
    page.reload()
    table.press("review")
    page.wait_for_url(re.compile("/t/"))
    expect(page.get_by_role("dialog", name="Review")).to_be_visible()
    [kept] = ada.get("/me/tables")["tables"]
    assert table_id(page).startswith(kept["id"])
    assert ada.get(f"/tables/{kept['id']}/record")["actions"] == stored_actions(page)
    assert ada.get("/me/results")["games"] == 0


def test_a_newcomers_game_is_kept_once_though_the_first_answer_is_lost(server, visit):
    page = visit(f"{server.url}/practice", size="phone")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/me/practice-games", lose_answer, times=1)
    finish_game(page, server)
    wait_for(lambda: not page.evaluate("localStorage['photosynthesis.practice.unsent']"))
    assert len(guest_of(page, server).get("/me/tables")["tables"]) == 1


def test_a_game_waits_for_the_passphrase_of_a_server_that_has_one(database_url, visit):
    with ServerThread(database_url, passphrase="oak") as server:
        ada = server.guest()
        page = visit(f"{server.url}/practice", ada, size="phone")
        finish_game(page, server)
        press(page, "Back to practice", "Send now")
        page.get_by_label("Passphrase").fill("oak")
        press(page, "Continue")
        expect(page.locator(".practice-waiting")).to_have_count(0)
        assert [each["origin"] for each in ada.get("/me/tables")["tables"]] == ["practice"]


def test_an_end_stands_and_its_review_makes_a_deleted_table_anew(server, visit):
    ada = server.guest()
    page = visit(f"{server.url}/practice", ada, size="phone")
    table = finish_game(page, server)
    actions = stored_actions(page)
    page.keyboard.press("u")
    [kept] = wait_for(lambda: ada.get("/me/tables")["tables"])
    ada.call("DELETE", f"/tables/{kept['id']}")
    table.press("look-back")
    assert ada.get(f"/tables/{table_id(page).partition('#')[0]}/record")["actions"] == actions


def test_a_deleted_person_leaves_no_practice_behind(database_url, visit):
    with ServerThread(database_url, passphrase="oak") as server:
        page = visit(f"{server.url}/practice", server.guest(), size="phone")
        finish_game(page, server)
        press(page, "Back to practice", "Settings", "Delete me")
        page.get_by_role("switch", name="I know that this cannot be undone").check()
        press(page, "Delete for good")
        page.wait_for_url(f"{server.url}/")
        assert [
            key for key in page.evaluate("Object.keys(localStorage)") if "practice" in key
        ] == []
