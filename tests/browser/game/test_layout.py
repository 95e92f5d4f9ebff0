"""In every state of the table, each thing has its own room: no text is cut off or covered."""

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import (
    ALL_HELP,
    CROWDED,
    TIED,
    TWO,
    UNEVEN,
    Table,
    imported,
    legal,
    play_turns,
    reach,
)
from tests.browser.pages import (
    keep_notes,
    layout_faults,
    resize,
    set_font_size,
    sideways_scrollers,
    unseen,
)
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.groups import Circle
from tests.support.messages import LANGUAGES, phrases

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("locale", LANGUAGES)]

# By the size of the browser's text. A test goes on with the last.
SCREENS = {
    32: ("narrow", "low", "tablet", "desktop"),
    16: ("narrow", "low", "tall", "tablet", "desktop", "television", "phone"),
}
NAMES = ("Maximiliane", "Wolfgang-Amadeus", "Bartholomew", "Annemarie Luise")
CLOCK = {"kind": "live", "bank": 7200, "increment": 0}
LENT = ".long-prompt .dial *, .toasts:not(:empty) ~ .dial *"
CONTROLS = f".table-bar :is(a, button), .notices button, .surface button:not(.log-box *, {LENT})"


def fits(page, state, *, whole=True):
    """A prompt that is not `whole` may scroll, and says so. So may any where room is scarcest."""
    faults = []
    for font_size, sizes in SCREENS.items():
        set_font_size(page, font_size)
        for size in sizes:
            found = faults_at(page, size)
            cramped = size == "narrow" or (size, font_size) == ("low", 32)
            if whole and not cramped and page.locator(".has-more").count():
                found.append("the prompt scrolls")
            faults += [f"{state}, {size} {font_size}: {fault}" for fault in found]
    assert faults == []


def faults_at(page, size):
    resize(page, size)
    page.evaluate("new Promise(requestAnimationFrame)")
    # The strip of other tables is meant to scroll.
    found = [*layout_faults(page), *{*sideways_scrollers(page)} - {"nav.evening-strip"}]
    if not page.locator("dialog[open]").count():
        found += unseen(page.locator(CONTROLS).filter(visible=True))
    return found


def named(party):
    for guest, name in zip(party.guests, NAMES, strict=False):
        guest.command(party.id, "set_seat", seat_id=party.seat_id(guest), name=name)
    return party


def plant_with_two_parents(state):
    plants = [action.split() for action in legal(state, "plant")]
    targets = [space for _, _, space in plants]
    return next((space for space in targets if targets.count(space) > 1), None)


def test_a_turn(visit, server, locale):
    def wanted(state):
        return state.round > 9 and legal(state, "grow") and plant_with_two_parents(state)

    party, state = reach(server, CROWDED, wanted, hints=True, pace=CLOCK)
    table = Table.open(visit, server, named(party).id, party.guests[state.turn], locale=locale)
    page = table.page
    fits(page, "at rest")
    expect(page.locator(".dial")).to_be_visible()
    rival = next(space for space, piece in state.board.items() if piece.seat != state.turn)
    grow = legal(state, "grow")[0][-2:]
    for target in (grow, plant_with_two_parents(state), rival, "buy-seed", "buy-tall", "sun-1"):
        table.press(target)
        fits(page, target)
        table.press("drop")
    table.press("point")
    fits(page, "pointing")
    table.press("drop")
    table.press("end")
    fits(page, "End turn's question")
    table.press("keep-playing")
    table.press("hint")
    expect(table.control("follow-hint")).to_be_visible()
    fits(page, "a hint")
    table.press("drop")
    for opener in ('[data-seat="1"]', '[data-do="stacks"]', '[data-do="log"]'):
        page.click(opener)
        fits(page, opener)
        page.keyboard.press("Escape")
    table.press("replay")
    expect(page.get_by_role("slider")).to_be_visible()
    fits(page, "the replay")
    table.press("try")
    expect(page.locator('.chances[aria-busy="false"]')).to_be_visible()
    fits(page, "trying moves")


