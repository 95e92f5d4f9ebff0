"""The table keeps what a tap leaves alone, and is never stale for it."""

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import CROWDED, Table, legal, reach
from tests.support.waiting import wait_for

KEPT = ".players, .corners, .dial, .hand, .forest-pieces"

# An element that was updated has its attributes in another order than a new one.
_MARKUP = """(selector) => {
  const write = (node) => node instanceof Element
    ? [node.localName, [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
       [...node.childNodes].map(write)]
    : node.nodeValue;
  return [...document.querySelectorAll(selector)].map(write);
}"""

_WATCH = """(selector) => {
  window.changes = 0;
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  const observer = new MutationObserver((records) => { window.changes += records.length; });
  for (const node of document.querySelectorAll(selector))
    observer.observe(node, all);
}"""

_SHADED = """() => [...document.querySelectorAll(".piece.shaded")].map((piece) => {
  const place = piece.getAttribute("transform");
  return document.querySelector(`.plot[transform="${place}"]`).dataset.plot;
}).sort()"""


def test_with_motion_the_trees_fade_into_the_light_of_the_last_sun_chosen(visit, server):
    party, state = reach(server, CROWDED, lambda state: state.round == 10)
    table = Table.open(visit, server, party.id, reduced_motion="no-preference")
    table.press("sun-1")
    table.press("sun-3")
    shaded = sorted(state.shaded(state.sun + 3))
    assert shaded != sorted(state.shaded())
    wait_for(lambda: table.page.evaluate(_SHADED) == shaded, "the new shade, and no copy left")


def test_with_motion_the_figures_follow_the_last_of_several_taps_in_one_frame(visit, server):
    party, state = reach(server, CROWDED, lambda state: state.round == 10)
    page = Table.open(visit, server, party.id, reduced_motion="no-preference").page
    page.evaluate("for (const n of [1, 3]) document.querySelector(`[data-do=sun-${n}]`).click()")
    expect(page.locator(".dial [aria-pressed=true]")).to_have_attribute("data-do", "sun-3")
    incomes = state.income(state.sun + 3)
    expect(page.locator(".player .income")).to_have_text([f"+{n}" for n in incomes])


@pytest.mark.slow
def test_a_table_that_was_played_on_is_drawn_like_a_new_one(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round > 6 and legal(s, "collect"))
    table = Table.open(visit, server, party.id, party.guests[state.turn], size="desktop")
    page, collect = table.page, legal(state, "collect")[0]

    page.evaluate(_WATCH, KEPT)
    table.press(next(space for space, piece in state.board.items() if piece.seat != state.turn))
    assert page.evaluate("changes") == 0

    for target in ("sun-2", "sun-0", "buy-seed", "point", "point"):
        table.press(target)
    table.play(collect)
    wait_for(lambda: party.view()["log"][-1]["actions"] == [collect])
    party.play(*["end"] * len(state.players))
    table.shows(ps.State.from_dict(party.view()["game"]))
    assert page.evaluate("changes") > 0

    played = page.evaluate(_MARKUP, KEPT)
    page.reload()
    table.ready()
    wait_for(lambda: page.evaluate(_MARKUP, KEPT) == played, "the same drawing")
