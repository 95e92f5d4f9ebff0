"""Tips for a newcomer, and End turn's one question."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import TWO, Table, actions_at, legal, reach, states
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.waiting import wait_for

TIPS = {
    "goal": "collect them for points",
    "shade": "earned no light",
    "sun": "The sun moves on",
    "buy": "the next size must be ready",
    "tall": "Collect a tall tree",
    "last": "Last round: collect",
}


@pytest.mark.slow
def test_each_tip_comes_once_in_a_game_and_none_blocks_a_move(visit, server):
    party = Party(server, rules=TWO["rules"])
    table = Table.open(visit, server, party.id, party.host, tips=True)
    tip, told = table.page.locator(".tip"), []
    expect(tip).to_contain_text(TIPS["goal"])
    expect(tip.locator(".headline")).to_have_text("Choose a space at the edge for a small tree.")
    table.press("d4")
    assert len(table.marked("target")) == 18
    table.play(TWO["actions"][0])
    wait_for(lambda: actions_at(party) == TWO["actions"][:1])
    for action, state in zip(TWO["actions"][1:-1], states(TWO)[2:], strict=False):
        party.play(action)
        if action.startswith(("end", "place")):
            table.shows(state)
            if tip.count():
                told.append(tip.text_content())
                table.press("got-it")
    heard = table.page.evaluate("JSON.parse(localStorage['photosynthesis.tips.seen'])")
    assert sorted(heard) == sorted(TIPS)
    assert len(told) >= 3
    assert all(sum(words in text for text in told) <= 1 for words in TIPS.values())


@pytest.mark.slow
def test_one_tap_turns_tips_off_and_who_has_played_gets_none(visit, server):
    party = Party(server)
    table = Table.open(visit, server, party.id, party.host, tips=True)
    table.press("no-tips")
    expect(table.prompt).to_contain_text("Choose a space at the edge")
    assert table.page.evaluate("localStorage['photosynthesis.tips']") == "false"

    party.play(*SETUP).guests[1].command(party.id, "resign")
    veteran = party.host
    second = veteran.post("/tables", {"seats": 2, "order": "seated"})["id"]
    veteran.command(second, "add_seat", name="Kid")
    veteran.command(second, "start")
    page = Table.open(visit, server, second, veteran, tips=True).page
    wait_for(lambda: page.evaluate("localStorage['photosynthesis.tips']") == "false")
    expect(page.locator(".tip")).to_have_count(0)


def test_end_turn_asks_once_when_nothing_was_done(visit, server):
    party = Party(server).play(*SETUP)
    table = Table.open(visit, server, party.id, party.host)
    table.control("end").dblclick()
    expect(table.prompt).to_contain_text("You have done nothing yet")
    expect(table.control("end")).to_have_text("End anyway")
    expect(table.control("end")).to_be_enabled()
    assert actions_at(party) == list(SETUP)
    table.page.keyboard.press("e")
    wait_for(lambda: actions_at(party) == [*SETUP, "end"])


@pytest.mark.slow
def test_end_turn_asks_when_the_last_round_leaves_a_tree_to_collect(visit, server):
    def wanted(state):
        return (
            state.round == state.rules.revolutions * 6
            and legal(state, "buy seed")
            and legal(state.play("buy seed"), "collect")
        )

    party, state = reach(server, TWO, wanted)
    table = Table.open(visit, server, party.id, party.guests[state.turn])
    table.play("buy seed")
    table.press("end")
    expect(table.prompt).to_contain_text("This is your last turn")
