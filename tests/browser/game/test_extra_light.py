"""Handicaps and the short game, as the table shows them."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table, imported, reach, start_with, states
from tests.browser.pages import accessibility_faults
from tests.support.clients import Party
from tests.support.games import SETUP, SHORT_WITH_HANDICAPS
from tests.support.waiting import wait_for

HISTORY = states(SHORT_WITH_HANDICAPS)

# The first and last place of each mote of extra light.
_WATCH_FLIGHTS = r"""() => {
  window.flights = [];
  const place = ({ transform }) => transform.match(/[\d.]+(?=px)/g).map(Number);
  new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!node.querySelector?.(".extra-light")) continue;
      const frames = node.getAnimations()[0].effect.getKeyframes();
      flights.push([place(frames[0]), place(frames.at(-1))]);
    }
  }).observe(document.querySelector(".surface"), { childList: true });
}"""


def middle(locator):
    box = locator.bounding_box()
    return pytest.approx([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2], abs=8)


def bo_with_nine(server):
    """Both earn 2 from their trees under the first two suns."""
    return start_with(Party(server, start=False), [0, 9]).play(*SETUP)


def test_the_card_the_dial_the_sheet_and_the_log_show_extra_light(visit, server):
    party = bo_with_nine(server).play("end")
    table = Table.open(visit, server, party.id, party.guests[1])
    page, card = table.page, table.page.locator('[data-seat="1"]')
    expect(page.locator(".player-terms")).to_have_text(["Handicap 9"])
    expect(card.locator(".income")).to_have_text("+3")
    expect(card.locator(".income")).to_have_accessible_name("earns 3 next (with 1 extra light)")
    expect(page.locator(".dial .extra")).to_have_text(["+2", "+1"] * 3)
    card.click()
    expect(page.get_by_role("dialog")).to_contain_text("9 extra light in each revolution")
    page.keyboard.press("Escape")
    table.play("end")
    table.heard("Light earned: Ada 2 and Bo 3 (with 1 extra light).")
    table.press("log")
    expect(page.locator(".log-share")).to_have_text(["+2", "+2+1", "+2", "+2+2"])


def test_a_plain_table_shows_none_of_it(visit, server):
    party = Party(server).play(*SETUP)
    page = Table.open(visit, server, party.id, party.host, size="desktop").page
    page.click('[data-seat="1"]')
    expect(page.get_by_role("dialog")).to_contain_text("Next light")
    expect(page.locator(".player-terms, .extra, .helped")).to_have_count(0)
    expect(page.get_by_text("Give a minute")).to_have_count(0)


def test_the_dial_has_extra_light_from_the_first_dawn_to_the_last_round(visit, server):
    party = start_with(Party(server, start=False), [9, 0])
    page = Table.open(visit, server, party.id, party.host).page
    expect(page.locator(".dial .extra")).to_have_text(["+2", "+1"] * 3)

    party = Party(server, start=False, rules={"revolutions": 2, "last_light": True})
    start_with(party, [36, 0]).play(*SETUP, *["buy seed", "end", "end"], *["end"] * 18)
    table = Table.open(visit, server, party.id, party.host)
    expect(table.page.locator(".calendar")).to_contain_text("11/12")
    expect(table.page.locator(".dial-stop b")).to_have_count(3)
    expect(table.control("sun-2")).to_have_accessible_name("Last light: 2 light for Ada")


def test_the_warning_of_a_spill_counts_extra_light(visit, server):
    party = start_with(Party(server, start=False), [36, 0]).play(*SETUP, "end", "end", "end")
    table = Table.open(visit, server, party.id, party.host)
    expect(table.page.locator('[data-seat="0"] .amount')).to_have_text("16")
    expect(table.prompt).to_contain_text("Spend some light, or it will spill.")
    table.press("buy-seed")
    expect(table.prompt).to_contain_text("3 light would spill over 20.")


@pytest.mark.slow
def test_extra_light_flies_from_the_sun_to_the_card(visit, server):
    party = bo_with_nine(server).play("end", "end", "end")
    page = Table.open(visit, server, party.id, reduced_motion="no-preference").page
    page.evaluate(_WATCH_FLIGHTS)
    party.play("end")
    wait_for(lambda: page.evaluate("flights.length"), "the extra light to set out")
    expect(page.locator(".flying")).to_have_count(0)
    sun, purse = page.locator(".forest .sun-disc"), page.locator('[data-seat="1"] .amount')
    assert page.evaluate("flights") == [[middle(sun), middle(purse)]] * 2


def test_a_plan_counts_on_the_extra_light_before_its_turn(visit, server):
    party = start_with(Party(server, start=False), [9, 0]).play(*SETUP, "end")
    table = Table.open(visit, server, party.id, party.host)
    table.press("plan")
    expect(table.page.locator(".purse")).to_have_text("7")
    expect(table.control("sun-0").locator(".extra")).to_have_text("+1")


@pytest.mark.slow
def test_looking_back_trying_moves_and_the_review_have_the_handicaps(visit, server):
    ply = next(ply for ply, state in enumerate(HISTORY) if state.round == 5)
    source = imported(server, SHORT_WITH_HANDICAPS)
    table = Table.open(visit, server, source, fragment=f"#ply={ply}")
    table.shows(HISTORY[ply])
    table.press("try")
    table.play("end")
    table.play("end")
    table.shows(HISTORY[ply].play("end").play("end"))

    table = Table.open(visit, server, source, size="desktop")
    table.shows_scores(HISTORY[-1])
    table.press("review")
    expect(table.page.get_by_role("dialog")).to_contain_text("This includes extra light: Bo 18.")
    rounds = server.client().get(f"/tables/{source}/replay")["rounds"]
    ada, bo = (sum(entry["earned"][seat] for entry in rounds) for seat in (0, 1))
    last = table.page.locator('[data-chart="earned"] tr').last
    expect(last.locator("td")).to_have_text([str(ada), str(bo + 18)])


@pytest.mark.slow
def test_extra_light_and_help_are_accessible(visit, server):
    party, _ = reach(server, SHORT_WITH_HANDICAPS, lambda s: s.turn == 1, [None, {"hints": True}])
    table = Table.open(visit, server, party.id, party.guests[1], size="narrow")
    table.press("sun-1")
    assert accessibility_faults(table.page) == []
    table.page.click('[data-seat="1"]')
    assert accessibility_faults(table.page) == []
