"""Help for one seat, and a minute for another player."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import ALL_HELP, Table, actions_at, start_with
from tests.browser.pages import button, press, told
from tests.support.clients import Party
from tests.support.games import SETUP, opening
from tests.support.waiting import wait_for

LIVE = {"kind": "live", "bank": 600, "increment": 0}


def test_everyone_sees_a_seats_help(visit, server):
    party = start_with(Party(server, start=False, pace=LIVE), helps=[None, ALL_HELP])
    page = Table.open(visit, server, party.id).page
    words = "Help: hints, free takebacks and no clock"
    expect(page.locator(".helped")).to_have_accessible_name(re.compile(words, re.IGNORECASE))
    page.click('[data-seat="1"]')
    expect(page.get_by_role("dialog")).to_contain_text(words, ignore_case=True)


@pytest.mark.slow
def test_at_a_shared_screen_only_the_helped_seat_has_hints(visit, server):
    party = Party(server, 1, start=False, hints=False)
    party.host.command(party.id, "add_seat", name="Kid")
    start_with(party, helps=[None, {"hints": True}])
    table = Table.open(visit, server, party.id, party.host)
    table.on_turn()
    expect(table.control("hint")).to_have_count(0)
    table.play("place a1")
    table.press("take-over")
    table.press("hint")
    expect(table.control("follow-hint")).to_be_visible()
    table.press("replay")
    expect(table.control("try")).to_be_visible()
    expect(table.control("branch")).to_have_count(0)


@pytest.mark.slow
def test_a_free_takeback_asks_nobody_and_lasts_until_another_person_acts(visit, server):
    party = start_with(Party(server, start=False), helps=[{"takebacks": True}]).play(*SETUP)
    ada, bo = (Table.open(visit, server, party.id, guest) for guest in party.guests)
    party.play("buy seed", "end")
    expect(ada.control("take-back")).to_have_attribute("title", "Take your last turn back")
    ada.press("take-back")
    ada.on_turn()
    expect(told(bo.page, "Ada took their turn back.")).to_be_attached()
    assert actions_at(party) == [*SETUP, "buy seed"]
    party.play("end")
    expect(ada.control("take-back")).to_be_visible()
    party.play("buy seed")
    expect(ada.control("take-back")).to_have_count(0)


@pytest.mark.slow
def test_a_free_takeback_undoes_a_bots_reply(visit, server):
    party = Party(server, 1, start=False, seats=3, bots=["beginner"])
    party.guests.append(server.guest("Bo"))
    party.guests[1].post(f"/invites/{party.invite}")
    start_with(party, helps=[{"takebacks": True}])
    ada, bo = (Table.open(visit, server, party.id, guest) for guest in party.guests)
    ada.play("place a1")
    expect(ada.prompt).to_contain_text("Bo is playing")
    ada.press("take-back")
    expect(told(bo.page, "Ada took their turn back.")).to_be_attached()
    assert actions_at(party) == []


@pytest.mark.slow
def test_a_minute_is_given_from_a_card_and_told_once(visit, server):
    party = Party(server, 3, start=False, pace=LIVE)
    start_with(party, helps=[None, None, {"time": "unlimited"}]).play(*opening(3)[:6])
    ada, bo, watcher = (
        Table.open(visit, server, party.id, guest).page for guest in (*party.guests[:2], None)
    )
    for page, seat in ((ada, 0), (ada, 2), (watcher, 1)):
        page.click(f'[data-seat="{seat}"]')
        expect(page.get_by_role("dialog")).to_be_visible()
        expect(button(page, "Give a minute")).to_have_count(0)
        page.keyboard.press("Escape")
    before = party.view()["clock"]["remaining"][1]
    ada.click('[data-seat="1"]')
    press(ada, "Give a minute")
    expect(told(ada, "You gave Bo a minute.")).to_be_attached()
    expect(told(bo, "Ada gave you a minute.")).to_be_attached()
    expect(told(watcher, "Ada gave Bo a minute.")).to_be_attached()
    wait_for(lambda: party.view()["clock"]["remaining"][1] == before + 60_000)

    bo.reload()
    table = Table(bo)
    party.play("end")
    table.heard("Ada ends the turn.")
    expect(told(bo, "Ada gave you a minute.")).to_have_count(0)
