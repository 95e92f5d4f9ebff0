"""The screens that tell who won, and the questions that warn of a loss."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, button, press, sideways_scrollers
from tests.support.clients import Party
from tests.support.games import conformance_game, play
from tests.support.groups import Circle
from tests.support.waiting import wait_for

NOTE_WHAT_IS_PAINTED = """
window.painted = [];
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  painted.push(text);
  fillText.call(this, text, ...rest);
};
"""


@pytest.mark.slow
def test_the_ending_the_home_page_and_the_history_agree_when_a_stand_in_finishes(server, phone):
    circle, actions = Circle(server), conformance_game(2)
    final = play(actions)
    (best,) = final.winners
    leaver, other = circle.guests[best], circle.guests[1 - best]
    party = circle.table(*circle.guests, bot_speed="instant").play(*actions[:-1])
    leaver.command(party.id, "leave")
    if play(actions[:-1]).turn != best:
        other.act(party.id, "end")
    scores = wait_for(lambda: other.get("/me/tables")["tables"][0]["scores"])
    assert scores[best] > scores[1 - best]
    note = f"{leaver.name} left the game to a bot"

    page = phone(f"{server.url}/t/{party.id}", other)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(page.locator(".results .scorer bdi")).to_have_text([other.name, leaver.name])
    expect(page.locator(".remark")).to_have_text(f"{note}.")
    for path in ("/", f"/g/{circle.id}"):
        page.goto(server.url + path)
        expect(page.locator(".finisher")).to_have_text(
            [f"{other.name}{scores[1 - best]}won", f"{leaver.name}{scores[best]}"]
        )
        expect(page.get_by_text(note)).to_be_visible()
        assert accessibility_faults(page) + sideways_scrollers(page) == []


@pytest.mark.slow
def test_the_picture_of_a_resigned_game_says_so_and_has_no_scores(server, phone):
    party = Party(server).begin()
    party.host.command(party.id, "resign")
    page = phone(
        f"{server.url}/t/{party.id}", before=lambda page: page.add_init_script(NOTE_WHAT_IS_PAINTED)
    )
    press(page, "Picture")
    expect(page.locator("img.result-image")).to_be_visible()
    assert page.evaluate("painted")[:-1] == ["Bo wins", "Ada resigned.", "Bo", "Ada"]


@pytest.mark.slow
def test_whoever_would_lose_by_it_is_told_first(server, phone):
    party = Party(server).begin()
    page = phone(f"{server.url}/t/{party.id}", party.host)
    press(page, "Menu", "Leave or end the game", "Leave, and let a bot play on")
    expect(page.get_by_text("more than two of your turns")).to_be_visible()
    press(page, "Cancel")
    party.host.command(party.id, "remove", guest=party.guests[1].id)
    press(page, "Menu", "Leave or end the game", "Abandon the game")
    expect(page.get_by_text("Bo cannot be asked, so this gives the game up")).to_be_visible()
    press(page, "Abandon")
    expect(page.get_by_role("heading", name="Bo wins")).to_be_visible()
    expect(button(page, "Rematch")).to_be_visible()
    expect(page.get_by_text("Try an easier bot")).to_be_hidden()


@pytest.mark.slow
def test_the_owner_of_a_seat_that_was_given_away_is_asked_on_coming_back(server, phone):
    party, spare = Party(server, spectators=False).begin(), server.guest("Spare")
    ada, bo = party.guests
    spare.command(party.id, "ask_seat", seat_id=2)
    adas = phone(f"{server.url}/t/{party.id}", ada)
    expect(adas.get_by_text("and they say so, you lose this game")).to_be_visible()
    press(adas, "Agree")
    wait_for(lambda: party.view()["unconfirmed"])
    spare.command(party.id, "resign")
    expect(adas.get_by_text("The game counts in a week")).to_be_visible()

    bos = phone(f"{server.url}/t/{party.id}", bo)
    expect(bos.get_by_text("Ada gave your seat to another browser")).to_be_visible()
    assert accessibility_faults(bos) + sideways_scrollers(bos) == []
    press(bos, "No, it is mine", "Take it back")
    expect(bos.get_by_role("heading", name="You win!")).to_be_visible()
    expect(adas.get_by_role("heading", name="Bo wins")).to_be_visible()
    expect(button(bos, "No, it is mine")).to_be_hidden()


@pytest.mark.slow
def test_a_shared_screen_is_told_who_decides_on_a_takeback(server, phone):
    party = Party(server, start=False, seats=3)
    ada, bo = party.guests
    ada.command(party.id, "add_seat", name="Kid")
    party.start()
    bo.command(party.play("place a1", "place g4").id, "ask_takeback", step=2)
    page = phone(f"{server.url}/t/{party.id}", ada)
    expect(page.get_by_text("end of their turn. Kid decides.")).to_be_visible()
