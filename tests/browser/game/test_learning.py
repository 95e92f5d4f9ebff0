"""The rules page and the tutorial."""

import re

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, sideways_scrollers
from tests.support.clients import Party

# What a learner presses in each lesson: first something that must not pass it, then what does.
LESSONS = [
    ("Light", ["d4"], ["a1", "confirm"]),
    ("Shadows", ["e3"], ["c4"]),
    ("The sun dial", ["sun-3"], ["sun-1"]),
    ("Turns", [], ["end"]),
    ("Planting", ["g1", "g1"], ["c2", "d4", "confirm"]),
    ("Growing", ["b2", "b2"], ["d3", "confirm"]),
    ("Once a turn", ["a1"], ["d3"]),
    ("Buying", ["buy-small", "buy-small"], ["buy-medium", "confirm"]),
    ("Casting shade", ["g4", "g4"], ["d3", "confirm"]),
    ("Collecting", ["e1", "e1"], ["c3", "confirm"]),
    ("Scoring", [], ["end"]),
]


@pytest.mark.slow
def test_the_tutorial_leads_to_a_game_against_the_beginner(visit, server):
    page = visit(f"{server.url}/learn", size="phone")
    table = Table(page, touch=True)
    for title, wrong, right in LESSONS:
        expect(page.locator(".coach h3")).to_contain_text(title)
        table.ready()
        task = table.prompt.inner_text()
        for target in wrong:
            table.press(target)
            expect(table.prompt).to_contain_text(task)
        expect(table.control("next")).to_have_text("Skip")
        for target in right:
            table.press(target)
        expect(table.control("next")).to_have_text("Next")
        if title == "Buying":
            assert accessibility_faults(page) == []
        if title == "Scoring":
            expect(page.locator(".results h2")).to_have_text("You win!")
        table.press("next")

    expect(page.locator(".tips li")).to_have_count(5)
    assert accessibility_faults(page) == []
    table.press("finish")
    page.wait_for_url(re.compile("/t/"))
    expect(page.locator(".players")).to_contain_text("Beginner bot")


def at_lesson(visit, server, title):
    index = [each for each, _, _ in LESSONS].index(title)
    page = visit(f"{server.url}/learn", size="phone")
    table = Table(page)
    for _ in range(index):
        table.press("next")
    expect(page.locator(".coach h3")).to_contain_text(title)
    return table


@pytest.mark.slow
def test_every_oak_shows_what_growing_it_does_and_a_wrong_one_says_why_not(visit, server):
    table = at_lesson(visit, server, "Casting shade")
    oaks = {"a1", "b5", "d3", "f1"}
    assert table.marked("ready") == oaks
    for oak in sorted(oaks - {"d3"}):
        table.press(oak)
        expect(table.prompt).to_contain_text(re.compile(f"Grow {oak} to .*Next light:"))
        assert table.marked("target") == set()
        table.press("confirm")
        expect(table.prompt).to_contain_text(f"Growing {oak} would shade no maple")
        expect(table.control("next")).to_have_text("Skip")
    table.play("grow d3")
    expect(table.control("next")).to_have_text("Next")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "spaces"),
    [("Shadows", ["c4", "e3"]), ("Planting", ["a1", "c2"]), ("Once a turn", ["d3", "c2"])],
)
def test_a_chosen_tree_quotes_no_cost_before_buying_is_taught(visit, server, title, spaces):
    table = at_lesson(visit, server, title)
    for space in spaces:
        table.press(space)
        expect(table.prompt).to_contain_text(space)
        expect(table.prompt).not_to_contain_text(re.compile(r"\d+ light"))


@pytest.mark.slow
def test_either_oak_plants_as_far_as_it_is_high(visit, server):
    table = at_lesson(visit, server, "Planting")
    for oak, height in (("c2", 2), ("a1", 1)):
        table.press(oak)
        expect(table.prompt).to_contain_text(f"The oak on {oak} reaches")
        reach = {space for space in ps.SPACES if ps.distance(oak, space) <= height}
        assert table.marked("target") == reach - {*table.pieces()}
    table.press("b2")
    expect(table.prompt).to_contain_text("Seed a1 → b2")
    table.press("b2")
    expect(table.control("next")).to_have_text("Next")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_double_tap_goes_on_one_lesson_and_a_reload_stays_there(visit, server, size):
    page = visit(f"{server.url}/learn", size=size)
    table = Table(page, touch=size == "phone")
    for target in LESSONS[0][2]:
        table.press(target)
    box = table.control("next").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if table.touch:
        page.touchscreen.tap(*middle)
        page.touchscreen.tap(*middle)
    else:
        page.mouse.dblclick(*middle)
    expect(page.locator(".coach h3")).to_have_text("2/11Shadows")
    page.reload()
    expect(page.locator(".coach h3")).to_have_text("2/11Shadows")
    table.press("e3")
    expect(table.prompt).to_contain_text("Which of your oaks earns nothing? Choose it.Not e3: ")


@pytest.mark.slow
def test_the_tutorial_in_a_lobby_keeps_the_seat_and_gives_way_to_the_game(visit, server):
    party = Party(server, start=False)
    page = visit(f"{server.url}/t/{party.id}", party.guests[1], size="phone")
    learn = page.get_by_role("button", name="Learn in five minutes")
    learn.click()
    table = Table(page)
    for _ in LESSONS:
        table.press("next")
    expect(table.control("finish")).to_have_text("Back to your table")
    table.press("finish")

    learn.click()
    table.on_turn()
    expect(page.get_by_role("dialog")).to_be_visible()
    party.start()
    party.play("place a1")
    expect(page.get_by_role("dialog")).to_have_count(0)
    table.play("place g1")
    expect(table.control("take-back")).to_be_enabled()


def test_the_rules_page_gives_the_engines_figures(visit, server):
    page = visit(f"{server.url}/rules", size="narrow")
    opening = ps.new_game(4)
    player = opening.players[0]
    cells = [
        text
        for piece in ps.PIECES
        for text in (str(player.available[piece]), ", ".join(map(str, player.prices[piece])))
    ]
    expect(page.locator(".rules-pieces td")).to_have_text(cells)
    tokens = [str(token) for stack in opening.stacks.values() for token in stack]
    expect(page.locator(".rules-stack text")).to_have_text(tokens)
    helped = ps.new_game(2, handicaps=(9, 0))
    extras = [f"+{helped.extra_light(ahead)[0]}" for ahead in range(1, 7)]
    expect(page.locator(".rules-rounds li")).to_have_text(extras)
    expect(page.locator("section", has_text="House rules")).to_contain_text(f"{ps.MAX_HANDICAP},")
    reach = {space for space in ps.SPACES if 0 < ps.distance("d2", space) <= 2}
    marked = page.locator(".plot.target").evaluate_all("(all) => all.map((p) => p.dataset.plot)")
    assert set(marked) == reach
    assert accessibility_faults(page) == []
    assert sideways_scrollers(page) == []


@pytest.mark.slow
def test_the_rules_are_one_tap_from_the_game(visit, server):
    party = Party(server)
    page = Table.open(visit, server, party.id, party.host, size="phone", locale="de-DE").page
    page.get_by_role("button", name=re.compile("regeln", re.IGNORECASE)).tap()
    expect(page.get_by_role("dialog")).to_contain_text("Sonne und Schatten")
    assert accessibility_faults(page) == []