def test_buying_in_the_same_step(visit, server, locale):
    party = named(Party(server)).play(*SETUP, *["end"] * 8)
    state = ps.State.from_dict(party.view()["game"])
    first, second = (space for space, piece in state.board.items() if piece.seat == state.turn)
    party.play(f"grow {first}")
    table = Table.open(visit, server, party.id, party.guests[state.turn], locale=locale)
    table.press(second)
    expect(table.page.locator(".confirm")).to_contain_text(phrases(locale)["act.buy_grow"])
    fits(table.page, "Buy and grow")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_cards_with_clocks_and_full_purses(visit, server, locale, players):
    game = {2: TWO, 4: CROWDED}.get(players)
    if game:
        party, _ = reach(server, game, lambda s: s.round == 17, pace=CLOCK)
    else:
        party = Party(server, 3, pace=CLOCK)
        for _ in range(6):
            party.play(legal(ps.State.from_dict(party.view()["game"]), "place")[0])
        party.play(*["end"] * 36)
    party.play("end")
    page = Table.open(visit, server, named(party).id, party.host, locale=locale).page
    fits(page, "cards")


def test_handicaps_and_help(visit, server, locale):
    helps = [{"time": "double"}, ALL_HELP, None, {"hints": True}]
    party, _ = reach(server, UNEVEN, lambda s: s.round > 13 and s.turn == 1, helps, pace=CLOCK)
    table = Table.open(visit, server, named(party).id, party.guests[1], locale=locale)
    page = table.page
    expect(table.control("hint")).to_be_visible()
    fits(page, "at rest")
    for target in ("buy-seed", "sun-1"):
        table.press(target)
        fits(page, target)
        table.press("drop")
    for opener in ('[data-seat="0"]', '[data-seat="1"]', '[data-do="log"]'):
        page.click(opener)
        fits(page, opener)
        page.keyboard.press("Escape")
    table.play("end")
    expect(table.control("take-back")).to_be_visible()
    fits(page, "a turn to take back")
    fits(Table.open(visit, server, party.id, locale=locale).page, "watching")
    fits(Table.open(visit, server, imported(server, UNEVEN, NAMES), locale=locale).page, "the end")


def test_the_first_tip_and_a_shared_screen(visit, server, locale):
    party = Party(server, 1, start=False, seats=2)
    party.host.command(party.id, "add_seat", name=NAMES[1])
    party.start()
    table = Table.open(visit, server, party.id, party.host, locale=locale, tips=True)
    expect(table.page.locator(".tip")).to_be_visible()
    fits(table.page, "the first tip")
    table.play("place a1")
    expect(table.control("take-over")).to_be_visible()
    fits(table.page, "handing over")


def test_every_tip_leaves_the_instruction_and_what_it_speaks_of(visit, server, locale):
    game = TWO | {"handicaps": [6, 6]}
    party, state = reach(server, game, lambda s: s.round == 18 and legal(s, "collect"))
    table = Table.open(visit, server, party.id, party.guests[state.turn], locale=locale, tips=True)
    tips = {"goal", "last", "tall", "buy", "shade", "sun", "extra"}
    for tip in ("goal", "last", "tall", "sun", "extra"):
        seen = "(seen) => { localStorage['photosynthesis.tips.seen'] = JSON.stringify(seen) }"
        table.page.evaluate(seen, sorted(tips - {tip}))
        table.page.reload()
        expect(table.page.locator(".tip p")).to_have_count(2)
        fits(table.page, tip)
    assert unseen(table.page.locator(".dial-stop")) == []


def test_a_long_plan(visit, server, locale):
    party = named(Party(server)).play(*SETUP, *["end"] * 17)
    me = party.guests[1 - party.view()["game"]["turn"]]
    table = Table.open(visit, server, party.id, me, locale=locale)
    table.press("plan")
    fits(table.page, "an empty plan")
    for number, piece in enumerate(["seed", "small", "medium"] * 2 + ["seed", "seed"], 1):
        table.play(f"buy {piece}")
        if number == 4:
            fits(table.page, "a plan")
    table.press("end")
    fits(table.page, "a kept plan", whole=False)
    assert unseen(table.page.locator(".dial-stop")) == []
    party.play("end", "end")
    expect(table.control("play-plan")).to_be_visible()
    fits(table.page, "a plan that is ready", whole=False)
    resize(table.page, "narrow")
    expect(table.page.locator(".has-more")).to_be_visible()


def test_a_slow_plan_and_an_evenings_strip(visit, server, locale):
    party = named(Party(server, pace={"kind": "slow"})).play(*SETUP)
    table = Table.open(visit, server, party.id, party.guests[1], locale=locale)
    table.press("plan")
    table.play("plant g4 f4")
    fits(table.page, "a slow plan")

    circle = Circle(server, 8)
    own, _ = (each.sit().begin() for each in circle.split(circle.guests[:4], circle.guests[4:]))
    page = Table.open(visit, server, own.id, circle.admin, locale=locale).page
    expect(page.locator(".evening-strip a")).to_have_count(2)
    fits(page, "a strip")


