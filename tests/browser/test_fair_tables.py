"""Even it out, the host's figures and help, from the lobby to the ending."""

import re

import pytest
from playwright.sync_api import expect

from photosynthesis_server.tables.form import NEED_OF_EXPERIENCE
from tests.browser.pages import accessibility_faults, button, layout_faults, press, told
from tests.support.clients import Party
from tests.support.groups import Circle
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

NEWCOMER = round(NEED_OF_EXPERIENCE["new"] - NEED_OF_EXPERIENCE["some"])


def open_both(server, party, visit, **options):
    return [visit(f"{server.url}/t/{party.id}", guest, **options) for guest in party.guests]


def plot(page, name):
    return page.get_by_role("list", name="Seats").get_by_role("listitem").filter(has_text=name)


def test_one_switch_proposes_asks_and_explains_and_the_host_has_the_last_word(server, phone):
    party = Party(server, start=False)
    ada, bo = open_both(server, party, phone)
    expect(bo.get_by_text("Waiting for Ada")).to_be_visible()
    expect(bo.get_by_text(re.compile("Even it out|extra light"))).to_have_count(0)

    ada.get_by_role("switch", name="Even it out").check()
    question = bo.get_by_role("group", name="How well do you know the game?")
    assert layout_faults(bo) == accessibility_faults(ada) == []
    button(question, "Not at all").click()
    expect(question).to_have_count(0)
    reasons = [
        "Ada has not answered yet: no extra light.",
        f"Bo is new to the game: {NEWCOMER} extra light.",
    ]
    for page in (ada, bo):
        expect(page.locator(".even-out li")).to_have_text(reasons)
    expect(ada.get_by_text("an answer is missing from Ada.")).to_be_in_viewport()
    bo.reload()
    expect(plot(bo, "Bo").locator(".handicap-mark")).to_have_text(f"+{NEWCOMER}")
    expect(question).to_have_count(0)

    plot(ada, "Bo").click()
    press(ada, "Handicap and help")
    ada.get_by_label("Extra light in each revolution").select_option("20")
    ada.get_by_role("switch", name="Free takebacks").check()
    assert accessibility_faults(ada) == []
    press(ada, "Save")
    expect(plot(bo, "Bo")).to_contain_text("+20You · Spruce · Free takebacks")
    expect(bo.locator(".even-out li").last).to_contain_text(f"in place of {NEWCOMER}")
    press(ada, "Start with 2 players")
    assert wait_for(lambda: party.view()["game"])["handicaps"] == [0, 20]


def test_each_person_at_a_shared_screen_is_asked_and_a_double_tap_answers_for_one(server, visit):
    party = Party(server, 1, start=False, even_out=True)
    party.host.command(party.id, "add_seat", name="Mia")
    page = visit(f"{server.url}/t/{party.id}", party.host)
    first = page.get_by_role("group", name="How well does Ada know the game?")
    button(first, "Well").dblclick()
    expect(page.get_by_role("group", name="How well does Mia know the game?")).to_be_visible()
    assert [seat["basis"]["experience"] for seat in party.view()["seats"]] == ["well", None]


def test_the_host_adds_help_during_a_game_in_view_of_all(server, phone):
    party = Party(server, pace={"kind": "live"})
    ada, bo = open_both(server, party, phone)
    ada.get_by_role("button", name="People").click()
    press(ada, "Options for Bo", "Give help")
    expect(ada.get_by_label("Extra light in each revolution")).to_have_count(0)
    ada.get_by_role("combobox", name="Time").select_option(label="No clock")
    press(ada, "Save")
    expect(told(bo, "The host helps Bo: No clock.")).to_be_visible()
    expect(bo.locator(".seat-clock", has_text="∞").first).to_be_visible()


@pytest.mark.parametrize("size", ["narrow", "landscape"])
def test_the_ending_says_how_the_handicaps_have_moved(server, visit, size):
    party = Party(server, 4, start=False, even_out=True, rules={"revolutions": 2})
    party.host.command(party.id, "set_seat", seat_id=2, handicap=20)
    party.start()
    party.begin().play(*["end"] * 44)
    page = visit(f"{server.url}/t/{party.id}", party.host, size=size)
    coming = party.view()["next_handicaps"][1]
    assert coming < 20
    expect(page.locator(".results")).to_contain_text(f"Bo +20 → +{coming}")
    assert layout_faults(page) == []
    screen = visit(f"{server.url}/t/{party.id}?screen", size="television")
    expect(screen.locator(".results")).to_contain_text("Extra light next time")


def test_chances_say_that_they_are_for_equals_and_stay_off_an_evened_big_screen(server, visit):
    party = Party(server, start=False, even_out=True)
    party.guests[1].command(party.id, "set_seat", seat_id=2, experience="new")
    party.start()
    party.begin()
    screen = visit(f"{server.url}/t/{party.id}?screen", size="television")
    expect(screen.locator(".watch-panel")).to_be_visible()
    expect(screen.locator(".odds")).to_have_count(0)
    watcher = visit(f"{server.url}/t/{party.id}")
    press(watcher, "Chances of winning")
    expect(watcher.locator(".odds")).to_contain_text("Chances, if equally strong")


def test_a_child_becomes_a_member_in_the_lobby_and_is_one_tap_away_next_time(server, phone):
    circle = Circle(server)
    first, second = (circle.table(circle.admin, start=False, seats=4) for _ in range(2))
    page = phone(f"{server.url}/t/{first.id}", circle.admin)
    page.locator("button.lobby-seat.free").click()
    page.get_by_role("dialog").get_by_role("button", name="Add a player at this screen").click()
    page.get_by_label("Their name").fill("Mia")
    page.get_by_role("switch", name="Keep them in the group").check()
    press(page, "Add player")
    expect(plot(page, "Mia")).to_be_visible()

    # Not in this tab, where the closing dialog's step back may still be on its way.
    page = phone(f"{server.url}/t/{second.id}", circle.admin)
    page.locator("button.lobby-seat.free").click()
    page.get_by_role("dialog").get_by_role("button", name="Mia").click()
    expect(plot(page, "Mia")).to_be_visible()
    (mia,) = (each["guest"] for each in circle.read()["members"] if each["name"] == "Mia")
    assert [party.view()["seats"][1]["member"] for party in (first, second)] == [mia, mia]
