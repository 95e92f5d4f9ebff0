"""Turns that run out, and what players ask of each other and of bots."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Delay, Table, actions_at
from tests.browser.pages import accessibility_faults, button, press, told
from tests.support.clients import Party
from tests.support.waiting import wait_for

SET_UP = ("place a1", "place g4", "place a4", "place g1")
LIVE = {"kind": "live", "bank": 60, "increment": 0}


def before_two_turns(visit, server, **options):
    """Bo is on the last turn of a round, and leads the next."""
    party = Party(server, pace=LIVE).play(*SET_UP, "end")
    table = Table.open(visit, server, party.id, party.guests[1], **options)
    table.on_turn()
    wait_for(lambda: party.view()["clock"]["deadline"])
    return party, table


@pytest.mark.slow
def test_a_late_tap_or_key_does_not_land_on_the_turn_after_a_timeout(visit, server):
    party, table = before_two_turns(visit, server)
    page, end = table.page, table.control("end").bounding_box()
    server.advance(seconds=61)
    expect(told(page, "Your time ran out, and your turn was ended.")).to_be_attached()
    expect(table.prompt).to_contain_text("That turn is over, and this is a new one.")
    page.keyboard.press("e")
    page.mouse.dblclick(end["x"] + end["width"] / 2, end["y"] + end["height"] / 2)
    table.press("take-over")
    table.on_turn()
    page.keyboard.press("/")
    page.keyboard.type("buy seed\n")
    wait_for(lambda: actions_at(party) == [*SET_UP, "end", "end", "buy seed"])


@pytest.mark.slow
def test_a_move_that_a_timeout_overtook_is_dropped_and_says_why(visit, server):
    delay = Delay()
    party, table = before_two_turns(visit, server, before=delay.install)
    delay.hold()
    server.advance(seconds=61)
    wait_for(lambda: party.view()["log"][-1].get("timeout"))
    table.play("end")
    delay.release()
    expect(told(table.page, "Your move was not played. Your time had run out.")).to_be_attached()
    expect(table.control("take-over")).to_have_text("Play the new turn")
    assert actions_at(party) == [*SET_UP, "end", "end"]


@pytest.mark.slow
def test_a_game_is_given_clocks_and_hints(visit, server):
    party = Party(server).play(*SET_UP)
    ada, bo = (Table.open(visit, server, party.id, guest).page for guest in party.guests)
    press(ada, "Menu", "Table options", "Change the pace")
    expect(button(ada, "Suggest this pace")).to_be_disabled()
    ada.get_by_role("radio", name="Live").check()
    ada.get_by_label("Time each").select_option(label="5 min")
    assert accessibility_faults(ada) == []
    press(ada, "Suggest this pace")
    asked = "Ada suggests playing on with fresh clocks of 5 min each, plus 15 s a turn."
    expect(bo.get_by_text(asked)).to_be_visible()
    press(bo, "Agree")
    # This server's clock stands still, so only the page can be counting down.
    expect(bo.get_by_role("timer").first).to_contain_text("4:")

    party.host.command(party.id, "ask_hints")
    press(ada, "Withdraw")
    expect(told(bo, "Ada withdrew the request.")).to_be_attached()
    expect(ada.get_by_role("log")).not_to_contain_text("request")
    press(ada, "Menu", "Table options")
    ada.get_by_role("button", name="Turn hints on").click()
    expect(bo.get_by_text("Ada suggests turning hints on for everyone.")).to_be_visible()
    press(bo, "Agree")
    expect(told(ada, "Hints are on now.")).to_be_attached()
    expect(ada.locator('[data-do="hint"]')).to_be_enabled()


def test_what_was_refused_is_not_offered_again_in_that_turn(visit, server):
    party = Party(server).play(*SET_UP, "end")
    ada, bo = party.guests
    ada.command(party.id, "ask_takeback", step=5)
    ada.command(party.id, "ask_abandon")
    for request in party.view()["requests"]:
        bo.command(party.id, "answer", request_id=request["id"], agree=False)
    by = party.seat_id(bo)
    assert party.view()["refused"] == [
        {"kind": "takeback", "by": by},
        {"kind": "abandon", "by": by},
    ]
    table = Table.open(visit, server, party.id, ada)
    expect(table.control("take-back")).to_be_disabled()
    press(table.page, "Menu", "Leave or end the game")
    expect(button(table.page, "Resign")).to_be_visible()
    expect(button(table.page, "Abandon the game")).to_have_count(0)
    party.play("end")
    expect(button(table.page, "Abandon the game")).to_be_visible()


@pytest.mark.slow
def test_against_bots_one_turn_is_taken_back_after_their_reply(visit, server):
    party = Party(server, 1, start=False)
    page = visit(f"{server.url}/t/{party.id}", party.host, size="phone")
    page.get_by_text("More", exact=True).click()
    expect(page.get_by_role("radio", name="Instant")).to_have_count(0)
    party.host.command(party.id, "add_bot", level="beginner")
    page.get_by_role("radio", name="Instant").check()
    press(page, "Start with 2 players")
    table = Table(page, touch=True)
    assert party.view()["options"]["bot_speed"] == "instant"
    for step in (2, 4):
        table.play(party.view()["legal"][0])
        wait_for(lambda step=step: party.view()["step"] == step)
    table.on_turn()
    played = actions_at(party)
    expect(table.control("take-back")).to_be_enabled()
    table.control("take-back").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    wait_for(lambda: len(table.pieces()) == 2)
    press(page, "Menu", "Table options")
    page.get_by_role("radio", name="Fast").click()
    wait_for(lambda: party.view()["options"]["bot_speed"] == "fast")
    assert actions_at(party) == played[:2]


@pytest.mark.slow
def test_a_pause_says_that_everyone_ran_out_of_time(visit, server):
    party, table = before_two_turns(visit, server)
    for _ in range(20):
        if (before := party.view())["paused"]:
            break
        server.advance(seconds=100)
        wait_for(lambda before=before: party.view() != before)
    assert party.view()["paused"]
    expect(table.page.get_by_text("Everyone ran out of time, so the game")).to_be_visible()
