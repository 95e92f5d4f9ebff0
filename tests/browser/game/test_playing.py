"""Choosing, previewing and making moves."""

import re

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import CROWDED, Delay, Table, actions_at, legal, reach
from tests.browser.pages import stop_clock
from tests.support.clients import Party
from tests.support.waiting import wait_for

SET_UP = ("place a1", "place g1", "place b1", "place g4")


def seated(visit, server, game, wanted, **options):
    party, state = reach(server, game, wanted)
    return party, state, Table.open(visit, server, party.id, party.guests[state.turn], **options)


def opening(visit, server, **options):
    """Ada's first turn, with 2 light and small trees on a1 and b1."""
    party = Party(server).play(*SET_UP)
    return party, Table.open(visit, server, party.id, party.host, **options)


@pytest.mark.slow
def test_a_space_tells_its_cost_or_the_engines_reason(visit, server):
    party, table = opening(visit, server)
    table.press("a1")
    expect(table.prompt).to_contain_text("Grow a1 to medium")
    expect(table.control("confirm")).to_have_accessible_name("Grow 2 light")
    assert table.marked("target") == {"a2", "b2"}
    table.press("d4")
    expect(table.prompt).to_contain_text(re.compile(r"d4 is \d steps"))
    table.press("buy-tall")
    expect(table.prompt).to_contain_text("takes 4 light; you have 2")
    expect(table.control("confirm")).to_have_count(0)
    table.press("g1")
    expect(table.prompt).to_contain_text("small tree of Bo")

    table.page.keyboard.press("/")
    for typed, reason in [("buy tall", "takes 4 light"), ("dance", "no action open to you")]:
        table.page.keyboard.type(f"{typed}\n")
        expect(table.page.locator(".action-box")).to_contain_text(reason)
    assert actions_at(party) == list(SET_UP)


@pytest.mark.slow
def test_the_parent_of_a_seed_can_be_chosen(visit, server):
    party, table = opening(visit, server)
    table.press("b2")
    assert table.marked("parent") == {"a1", "b1"}
    expect(table.prompt).to_contain_text("a1 → b2")
    table.press("b1")
    expect(table.prompt).to_contain_text("b1 → b2")
    table.press("parent")
    expect(table.prompt).to_contain_text("a1 → b2")
    table.press("parent")
    table.press("confirm")
    wait_for(lambda: actions_at(party)[-1] == "plant b1 b2")
    assert table.marked("used") == {"b1", "b2"}


def buy_and_grow(state):
    """A purchase and a growth that needs it and changes the next light, if there is one."""
    for buy in legal(state, "buy"):
        bought = state.play(buy)
        for grow in legal(bought, "grow"):
            changes = bought.play(grow).income(state.next_sun) != state.income(state.next_sun)
            if changes and grow not in legal(state, "grow"):
                return buy, grow
    return None


def test_buy_and_grow_is_previewed_and_is_one_step(visit, server):
    party, state, table = seated(visit, server, CROWDED, lambda s: s.round > 6 and buy_and_grow(s))
    buy, grow = buy_and_grow(state)
    after = state.play(buy).play(grow)
    before = actions_at(party)

    table.press(grow[-2:])
    price = state.cost(buy) + state.cost(grow)
    expect(table.control("confirm")).to_have_accessible_name(f"Buy and grow {price} light")
    incomes = [f"+{light}" for light in after.income(state.next_sun)]
    expect(table.page.locator(".player .income")).to_have_text(incomes)
    forecast = [f"+{after.income(state.sun + n)[state.turn]}" for n in range(1, 6)]
    expect(table.page.locator(".dial-stop:not(:first-of-type) b")).to_have_text(forecast)

    table.press("confirm")
    table.shows(after)
    wait_for(lambda: party.view()["log"][-1]["actions"] == [buy, grow])
    table.press("undo")
    table.shows(state)
    wait_for(lambda: actions_at(party) == before)


_COVERED = """() => {
  const shadows = [...document.querySelectorAll(".shadows .shadow path")];
  return [...document.querySelectorAll("[data-space]")].filter((cell) => {
    const { x, y, width, height } = cell.getBoundingClientRect();
    // The ground lies a little below a space's middle.
    const middle = new DOMPoint(x + width / 2, y + height / 2 + width * 0.18);
    const within = (node) => middle.matrixTransform(node.getScreenCTM().inverse());
    return shadows.some((path) =>
      within(path.closest(".shadow")).x > 50 && path.isPointInFill(within(path)));
  }).map((cell) => cell.dataset.space);
}"""


