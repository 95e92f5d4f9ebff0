"""At rest the forest is trees, ground, sun and shadows. Detail comes when it matters."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import CROWDED, TWO, UNEVEN, Table, actions_at, legal, reach
from tests.browser.pages import accessibility_faults, press, resize
from tests.browser.source import import_source
from tests.support.waiting import wait_for

MOST_FIGURES = 36

_FIGURES = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    const shows = parent.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (shows && !parent.closest(".visually-hidden"))
      found.push(...(data.match(/\\d[\\d:]*/g) ?? []));
  }
  return found;
}"""

_LABELS = """(tags) => Object.fromEntries(tags.map((tag) => [
  tag.querySelector("text").textContent,
  [tag.querySelector(".tag-leaves").getAttribute("d").split("M").length - 1,
   tag.querySelector(".coin text")?.textContent ?? null],
]))"""

_GREY = """(node) => {
  const [red, green, blue] = getComputedStyle(node).fill.match(/\\d+/g);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}"""

_EVERY_PIECE = """
import { PIECES, SPECIES } from "./art/trees.js";
import { standing } from "./board/figures.js";

export const pieces = SPECIES.map((species) => PIECES.map((piece) =>
  document.querySelector(".forest-pieces").appendChild(standing(species, piece))));
"""


def labels(table):
    """Each label's leaves and token, by its space."""
    return {
        space: tuple(rest)
        for space, rest in table.page.locator(".tag").evaluate_all(_LABELS).items()
    }


def whole_label(state, space):
    stacks = [state.stacks[leaves] for leaves in range(ps.LEAVES[space], 0, -1)]
    return {space: (ps.LEAVES[space], str(next(stack[0] for stack in stacks if stack)))}


def names(*spaces):
    return dict.fromkeys(spaces, (0, None))


def at_turn(visit, server, game=CROWDED, wanted=lambda s: s.round == 14, **options):
    party, state = reach(server, game, wanted, hints=True)
    return party, state, Table.open(visit, server, party.id, party.guests[state.turn], **options)


@pytest.mark.slow(24)
@pytest.mark.parametrize(("game", "round_number"), [(CROWDED, 14), (CROWDED, 24), (UNEVEN, 24)])
def test_with_nothing_chosen_a_phone_shows_few_figures(visit, server, game, round_number):
    pace = {"kind": "live", "bank": 1200, "increment": 10}
    party, state = reach(server, game, lambda s: s.round == round_number, pace=pace)
    for guest in (party.guests[state.turn], party.guests[state.turn - 1], None):
        table = Table.open(visit, server, party.id, guest)
        table.shows(state)
        for size in ("phone", "tall", "low"):
            resize(table.page, size)
            assert 15 < len(table.page.evaluate(_FIGURES)) <= MOST_FIGURES, size
        assert labels(table) == {}


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_heights_rings_and_light_differ_without_colour(visit, server, theme):
    _, state, table = at_turn(visit, server, theme=theme)
    page = table.page
    rings = [page.locator(f".ring-{leaves} .soil").evaluate(_GREY) for leaves in (1, 2, 3, 4)]
    assert min(outer - inner for outer, inner in pairwise(rings)) > 20
    lit = {space for space, piece in state.board.items() if piece.piece != "seed"}
    sparkles = page.locator(".forest-pieces .sparkle").filter(visible=True)
    assert sparkles.count() == len(lit - set(state.shaded()))

    drawn = import_source(page, _EVERY_PIECE).evaluate(
        f"""({{ pieces }}) => pieces.map((sizes) => sizes.slice(1).map((node) => {{
          const grey = () => ({_GREY})(node.querySelector(".crown, .fill"));
          const {{ height }} = node.querySelector(".tree").getBoundingClientRect();
          const lit = grey();
          node.classList.add("shaded");
          return [node.querySelectorAll(".crown, .deep").length, height, lit / grey()];
        }}))"""
    )
    for species in drawn:
        crowns, heights, brighter = zip(*species, strict=True)
        assert crowns == (1, 2, 3)
        assert min(high / low for low, high in pairwise(heights)) > 1.3
        assert min(brighter) > 1.2


@pytest.mark.slow
def test_no_tree_hides_the_piece_behind_it(visit, server):
    _, _, table = at_turn(visit, server)
    # Each, stood on d4, against a seed on each of the four spaces beside and behind it.
    hidden = import_source(table.page, _EVERY_PIECE).evaluate(
        """({ pieces }) => pieces.flat().filter((node) => {
          const places = [[-100, 0], [100, 0], [-50, -87], [50, -87]];
          const seed = places.flatMap(([x, y]) => [[0, 0], [0, 20], [-10, 10], [10, 10]]
            .map(([across, down]) => new DOMPoint(x + across, y + down)));
          return [...node.querySelectorAll(".tree path")].some((path) => {
            const toPath = path.getScreenCTM().inverse().multiply(node.parentNode.getScreenCTM());
            return seed.some((point) => path.isPointInFill(point.matrixTransform(toPath)));
          });
        }).map((node) => node.querySelector(".tree").getAttribute("class"))"""
    )
    assert hidden == []


