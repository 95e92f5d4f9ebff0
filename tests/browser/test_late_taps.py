"""A tap counts only for what the person saw there, and that slows no deliberate play."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import CROWDED, Delay, Table, actions_at, play_turns
from tests.browser.pages import PATIENCE_MS, button
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.waiting import wait_for

_COUNT_CLICKS = """window.taken = 0;
document.addEventListener("click", () => taken++, true);"""
_NOW = "(performance.timeOrigin + performance.now()) / 1000"
_LAST_SIGHT_OF_SKIP = f"""async () => {{
  let last = null;
  const deadline = performance.now() + {PATIENCE_MS};
  while (performance.now() < deadline) {{
    const box = document.querySelector("[data-do=skip]")?.getBoundingClientRect();
    if (box) last = [[box.x + box.width / 2, box.y + box.height / 2], {_NOW}];
    else if (last) return last;
    await new Promise(requestAnimationFrame);
  }}
  throw new Error("Skip did not come and go");
}}"""
_STRIKE = """(keys) => [...keys].forEach((key) =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
_UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent"


class Hand:
    """Real input, stamped with the time at which it was made, however slow this machine is."""

    def __init__(self, page):
        self._page, self.time = page, 0
        self._devtools = page.context.new_cdp_session(page)
        page.evaluate(_COUNT_CLICKS)

    def aim(self, target):
        """Look at a control for long enough, and give its spot."""
        expect(target).to_be_visible()
        self.time = max(self.time, self._page.evaluate(_NOW)) + 0.7
        wait_for(lambda: self._page.evaluate(_NOW) > self.time)
        return middle(target)

    def tap(self, spot, after=0.2):
        """So many seconds after the last look or tap. Whether the page took it."""
        at = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
        events = [at | {"type": phase} for phase in ("mousePressed", "mouseReleased")]
        return self._send("Input.dispatchMouseEvent", events, after)

    def enter(self, after=0.2):
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
        events = [key | {"type": "keyDown", "text": "\r"}, key | {"type": "keyUp"}]
        return self._send("Input.dispatchKeyEvent", events, after)

    def _send(self, method, events, after):
        self.time += after
        taken = self._page.evaluate("taken")
        for event in events:
            self._devtools.send(method, event | {"timestamp": self.time})
        return self._page.evaluate("taken") > taken


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_table(visit, server, party, guest, **options):
    table = Table.open(visit, server, party.id, guest, hasty=True, has_touch=False, **options)
    table.page.wait_for_load_state("networkidle")
    return table, Hand(table.page)


@pytest.mark.slow
def test_done_does_not_become_end_turn_under_the_finger(visit, server):
    party = Party(server).play(*SETUP, "end", "end")
    table, hand = open_table(visit, server, party, party.host)
    hand.tap(hand.aim(table.control("plan")))
    expect(table.control("end")).to_have_text("Done")
    hand.tap(hand.aim(table.space("a1")))
    hand.tap(middle(table.control("confirm")))
    done = hand.aim(table.control("end"))
    party.play("end")
    expect(table.control("end")).to_have_text("End turn")
    assert not hand.tap(done)
    assert not hand.tap(middle(table.control("play-plan")), after=0)
    assert not table.warns_of_end()
    assert hand.tap(hand.aim(table.control("play-plan")))
    wait_for(lambda: actions_at(party)[-2:] == ["grow a1", "end"])


@pytest.mark.slow
@pytest.mark.parametrize("by", ["tap", "key"])
def test_the_planners_undo_does_not_become_take_back(visit, server, by):
    party, delay = Party(server, 1, start=False), Delay()
    party.host.command(party.id, "add_bot", level="beginner")
    party.start()
    for step in (2, 4):
        party.play(party.view()["legal"][0])
        wait_for(lambda step=step: party.view()["step"] == step)
    party.play("buy seed")
    table, hand = open_table(visit, server, party, party.host, before=delay.install)
    # The page does not hear of the bot's two turns yet.
    delay.hold()
    hand.tap(hand.aim(table.control("end")))
    hand.tap(hand.aim(table.control("plan")))
    expect(table.control("end")).to_have_text("Done")
    hand.tap(hand.aim(table.control("buy-seed")))
    hand.tap(middle(table.control("confirm")))
    wait_for(lambda: (game := party.view()["game"])["round"] == 2 and game["turn"] == 0)
    table.control("undo").focus()
    expect(table.control("undo")).to_be_enabled()
    undo = hand.aim(table.control("undo"))
    delay.release()
    expect(table.control("take-back")).to_be_enabled()
    table.on_turn()
    played = actions_at(party)
    assert not (hand.tap(undo) if by == "tap" else hand.enter())
    assert actions_at(party) == played
    hand.aim(table.control("take-back"))
    assert hand.tap(undo) if by == "tap" else hand.enter()
    wait_for(lambda: len(actions_at(party)) < len(played))


@pytest.mark.slow
def test_end_turn_is_not_pressed_for_the_next_of_two_turns(visit, server):
    party = Party(server).play(*SETUP, "end")
    table, hand = open_table(visit, server, party, party.guests[1])
    end = hand.aim(table.control("end"))
    party.play("end")
    expect(table.page.locator(".calendar")).to_contain_text("2/18")
    assert not hand.tap(end)


@pytest.mark.slow
def test_skip_does_not_become_replay(visit, server):
    party = Party(server, CROWDED["players"], rules=CROWDED["rules"])
    play_turns(party, CROWDED["actions"][:-1])
    table, hand = open_table(visit, server, party, party.host, reduced_motion="no-preference")
    party.play("end")
    # The hand sets off at the last moment at which Skip is there.
    spot, hand.time = table.page.evaluate(_LAST_SIGHT_OF_SKIP)
    assert table.page.evaluate(_UNDER, spot) == "Replay"
    assert not hand.tap(spot)
    assert hand.tap(hand.aim(table.control("look-back")))


@pytest.mark.slow
def test_a_banner_stops_only_the_taps_that_it_moves_something_under(visit, server):
    party = Party(server).play(*SETUP)
    table, hand = open_table(visit, server, party, party.host)
    chat, card = middle(button(table.page, "Chat")), hand.aim(table.page.locator(".player").last)
    party.guests[1].command(party.id, "ask_abandon")
    refuse = table.page.locator(".banner button").last
    expect(refuse).to_be_visible()
    assert not hand.tap(card)
    assert not hand.tap(middle(refuse), after=0)
    assert not hand.tap(middle(table.control("replay")), after=0)
    assert hand.tap(chat, after=0)
    assert len(party.view()["requests"]) == 1


def test_what_ones_own_tap_brings_can_be_tapped_at_once(visit, server):
    party = Party(server).play(*SETUP)
    table, hand = open_table(visit, server, party, party.host)
    hand.aim(table.space("a2"))
    for choice in (table.space("a2"), table.control("buy-seed")):
        assert hand.tap(middle(choice), after=0.1)
        assert hand.tap(middle(table.control("confirm")), after=0.1)
    wait_for(lambda: actions_at(party) == [*SETUP, "plant a1 a2", "buy seed"])
    assert hand.tap(middle(table.control("undo")), after=0.1)
    assert hand.enter(after=0.1)
    wait_for(lambda: actions_at(party) == list(SETUP))


@pytest.mark.slow
def test_a_key_that_is_struck_twice_ends_one_turn_of_two(visit, server):
    party = Party(server).play(*SETUP, "end", "buy seed")
    table, hand = open_table(visit, server, party, party.guests[1])
    hand.aim(table.control("end"))
    table.page.evaluate(_STRIKE, "ee11e")
    wait_for(lambda: actions_at(party) == [*SETUP, "end", *["buy seed", "end"] * 2])
    expect(table.page.get_by_role("log")).not_to_contain_text("You have done nothing")


@pytest.mark.slow
def test_a_run_of_undo_stops_short_of_take_back(visit, server):
    party = Party(server, 1, start=False)
    party.host.command(party.id, "add_seat", name="Kid")
    party.start()
    party.play(*SETUP, "end", "end", "end", "buy seed", "buy seed")
    table, hand = open_table(visit, server, party, party.host)
    table.control("undo").focus()
    hand.aim(table.control("undo"))
    assert [hand.enter() for _ in range(2)] == [True, True]
    expect(table.control("take-back")).to_be_attached()
    assert [hand.enter() for _ in range(6)] == [False] * 6
