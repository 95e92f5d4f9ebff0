"""The table fits every screen, and every one of its screens is accessible."""

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import CROWDED, TIED, Table, imported, legal, reach
from tests.browser.pages import SIZES, accessibility_faults, resize, sideways_scrollers

LONG_NAMES = [letter * 24 for letter in "WMÖ森"]

_BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((node) => [node.dataset.do ?? node.dataset.space ?? node.className,
                  node.getBoundingClientRect().toJSON()])
  .filter(([, box]) => box.width)"""

_STOLEN = """() => [...document.querySelectorAll("[data-space]")].flatMap((cell) =>
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].flatMap((hour) => {
    const [angle, reach] = [(hour * Math.PI) / 6, hour ? 44 : 0];
    const box = cell.getBBox();
    const [across, down] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    const { x, y } = new DOMPoint(box.x + box.width / 2 + across, box.y + box.height / 2 + down)
      .matrixTransform(cell.getScreenCTM());
    return document.elementFromPoint(x, y) === cell ? [] : [`${cell.dataset.space} at ${hour}`];
  }))"""


@pytest.fixture(scope="module")
def crowded(server):
    """Four players with the longest names, clocks and hints, in a full forest."""
    pace = {"kind": "live", "bank": 3000, "increment": 0}
    party, state = reach(
        server, CROWDED, lambda s: s.round > 14 and legal(s, "grow"), hints=True, pace=pace
    )
    for guest, name in zip(party.guests, LONG_NAMES, strict=True):
        guest.command(party.id, "set_seat", seat_id=party.seat_id(guest), name=name)
    return party, state


@pytest.mark.slow("en-GB")
@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_everything_fits_and_nothing_steals_a_tap(visit, server, crowded, locale):
    party, state = crowded
    table = Table.open(visit, server, party.id, party.guests[state.turn], locale=locale)
    page = table.page
    table.press(legal(state, "grow")[0][-2:])
    for size, (width, height) in SIZES.items():
        resize(page, size)
        boxes = page.evaluate(_BOXES, "[data-space], .surface [data-do], .player, .purse")
        assert {"end", "confirm", "buy-tall", "purse", *ps.SPACES} <= {name for name, _ in boxes}
        for name, box in boxes:
            assert box["left"] >= 0, (size, name)
            assert box["right"] <= width + 0.5, (size, name)
            assert box["bottom"] <= height + 0.5, (size, name)
            if size not in ("narrow", "low"):
                assert min(box["width"], box["height"]) >= 43, (size, name)
        assert sideways_scrollers(page) == [], size
        if size not in ("narrow", "low"):
            assert page.evaluate(_STOLEN) == [], size


def check(page):
    assert accessibility_faults(page) == []
    assert sideways_scrollers(page) == []


@pytest.mark.slow
def test_a_game_in_play_is_accessible_at_320_pixels(visit, server, crowded):
    party, state = crowded
    table = Table.open(visit, server, party.id, party.guests[state.turn], size="narrow")
    page = table.page
    table.press(legal(state, "grow")[0][-2:])
    check(page)
    for opener in ('[data-seat="1"]', '[data-do="stacks"]', '[data-do="log"]', None):
        page.click(opener) if opener else page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")
    table.press("replay")
    expect(page.get_by_role("slider")).to_be_visible()
    check(page)
    table.press("try")
    table.press("branch")
    check(page)
    page.keyboard.press("Escape")
    resize(page, "desktop")
    check(page)


@pytest.mark.slow
def test_a_finished_game_is_accessible_at_320_pixels(visit, server):
    table = Table.open(visit, server, imported(server, TIED, LONG_NAMES), size="narrow")
    page = table.page
    check(page)
    table.press("review")
    expect(table.control("ask-expert")).to_be_visible()
    check(page)
    table.press("picture")
    expect(page.locator(".result-image")).to_be_visible()
    check(page)
