"""A phrase pops up once, when it is new, and a replay has each line of the chat at its move."""

import re

import pytest
from playwright.sync_api import expect

from photosynthesis_server.features.chat.service import CHAT, LONGEST_PAGE
from photosynthesis_server.platform.config.languages import translate
from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, button, keep_notes, press, told
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.servers import ServerThread

pytestmark = pytest.mark.slow

_SEAT_OF = """(bubble) => [...document.querySelectorAll("[data-seat]")].findIndex((card) => {
  const [one, other] = [card, bubble].map((each) => each.getBoundingClientRect());
  return Math.hypot(one.x - other.x, one.y - other.y) < 1;
})"""


def greeted(server, players=2, **options):
    """With a line in its chat, so that a page knows from the start which lines are new."""
    party = Party(server, players, **options)
    party.host.command(party.id, "chat", text="hi")
    return party


def seat_saying(page, words):
    bubble = page.locator(".bubble", has_text=words)
    expect(bubble).to_be_visible()
    return bubble.evaluate(_SEAT_OF)


def said(party):
    lines = party.host.get(f"/tables/{party.id}/chat")["messages"]
    return [line["phrase"] or line["text"] for line in lines[1:]]


def open_chat(page):
    page.locator(".table-bar").get_by_role("button", name=re.compile("^Chat")).click()


def test_one_tap_shows_it_by_the_card_to_everyone_in_their_language(server, visit):
    party = greeted(server)
    ada, bo = party.guests
    sender = Table.open(visit, server, party.id, bo).page
    rival = Table.open(visit, server, party.id, ada, locale="de-DE").page
    screen = Table.open(visit, server, party.id, fragment="?screen", size="television").page
    for page in (sender, rival, screen):
        keep_notes(page)
    # A page's clock runs on while the server's stands, and only new phrases pop up.
    server.advance(minutes=1)
    open_chat(sender)
    assert accessibility_faults(sender) == []
    button(sender, "Well played").dblclick()
    expect(sender.locator("dialog")).to_have_count(0)
    german = translate("de", "phrase.well_played")
    for page, words in ((sender, "Well played"), (rival, german), (screen, "Well played")):
        assert seat_saying(page, words) == 1
        expect(page.get_by_role("log").get_by_text(words)).to_have_count(1)
    assert said(party) == ["well_played"]

    ada.command(party.id, "chat", phrase="thanks")
    bo.command(party.id, "chat", phrase="oops")
    server.guest("Wren").command(party.id, "chat", phrase="wow")
    expect(screen.locator(".toast")).to_contain_text("(spectator): Wow")
    assert [seat_saying(screen, words) for words in ("Thanks", "Oops")] == [0, 1]
    expect(screen.locator(".bubble")).to_have_count(2)


def test_what_has_popped_up_is_read_and_what_was_missed_is_unread(server, visit):
    party = greeted(server)
    ada, bo = party.guests
    page = Table.open(visit, server, party.id, ada).page
    bo.command(party.id, "chat", phrase="oops")
    expect(page.get_by_role("log").get_by_text("Oops")).to_be_attached()
    expect(page.locator(".bubble")).to_have_count(0)
    expect(button(page, "Chat")).to_be_visible()
    page.goto("about:blank")
    bo.command(party.id, "chat", phrase="one_moment")
    page.goto(f"{server.url}/t/{party.id}")
    expect(button(page, "Chat, 1 unread")).to_be_visible()
    keep_notes(page)
    ada.command(party.id, "chat", phrase="thanks")
    expect(page.locator(".bubble")).to_have_text(["Thanks"])


def test_a_shared_screen_in_the_lobby_speaks_from_the_chosen_seat(server, visit):
    party = greeted(server, start=False, seats=3)
    party.host.command(party.id, "add_seat", name="Kid")
    page = visit(f"{server.url}/t/{party.id}", party.host)
    page.get_by_label("Who is writing?").select_option(index=1)
    keep_notes(page)
    press(page, "Good luck")
    expect(page.locator(".chat-log li").last).to_contain_text("Kid")
    page.locator("h1").scroll_into_view_if_needed()
    party.host.command(party.id, "chat", phrase="hello", seat_id=3)
    assert seat_saying(page, "Hello") == 2