@pytest.mark.slow
def test_the_dial_shows_the_engines_shadows_and_light_to_a_spectator(visit, server):
    party, state = reach(server, CROWDED, lambda state: state.round == 10)
    table = Table.open(visit, server, party.id)
    for ahead in (1, 2, 3, 4, 5, 0):
        sun = state.sun + ahead
        table.press(f"sun-{ahead}")
        covered = {space for spaces in state.shadows(sun).values() for space in spaces}
        assert set(table.page.evaluate(_COVERED)) == covered
        assert table.marked("shaded") == set(state.shaded(sun))
        incomes = state.income(sun if ahead else state.next_sun)
        expect(table.page.locator(".player .income")).to_have_text([f"+{n}" for n in incomes])

    for space, piece in state.board.items():
        label = table.space(space).get_attribute("aria-label")
        assert label.startswith(f"{space}: {piece.piece}")
        assert f"of {party.guests[piece.seat].name}, {ps.LEAVES[space]} lea" in label
        assert ("shaded" in label) == (space in state.shaded())
    expect(table.page.locator(".calendar")).to_contain_text("Round 10/24Revolution 2 of 4")
    expect(table.page.locator(f'[data-seat="{state.next_leader}"] .leads')).to_be_visible()

    table.page.click('[data-seat="2"]')
    player = state.players[2]
    holding = f"seed: {player.available['seed']} ready, {player.stock['seed']} in stock"
    expect(table.page.get_by_role("dialog").get_by_role("img", name=holding)).to_be_visible()


@pytest.mark.slow
def test_warnings_of_a_lost_piece_of_spilt_light_and_of_the_last_round(visit, server):
    party, table = opening(visit, server)
    table.press("a1")
    expect(table.prompt).to_contain_text("Your small tree leaves the game: its stock is full.")
    table.page.keyboard.press("Escape")
    expect(table.prompt.locator(".warning")).to_have_count(0)

    party.play(*["end"] * 24)
    expect(table.prompt).to_contain_text("Spend some light, or it will spill.")
    party.play(*["end"] * 10)
    expect(table.prompt).to_contain_text("Last round: every 3 light left is a point.")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_a_double_click_buys_once_though_the_server_answers_in_between(visit, server):
    party, table = opening(visit, server)
    mouse = table.page.mouse
    table.press("buy-seed")
    mouse.click(*middle(table.control("confirm")))
    wait_for(lambda: actions_at(party)[-1] == "buy seed")
    table.on_turn()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    table.play("end")
    wait_for(lambda: actions_at(party)[-1] == "end")
    assert actions_at(party) == [*SET_UP, "buy seed", "end"]


@pytest.mark.slow
def test_a_double_tap_ends_one_turn_of_two_in_a_row(visit, server):
    party = Party(server).play(*SET_UP, "end", "buy seed")
    table = Table.open(visit, server, party.id, party.guests[1], before=lambda p: p.clock.install())
    page, end = table.page, middle(table.control("end"))
    stop_clock(page)
    page.touchscreen.tap(*end)
    wait_for(lambda: party.view()["game"]["round"] == 2)
    expect(page.locator(".calendar")).to_contain_text("2/18")
    table.on_turn()
    page.touchscreen.tap(*end)

    # A slow double click is known by its count, however long it takes.
    page.clock.run_for(1000)
    expect(table.control("end")).to_be_enabled()
    page.mouse.move(*end)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    expect(table.control("end")).to_have_text("End turn")
    table.play("buy seed")
    wait_for(lambda: actions_at(party)[-1] == "buy seed")
    assert actions_at(party) == [*SET_UP, "end", "buy seed", "end", "buy seed"]


