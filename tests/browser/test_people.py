"""People who come and go, their requests, and their clocks."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, guest_of, press, told
from tests.support.clients import Party

SET_UP = ("place a1", "place g4", "place a4", "place g1")


def notices(page):
    return page.get_by_role("region", name="Notices")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spectators", "way"), [(True, "table"), (False, "invite"), (False, "name")]
)
def test_a_lost_seat_is_asked_for_and_given_back(server, phone, spectators, way):
    party = Party(server, spectators=spectators)
    page = phone(server.url + (f"/join/{party.invite}" if way == "invite" else f"/t/{party.id}"))
    press(page, *(["Menu", "Ask for a seat"] if way == "table" else ["I had a seat here"]))
    if way == "name":
        page.get_by_label("The name you played under").fill(" bo ")
    else:
        page.get_by_label("Which seat?").select_option(label="Bo")
    press(page, "Ask the table")
    expect(page.get_by_text("Waiting for Ada" if spectators else "has been asked")).to_be_visible()

    (request,) = party.view()["requests"]
    party.host.command(party.id, "answer", request_id=request["id"], agree=True)
    press(page, "Menu", "Leave or end the game")
    expect(button(page, "Resign")).to_be_visible()
    assert party.view()["seats"][1]["guest"] == guest_of(page, server).id


@pytest.mark.slow
def test_requests_are_answered_in_the_open(server, phone):
    party = Party(server).play(*SET_UP, "end")
    ada, bo = (phone(f"{server.url}/t/{party.id}", guest) for guest in party.guests)

    party.host.command(party.id, "ask_takeback", step=party.view()["step"])
    expect(notices(bo)).to_contain_text("Ada asks to take back the end of their turn.")
    press(bo, "Agree")
    expect(notices(ada)).to_be_empty()
    assert party.view()["game"]["turn"] == 0

    server.guest("Eve").command(party.id, "ask_seat", name="Bo")
    expect(notices(ada)).to_contain_text("Agree only if you know that it is really Bo.")
    expect(notices(bo)).to_contain_text("Agree only if that is you, on another device.")
    press(bo, "Refuse")
    expect(notices(ada)).to_be_empty()

    press(ada, "Menu", "Leave or end the game", "Abandon the game", "Abandon")
    press(bo, "Refuse")
    expect(told(ada, "Bo said no.")).to_be_attached()
    press(bo, "Menu", "Leave or end the game", "Abandon the game", "Abandon")
    press(ada, "Agree")
    expect(button(ada, "Rematch")).to_be_visible()
    assert party.view()["result"] == {"reason": "abandoned", "winners": []}


@pytest.mark.slow
def test_the_host_turns_hints_off_during_a_game(server, phone):
    party = Party(server, hints=True).play(*SET_UP)
    ada = phone(f"{server.url}/t/{party.id}", party.host)
    expect(ada.locator('[data-do="hint"]')).to_be_visible()
    press(ada, "Menu", "Table options", "Turn hints off", "Turn hints off")
    expect(ada.locator('[data-do="hint"]')).to_be_hidden()
    assert party.view()["options"]["hints"] is False


@pytest.mark.slow
def test_a_bot_stands_in_for_one_who_leaves_until_either_tab_takes_the_seat_back(server, phone):
    party = Party(server)
    bo = phone(f"{server.url}/t/{party.id}", party.guests[1])
    second_tab = bo.context.new_page()
    second_tab.goto(bo.url)
    press(bo, "Menu", "Leave or end the game", "Leave, and let a bot play on", "Leave")
    expect(notices(bo)).to_contain_text("A bot is playing for Bo.")
    assert party.view()["seats"][1]["bot"]
    press(second_tab, "Take the seat back")
    expect(notices(bo)).to_be_empty()
    assert party.view()["seats"][1]["bot"] is None


def test_clocks_follow_the_server_on_a_device_that_is_five_minutes_wrong(server, phone):
    party = Party(server, pace={"kind": "live", "bank": 600, "increment": 0})
    server.advance(seconds=30)
    wrong = server.clock() / 1000 + 300

    def stop_the_clock(page):
        page.clock.install(time=wrong - 1)
        page.clock.pause_at(wrong + 60)

    page = phone(f"{server.url}/t/{party.id}", party.host, before=stop_the_clock)
    clocks = page.get_by_role("timer")
    expect(clocks).to_have_text(["9:30", "10:00"])
    page.clock.run_for(5000)
    expect(clocks).to_have_text(["9:25", "10:00"])

    server.advance(seconds=5)
    press(page, "Menu", "Pause the game")
    expect(notices(page)).to_have_text(re.compile("^The game is paused."))
    page.clock.run_for(5000)
    expect(clocks).to_have_text(["9:25", "10:00"])
    press(page, "Resume")
    expect(notices(page)).to_be_empty()