def test_a_space_tells_its_name_leaves_and_token_when_it_has_attention(visit, server):
    # With two players the heart's stack is empty, and its token comes from the next.
    party, state, table = at_turn(visit, server, TWO, lambda s: s.round == 3, size="desktop")
    page = table.page
    table.space("c3").hover()
    assert labels(table) == whole_label(state, "c3")
    table.press("d4")
    page.mouse.move(0, 0)
    assert labels(table)["d4"] == whole_label(state, "d4")["d4"]
    assert "c3" not in labels(table)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert labels(table) == whole_label(state, "d5")
    page.keyboard.press("/")
    assert labels(table) == names(*ps.SPACES)
    page.get_by_label("Message", exact=True).focus()
    assert labels(table) == {}
    party.guests[1 - state.turn].command(party.id, "point", space="b2")
    wait_for(lambda: labels(table) == whole_label(state, "b2"))


@pytest.mark.slow
def test_one_setting_labels_every_space_for_good(visit, server):
    _, _, table = at_turn(visit, server)
    page = table.page
    press(page, "Menu", "Settings")
    page.get_by_role("switch", name="Label every space").check()
    every = {space: (ps.LEAVES[space], None) for space in ps.SPACES}
    assert labels(table) == every
    page.reload()
    table.ready()
    assert labels(table) == every
    expect(table.control("sun-1").locator("b")).to_be_visible()
    assert accessibility_faults(page) == []


@pytest.mark.slow
def test_the_log_the_replay_and_a_hint_mark_the_spaces_that_they_name(visit, server):
    party, _, table = at_turn(visit, server)
    page, last = table.page, party.view()["log"][-1]["actions"]

    def spaces(actions):
        return {word for action in actions for word in action.split() if word in ps.SPACES}

    def named(wanted):
        assert wanted
        assert (table.marked("named"), labels(table)) == (wanted, names(*wanted))

    turn = (
        f'.log-turn[data-spaces="{" ".join(w for a in last for w in a.split() if w in ps.SPACES)}"]'
    )
    table.press("log")
    page.locator(f"dialog {turn}").first.tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    named(spaces(last))
    page.locator(".stage").tap(position={"x": 4, "y": 90})
    assert labels(table) == {}

    resize(page, "desktop")
    page.locator(f".log-box {turn}").first.hover()
    named(spaces(last))
    page.mouse.move(0, 0)

    with page.expect_response("**/hint") as hint:
        table.press("hint")
    expect(table.control("follow-hint")).to_be_visible()
    targets = {action[-2:] for action in hint.value.json()["actions"]} & set(ps.SPACES)
    assert targets
    assert targets <= table.marked("named") == set(labels(table))

    page.goto(f"{page.url}#ply=9")
    expect(page.get_by_role("slider")).to_have_value("9")
    page.keyboard.press("ArrowLeft")
    named(spaces(actions_at(party)[7:8]))


_COUNT_FLIGHTS = """() => {
  window.flown = { light: 0, token: 0, flare: 0 };
  const kinds = { light: ".flying .light-icon", token: ".flying .token", flare: ".flare" };
  new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]))
      for (const [kind, selector] of Object.entries(kinds))
        if (node.querySelector?.(selector)) flown[kind]++;
  }).observe(document.querySelector(".surface"), { childList: true, subtree: true });
}"""


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_tree_becomes_its_token_and_lit_trees_give_their_light(visit, server, motion):
    party, state, table = at_turn(
        visit, server, wanted=lambda s: legal(s, "collect"), reduced_motion=motion
    )
    page, collect, moves = table.page, legal(state, "collect")[0], motion == "no-preference"
    page.evaluate(_COUNT_FLIGHTS)
    table.play(collect)
    wait_for(lambda: actions_at(party)[-1] == collect)
    after = state.play(collect)
    while after.round == state.round:
        after = after.play("end")
        party.play("end")
    table.shows(after)
    table.heard("Light earned")
    lit = [space for space, piece in after.board.items() if piece.piece != "seed"]
    lit = set(lit) - set(after.shaded())
    flights = {"light": sum(after.income()), "token": 1, "flare": len(lit)}
    assert page.evaluate("flown") == {kind: count * moves for kind, count in flights.items()}

    # Frozen in mid-flight, it is in the way of no tap.
    page.evaluate("for (const animation of document.getAnimations()) animation.pause()")
    table.press(min(lit))
    assert table.marked("selected") == {min(lit)}