@pytest.mark.slow
def test_taps_show_at_once_while_answers_are_held_back(visit, server):
    delay = Delay()
    party, table = opening(visit, server, before=delay.install)
    state = ps.State.from_dict(party.view()["game"])
    delay.hold()
    for action in ("plant a1 a2", "plant b1 c1"):
        table.play(action)
        table.shows(state := state.play(action))
    table.press("undo")
    expect(table.space("c1")).to_have_attribute("data-piece", "")
    table.play("end")
    expect(table.prompt).to_contain_text("Not sent yet")

    delay.release()
    expect(table.prompt).to_contain_text("Bo is playing")
    expect(table.control("take-back")).to_be_enabled()
    assert actions_at(party) == [*SET_UP, "plant a1 a2", "end"]


@pytest.mark.slow
def test_a_refused_move_is_explained_and_drops_those_behind_it(visit, server):
    delay = Delay()
    party, table = opening(visit, server, before=delay.install)
    delay.hold()
    party.play("buy seed")
    table.play("plant a1 a2")
    table.play("end")
    delay.release()
    expect(table.page.locator(".toast.error")).to_be_visible()
    table.shows(ps.State.from_dict(party.view()["game"]))
    table.play("plant b1 c1")
    expect(table.control("undo")).to_be_enabled()
    table.play("end")
    expect(table.control("take-back")).to_be_enabled()
    assert actions_at(party) == [*SET_UP, "buy seed", "plant b1 c1", "end"]


_NEXT_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_COUNT_TONES = """window.tones = 0;
OscillatorNode.prototype.start = () => { window.tones += 1; };
OscillatorNode.prototype.stop = () => {};"""


@pytest.mark.slow
def test_your_turn_calls_you_and_shows_what_others_did(visit, server):
    party = Party(server).play(*SET_UP)
    table = Table.open(
        visit,
        server,
        party.id,
        party.guests[1],
        size="desktop",
        before=lambda p: p.add_init_script(_COUNT_TONES),
    )
    page = table.page
    icon = page.locator("link[rel=icon]")
    resting = page.title(), icon.get_attribute("href")
    page.keyboard.press("f")
    page.keyboard.press("ArrowLeft")
    page.evaluate(_NEXT_PAINT)

    party.play("plant a1 a2")
    table.heard("Ada plants a2 from a1.")
    page.evaluate(_NEXT_PAINT)
    tones = page.evaluate("tones")
    party.play("end")
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(icon).not_to_have_attribute("href", resting[1])
    wait_for(lambda: page.evaluate("tones") > tones, "the call")
    assert table.marked("recent") == {"a2"}
    expect(table.space("d3")).to_be_focused()
    expect(page.locator(".log-turn").first).to_have_text("Ada plants a2 from a1")

    page.evaluate("localStorage['photosynthesis.sound'] = 'false'")
    tones = page.evaluate("tones")
    table.control("end").focus()
    party.play("end", "buy seed", "end")
    expect(page).to_have_title(resting[0])
    expect(icon).to_have_attribute("href", resting[1])
    expect(table.control("end")).to_be_focused()
    assert page.evaluate("tones") == tones


@pytest.mark.slow
def test_a_spent_turn_ends_by_itself_only_for_those_who_ask(visit, server):
    party, table = opening(visit, server, before=lambda page: page.clock.install())
    table.play("grow a1")
    expect(table.prompt).to_contain_text("Nothing more to do")
    table.page.clock.run_for(3000)
    table.on_turn()
    table.page.evaluate("localStorage['photosynthesis.autoEnd'] = 'true'")
    table.page.reload()
    wait_for(lambda: actions_at(party)[-2:] == ["grow a1", "end"])


@pytest.mark.slow
def test_things_move_unless_motion_is_reduced_and_never_block_a_tap(visit, server):
    count = """window.motions = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames) {
      window.motions += 1;
      return animate.call(this, frames, 600_000);
    };"""
    for motion, moves in [("reduce", False), ("no-preference", True)]:
        party = Party(server).play(*SET_UP, "end")
        table = Table.open(
            visit,
            server,
            party.id,
            party.guests[1],
            reduced_motion=motion,
            before=lambda page: page.add_init_script(count),
        )
        table.play("end")
        expect(table.page.locator(".calendar")).to_contain_text("2/18")
        table.page.evaluate(_NEXT_PAINT)
        assert (table.page.evaluate("motions") > 0) == moves
        assert (table.page.locator(".flying").count() > 0) == moves
        tree = next(iter(table.pieces()))
        table.press(tree)
        expect(table.space(tree)).to_have_attribute("aria-selected", "true")