def test_notices(visit, server, locale):
    party, state = reach(server, CROWDED, lambda s: s.round == 14, hints=True, pace=CLOCK)
    me, other = named(party).guests[state.turn], party.guests[state.turn - 1]
    page = Table.open(visit, server, party.id, me, locale=locale).page
    # So that a note stays.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    other.command(party.id, "point", space="d4")
    expect(page.locator(".toast")).to_be_visible()
    fits(page, "a passing note")
    other.command(party.id, "pause")
    other.command(party.id, "ask_abandon")
    expect(page.locator(".banners .more")).to_be_visible()
    fits(page, "a question, with a pause behind it", whole=False)


def test_phrases_and_a_replays_chat(visit, server, locale):
    party, _ = reach(server, CROWDED, lambda s: s.round == 14, pace=CLOCK)
    named(party).guests[1].command(party.id, "chat", text="All my light is gone. " * 9)
    table = Table.open(visit, server, party.id, party.host, locale=locale)
    page = table.page
    page.locator(".table-bar button:has(.unread)").click()
    fits(page, "the chat's sheet")
    page.keyboard.press("Escape")
    table.press("replay")
    expect(table.control("talk")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".replay-chat")).to_be_visible()
    fits(page, "chat in the replay")
    table.press("talk")
    fits(page, "the replay's list of chat")
    page.keyboard.press("Escape")
    table.press("return")

    keep_notes(page)
    # The page's clock has run on meanwhile, and only new phrases pop up.
    server.advance(minutes=10)
    longest = ("well_played", "one_moment", "good_luck", "good_game")
    for guest, phrase in zip(party.guests, longest, strict=True):
        guest.command(party.id, "chat", phrase=phrase)
    expect(page.locator(".bubble")).to_have_count(4)
    # For its few seconds, a bubble may lie over a card's other figures and the forest's corners.
    kept = page.locator(".bubble p, .seat-clock, .player-name, .controls button")
    words = tuple(f'"{each}" ' for each in page.locator(".bubble").all_text_contents())
    for font_size, sizes in SCREENS.items():
        set_font_size(page, font_size)
        for size in sizes:
            own = [fault for fault in faults_at(page, size) if fault.startswith(words)]
            assert [fault for fault in own if "runs into" not in fault] == [], (size, font_size)
            assert unseen(kept) == [], (size, font_size)


def test_watching_and_the_end(visit, server, locale):
    party, _ = reach(server, CROWDED, lambda s: s.round == 14, pace=CLOCK)
    fits(Table.open(visit, server, named(party).id, locale=locale).page, "watching")
    party = named(Party(server, TIED["players"], rules=TIED["rules"]))
    play_turns(party, TIED["actions"])
    table = Table.open(visit, server, party.id, party.host, locale=locale)
    for late in (".banner", ".rematch .quiet"):
        expect(table.page.locator(late)).to_be_visible()
    fits(table.page, "the end, with an offer")
    table.press("review")
    expect(table.control("ask-expert")).to_be_visible()
    fits(table.page, "the review")


def test_the_verdict_of_try_again(visit, server, locale):
    party, _ = reach(server, TWO, lambda state: state.round == 6)
    party.host.command(party.id, "resign")
    table = Table.open(visit, server, party.id, party.guests[1], locale=locale, size="tall")
    expect(table.page.locator(".banner")).to_be_visible()
    table.page.locator(".banner .button").last.click()
    table.press("review")
    table.press("ask-expert")
    table.page.locator('[data-do^="retry-"]').first.click(timeout=120_000)
    fits(table.page, "Try again")
    if spaces := table.marked("target"):
        table.play(f"place {min(spaces)}")
    else:
        table.play("end")
    expect(table.prompt.locator("p")).to_have_count(2)
    expect(table.control("again")).to_be_visible()
    fits(table.page, "its verdict")


def test_every_lesson(visit, server, locale):
    table = Table(visit(f"{server.url}/learn", size="phone", locale=locale))
    for lesson in range(1, 12):
        expect(table.page.locator(".coach .chip")).to_have_text(f"{lesson}/11")
        fits(table.page, f"lesson {lesson}")
        if lesson == 8:
            table.press("a1")
            fits(table.page, "a lesson's miss")
        table.press("next")