def test_the_muted_have_no_phrases_and_the_hasty_are_told_to_wait(server, visit):
    party = greeted(server)
    ada, bo = party.guests
    page = Table.open(visit, server, party.id, bo, size="desktop").page
    watcher = Table.open(visit, server, party.id, server.guest("Wren"), size="desktop").page
    ada.command(party.id, "mute")
    ada.command(party.id, "mute", guest=bo.id)
    for each in (page, watcher):
        expect(each.locator(".phrase:disabled")).to_have_count(8)
    ada.command(party.id, "mute", guest=bo.id, muted=False)
    for _ in range(CHAT.burst):
        bo.command(party.id, "chat", text="la")
    press(page, "Wow")
    expect(page.locator(".toast.error")).to_be_visible()
    assert "wow" not in said(party)


def test_a_phrase_does_not_outlast_a_long_outage(database_url, visit):
    with ServerThread(database_url) as server:
        party = greeted(server)
        page = Table.open(visit, server, party.id, party.host, size="desktop").page
        server.stop()
        press(page, "Oops")
        page.get_by_role("textbox", name="Message").fill("sorry")
        press(page, "Send")
        page.evaluate("() => { const { now } = Date; Date.now = () => now() + 60_000 }")
        server.start()
        expect(told(page, translate("en", "refusal.phrase_late"))).to_be_attached()
        expect(page.locator(".chat-log li").last).to_contain_text("sorry")
        assert said(party) == ["sorry"]


def test_good_game_is_at_hand_at_the_end_and_does_not_pop_up_at_the_rematch(server, visit):
    party = greeted(server).play(*SETUP)
    ada, bo = party.guests
    page = Table.open(visit, server, party.id, ada).page
    bo.command(party.id, "resign")
    press(page, "Good game")
    expect(page.locator(".toast", has_text="Good game")).to_be_visible()
    expect(button(page, "Good game")).to_have_count(0)

    ada.command(party.id, "play_again", change=True)
    rematch = party.view()["rematch"]
    page.goto(f"{server.url}/t/{rematch}")
    expect(page.locator(".chat-log li")).to_have_count(2)
    keep_notes(page)
    bo.command(party.id, "chat", phrase="good_game")
    bo.command(party.id, "play_again")
    ada.command(rematch, "chat", phrase="good_luck")
    expect(page.get_by_role("log").get_by_text("Good luck")).to_be_attached()
    expect(page.locator(".chat-log li")).to_have_count(4)
    expect(page.locator(".toast", has_text="Good game")).to_have_count(0)
    expect(page.locator(".bubble", has_text="Good game")).to_have_count(0)


def ticks(page):
    return page.locator("#replay-chat option")


def test_a_replay_shows_its_players_the_chat_at_each_move(server, visit):
    party = greeted(server).play(*SETUP)
    ada, bo = party.guests
    bo.command(party.id, "chat", phrase="good_luck")
    party.play("plant a1 a2")
    bo.command(party.id, "chat", text="Are you sure?")
    table = Table.open(visit, server, party.id, bo, fragment="#ply=5")
    page, note = table.page, table.page.locator(".replay-chat")
    expect(note).to_contain_text("Are you sure?")
    expect(ticks(page)).to_have_count(3)
    assert accessibility_faults(page) == []

    ada.command(party.id, "undo", step=5)
    party.play("end")
    ada.command(party.id, "chat", text="No")
    expect(note).to_have_text(re.compile("Good luck.*Are you sure"))
    table.press("next_action")
    expect(note).to_have_text(re.compile("Ada.* No$"))
    page.keyboard.press("Home")
    expect(note).to_contain_text("hi")
    page.keyboard.press("ArrowRight")
    expect(note).to_be_hidden()
    expect(page.locator(".dial")).to_be_visible()

    table.press("talk")
    assert accessibility_faults(page) == []
    press(page, "Action 4 of 5")
    expect(page.get_by_role("slider")).to_have_value("4")
    table.press("try")
    expect(note).to_be_hidden()

    asked = []
    watcher = Table.open(
        visit, server, party.id, fragment="#ply=4", before=lambda p: p.on("request", asked.append)
    )
    watcher.press("next_action")
    expect(watcher.page.get_by_role("slider")).to_have_value("5")
    assert [request.url for request in asked if "/chat" in request.url] == []
    expect(watcher.page.locator(".replay-chat")).to_be_hidden()


def test_playing_a_replay_reaches_the_first_line_of_a_long_chat(server, visit):
    party = greeted(server).play(*SETUP[:2])
    with party.host.socket(party.id) as socket:
        for _ in range(LONGEST_PAGE):
            server.refill()
            socket.command("chat", text="la")
    table = Table.open(visit, server, party.id, party.host, fragment="#ply=0")
    note = table.page.locator(".replay-chat")
    expect(note).to_contain_text("hi")
    table.press("play")
    expect(note).to_contain_text(f"+{LONGEST_PAGE - 2}")
    expect(table.control("play")).to_be_visible()
