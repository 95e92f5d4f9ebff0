"""The table reads at a glance: its spaces, its numbers and its notices."""

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import CROWDED, Table, actions_at, legal, reach
from tests.browser.pages import button, press, resize
from tests.support.clients import Party
from tests.support.games import SETUP

pytestmark = pytest.mark.slow

_OVERLAPS = """([selector, others]) => {
  const boxes = (which) => [...document.querySelectorAll(which)]
    .map((node) => [node, node.getBoundingClientRect()]).filter(([, box]) => box.width);
  return boxes(selector).flatMap(([node, a]) => boxes(others)
    .filter(([other, b]) => other !== node
      && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2)
    .map(([other]) => `${node.className}: ${node.textContent} / ${other.textContent}`));
}"""
_CUT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"""
SCREENS = ("phone", "low", "desktop", "television")


def test_the_score_shows_tokens_and_never_falls(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round > 15 and s.players[s.turn].light > 8)
    table = Table.open(visit, server, party.id, party.guests[state.turn])
    tokens = [str(sum(player.tokens)) for player in state.players]
    expect(table.page.locator(".player .score")).to_have_text(tokens)
    dearest = max(legal(state, "buy") + legal(state, "grow"), key=state.cost)
    assert state.play(dearest).players[state.turn].score < state.players[state.turn].score
    table.play(dearest)
    table.shows(state.play(dearest))
    expect(table.page.locator(".player .score")).to_have_text(tokens)


def test_the_tray_shows_what_is_ready_and_its_price_and_the_stock_is_a_tap_away(visit, server):
    party = Party(server).play(*SETUP)
    table = Table.open(visit, server, party.id, party.host)
    expect(table.page.locator(".hand-piece b")).to_have_text(["×2", "×2", "×1", "×0"])
    expect(table.page.locator(".price")).to_have_text(["1", "2", "3", "4"])
    table.press("buy-seed")
    expect(table.prompt).to_contain_text("4 in stock, for 1, 1, 2 and 2 light.")
    table.press("buy-tall")
    expect(table.prompt).to_contain_text("2 in stock, for 4 and 5 light.")


def test_the_dial_names_its_player_and_gives_figures_when_it_is_asked(visit, server):
    party = Party(server).play(*SETUP)
    table = Table.open(visit, server, party.id, party.host)
    figures = table.page.locator(".dial-stop b").filter(visible=True)
    expect(table.page.locator(".dial-name bdi")).to_have_text("Ada")
    for question in ("sun-2", "a1"):
        expect(figures).to_have_count(0)
        table.press(question)
        expect(figures).to_have_count(6)
        table.press("drop")


def test_every_figure_of_light_is_what_the_player_gets(visit, server):
    party = Party(server)
    table = Table.open(visit, server, party.id, party.host, size="desktop")
    page = table.page
    expect(table.control("sun-0")).to_contain_text("Rd 1")
    party.play(*SETUP)
    state = ps.State.from_dict(party.view()["game"])
    expect(table.control("sun-0").locator("b")).to_have_text(f"+{state.players[0].light}")
    while not (state.turn == 0 and state.spill()[0] == 2):
        state = state.play("end")
        party.play("end")
    table.shows(state)
    kept = f"+{20 - state.players[0].light}"
    expect(page.locator('[data-seat="0"] .income')).to_have_text(kept)
    expect(table.control("sun-1").locator("b")).to_have_text(kept)
    page.locator('.player[data-seat="0"]').click()
    expect(page.locator("dialog.sheet dd").nth(1)).to_have_text(f"{kept}+2")
    page.keyboard.press("Escape")
    table.press("sun-1")
    expect(table.prompt.locator(".share").first).to_contain_text(f"{kept}+2")
    table.press("drop")
    table.press("buy-seed")
    expect(table.prompt).to_contain_text("1 light would spill over 20.")
    party.play(*["end"] * (2 if state.round % 2 else 1))
    expect(table.control("sun-0").locator("b")).to_have_text(kept)
    expect(page.locator(".log-share").first).to_have_text(kept)


def test_notices_come_one_at_a_time_and_cover_neither_forest_nor_controls(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round == 14, hints=True)
    me, other = party.guests[state.turn], party.guests[state.turn - 1]
    page = Table.open(visit, server, party.id, me).page
    other.command(party.id, "pause")
    other.command(party.id, "ask_abandon")
    expect(button(page, "Agree")).to_be_visible()
    expect(page.locator(".banner")).to_have_count(1)
    for size in SCREENS:
        height = resize(page, size)[1]
        assert page.evaluate(_OVERLAPS, [".banners", "[data-space], .surface [data-do]"]) == []
        end = page.locator('[data-do="end"]').bounding_box()
        assert end["y"] + end["height"] <= height, size
    press(page, "Notice 1/2: show the next", "Resume")
    for space in ("a1", "a2", "a3"):
        other.command(party.id, "point", space=space)
    expect(page.locator(".toast")).to_have_text(f"{other.name} points at a3")
    for size in SCREENS:
        resize(page, size)
        covered = ".table-bar, .banners, .player, .prompt, [data-space], .controls"
        assert page.evaluate(_OVERLAPS, [".toast", covered]) == [], size


def test_bots_names_are_whole_on_a_phone(visit, server):
    party = Party(server, 1, start=False, seats=4)
    for _ in range(3):
        party.host.post(f"/tables/{party.id}/bots", {"level": "beginner"})
    party.start()
    page = Table.open(visit, server, party.id, party.host, size="low").page
    expect(page.locator(".player bdi")).to_have_text(["Ada", *["Beginner"] * 3])
    assert page.evaluate(_CUT, ".player bdi") == []


def test_a_double_tap_on_show_me_plays_nothing(visit, server):
    party, state = reach(server, CROWDED, lambda s: s.round > 9 and legal(s, "grow"), hints=True)
    table = Table.open(visit, server, party.id, party.guests[state.turn])
    before = actions_at(party)
    table.press("hint")
    expect(table.control("follow-hint")).to_be_visible()
    table.control("follow-hint").dblclick()
    expect(table.control("confirm")).to_be_visible()
    table.shows(state)
    assert actions_at(party) == before
