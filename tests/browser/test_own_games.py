"""A returning player's home page."""

import re

import pytest
from playwright.sync_api import expect

from photosynthesis_server.features.lobbies.lists import PAGE
from tests.browser.pages import accessibility_faults, button, press, stop_clock, table_id
from tests.support.clients import Party
from tests.support.games import SETUP

REFRESH = 5000


def cards(page):
    return page.get_by_role("region", name="Your games").locator(".game-card")


def open_home(phone, server, guest):
    page = phone(server.url, guest, before=lambda page: page.clock.install())
    expect(cards(page).first).to_be_visible()
    return page


def offered_rematch(server):
    party = Party(server).begin()
    for command in ("resign", "play_again"):
        party.host.command(party.id, command)
    return party, party.view()["rematch"]


def test_the_pitch_is_for_those_without_a_table(server, phone):
    ada = server.guest()
    page = phone(server.url, ada, before=lambda page: page.clock.install())
    pitch = page.get_by_role("heading", name="How a forest is won")
    expect(pitch).to_be_visible()
    page.get_by_label("Code, link or recovery key").fill("KP7M")

    ada.post("/tables", {"seats": 3})
    page.clock.fast_forward(REFRESH)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your games")
    expect(cards(page)).to_contain_text("2 seats free")
    expect(pitch).to_have_count(0)
    expect(page.get_by_label("Code, link or recovery key")).to_have_value("KP7M")
    expect(page.get_by_label("Code, link or recovery key")).to_be_focused()
    for way in ("Play with friends", "Play a bot", "Start a group", "Open a record"):
        expect(button(page, way)).to_be_visible()


@pytest.mark.slow
def test_a_game_shows_its_forest_and_its_turn_and_follows_the_play(server, phone):
    party = Party(server, pace={"kind": "slow", "days": 1})
    page = open_home(phone, server, party.guests[1])
    card, forest = cards(page), cards(page).locator(".forest")
    expect(card.get_by_role("heading")).to_have_text("Ada to play")
    bare = forest.inner_html()

    party.play(SETUP[0])
    page.clock.fast_forward(REFRESH)
    expect(card.get_by_role("heading")).to_have_text("Your turn")
    expect(card.get_by_role("timer")).to_have_text(re.compile("2[34] h left"))
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    assert forest.inner_html() != bare
    assert accessibility_faults(page) == []

    party.host.command(party.id, "pause")
    page.clock.fast_forward(REFRESH)
    expect(card.get_by_role("heading")).to_have_text("Paused")
    expect(card.get_by_role("timer")).to_have_count(0)

    party.host.command(party.id, "resign")
    page.clock.fast_forward(REFRESH)
    expect(page.get_by_text("No game is under way.")).to_be_visible()
    expect(card).to_contain_text("Ada resigned")
    assert accessibility_faults(page) == []
    card.click()
    assert table_id(page) == party.id


def test_the_time_left_counts_down_by_the_servers_clock(server, phone):
    party = Party(server, pace={"kind": "live", "bank": 600})
    with party.host.socket(party.id) as socket:
        socket.until(lambda view: view["clock"]["deadline"])
        page = phone(server.url, party.host, before=lambda page: page.clock.install(time=0))
        timer = cards(page).get_by_role("timer")
        expect(timer).to_be_visible()
        stop_clock(page)
        with page.expect_response("**/me/tables"):
            page.clock.fast_forward(REFRESH)
        expect(timer).to_have_text("10:00 left")
        page.context.set_offline(True)
        page.clock.fast_forward(90_000)
        expect(timer).to_have_text("8:30 left")


@pytest.mark.slow
def test_a_rematch_is_accepted_from_the_home_page(server, phone):
    party, following = offered_rematch(server)
    page = open_home(phone, server, party.guests[1])
    expect(cards(page).first.get_by_role("heading")).to_have_text("Rematch with Ada?")
    expect(button(page, "I’m in")).to_be_in_viewport(ratio=1)
    assert accessibility_faults(page) == []
    expect(cards(open_home(phone, server, party.host)).first).to_contain_text("Waiting for Bo")
    button(page, "I’m in").dblclick()
    assert table_id(page) == following
    assert party.host.view(following)["status"] == "playing"


@pytest.mark.slow
def test_a_rematch_is_declined_there_once_the_network_is_back(server, phone):
    party, following = offered_rematch(server)
    page = open_home(phone, server, party.guests[1])
    page.route("**/commands", lambda route: route.abort(), times=1)
    press(page, "Not this time")
    expect(page.locator(".toast.error")).to_be_visible()
    press(page, "Not this time")
    expect(cards(page)).to_have_count(1)
    assert party.view()["rematch_offer"]["no"] == [2]
    assert [seat["name"] for seat in party.host.view(following)["seats"]] == ["Ada"]


@pytest.mark.slow
def test_a_late_no_does_not_leave_a_rematch_that_was_accepted_elsewhere(server, phone):
    party, following = offered_rematch(server)
    page = open_home(phone, server, party.guests[1])
    stop_clock(page)
    party.guests[1].post(f"/tables/{following}/join")
    before = party.host.view(following)
    assert before["status"] == "playing"
    press(page, "Not this time")
    expect(button(page, "Not this time")).to_have_count(0)
    assert party.host.view(following)["seats"] == before["seats"]


@pytest.mark.slow
def test_of_many_games_those_where_people_wait_come_first_and_are_never_folded(server, phone):
    party, _ = offered_rematch(server)
    bo = party.guests[1]
    for _ in range(7):
        table = bo.post("/tables", {"seats": 2, "order": "seated"})
        party.host.post(f"/invites/{table['invite']}")
        bo.post(f"/tables/{table['id']}/start")
    server.advance(seconds=1)
    bo.post("/tables", {"seats": 2, "order": "seated", "bots": ["beginner"], "start": True})
    for _ in range(13):
        bo.post("/tables", {"seats": 2})

    page = open_home(phone, server, bo)
    headings = cards(page).get_by_role("heading")
    expect(headings).to_have_text(["Rematch with Ada?", *["Your turn"] * 7])
    expect(cards(page).filter(has_text="bot")).to_have_count(0)
    press(page, "New game")
    expect(button(page, "Play with friends")).to_be_in_viewport(ratio=1)
    expect(button(page, "Play with friends")).to_be_focused()
    press(page, "Show more")
    expect(cards(page).nth(8)).to_contain_text("Beginner bot")
    expect(cards(page)).to_have_count(23)
    expect(button(page, "Show more")).to_have_count(0)


@pytest.mark.slow
def test_finished_games_are_folded_and_paged(server, phone):
    ada = server.guest()
    for _ in range(PAGE + 1):
        ada.post("/records", {"format": 1, "players": ["Ada", "Bo"], "actions": SETUP})
    page = open_home(phone, server, ada)
    for count in (3, PAGE):
        expect(cards(page).locator(".forest")).to_have_count(count)
        press(page, "Show more")
    expect(cards(page)).to_have_count(PAGE + 1)
    expect(button(page, "Show more")).to_have_count(0)
