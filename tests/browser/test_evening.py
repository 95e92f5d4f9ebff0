"""Whole game nights, with everything that can happen on one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import button, guest_of, press, table_id, told
from tests.support.clients import Party
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

# The page's own clock runs on, and rounds down.
A_DAY = re.compile("^2[34] h$")


@pytest.mark.slow
def test_an_evening(server, visit):
    def join(link, name):
        page = visit(link, size="phone")
        page.get_by_label("Your name").fill(name)
        press(page, "Take a seat")
        expect(page.get_by_role("heading", level=1)).to_have_text("Ada’s table")
        return page

    # Ada opens a table with a clock.
    ada = visit(server.url, size="phone")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Play with friends")
    table = table_id(ada)
    ada.get_by_text("More", exact=True).click()
    ada.get_by_role("radio", name="As seated").check()
    ada.get_by_role("radio", name="Live").check()
    invite = ada.get_by_label("Invite link")

    # The link reaches a stranger, who is removed. That renews it.
    leaked = invite.input_value()
    stranger = join(leaked, "Stranger")
    ada.get_by_role("button", name="Stranger").click()
    press(ada, "Remove Stranger", "Remove")
    expect(stranger.get_by_role("heading", level=1)).to_have_text("You have been removed")
    stranger.goto(leaked)
    expect(stranger.get_by_role("heading", level=1)).to_have_text("This invite leads nowhere")
    stranger.close()
    expect(invite).not_to_have_value(leaked)

    # Three friends sit down, and a fourth watches.
    watch_link = ada.get_by_label("Watch link", exact=True).input_value()
    bo, cy, di = (join(invite.input_value(), name) for name in ("Bo", "Cy", "Di"))
    watcher = visit(watch_link, size="phone")
    expect(button(ada, "People, 1 watching")).to_be_visible()
    press(ada, "Start with 4 players")
    expect(watcher.locator("game-table")).to_be_visible()

    guests = [guest_of(page, server) for page in (ada, bo, cy, di)]

    def view():
        return guests[1].view(table)

    def play_until(condition):
        while not condition((now := view())["game"]):
            player = guests[now["game"]["turn"]]
            player.command(table, "act", step=now["step"], actions=now["legal"][-1:])

    # Cy moves to a laptop, and plays from there. The link works once.
    play_until(lambda game: game["phase"] == "play" and game["turn"] == 2)
    press(cy, "Menu", "Share and other screens", "Play on another device")
    device_link = cy.get_by_label("Device link", exact=True).input_value()
    laptop = visit(device_link)
    press(laptop, "Continue here")
    assert table_id(laptop) == table
    cy.goto(device_link)
    expect(cy.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    cy.close()
    Table(laptop).play("end")
    wait_for(lambda: view()["game"]["turn"] == 3)

    # Di thinks too long. That turn is ended for her, once.
    server.advance(minutes=11)
    wait_for(lambda: view()["game"]["round"] == 2)
    assert [entry["seat"] for entry in view()["log"] if entry.get("timeout")] == [3]
    expect(watcher.get_by_role("timer").nth(3)).to_have_text("0:15")

    # The middle rounds pass with the pages closed, which spares drawing each turn five times.
    ada.close()
    staying = (bo, laptop, di, watcher)
    for page in staying:
        page.goto("about:blank")
    play_until(lambda game: game["round"] == 18 and game["turn"] == 0)
    for page in staying:
        page.goto(f"{server.url}/t/{table}")

    # Ada has vanished, and the last turn is hers. Bo becomes host and puts a bot in.
    for page in staying:
        expect(page.locator("game-table")).to_be_visible()
    expect(watcher.get_by_role("img", name="Online")).to_have_count(3)
    expect(watcher.get_by_role("img", name="Offline")).to_have_count(1)
    server.advance(minutes=2)
    expect(told(bo, "You are the host now.")).to_be_attached()
    press(bo, "People, 1 watching", "Options for Ada", "Let a bot play for Ada")
    bo.keyboard.press("Escape")
    expect(button(di, "Rematch")).to_be_visible()
    result = view()["result"]
    assert (result["reason"], result["replaced"]) == ("completed", [0])
    expect(watcher.locator(".results")).to_contain_text("A bot stood in for Ada.")

    # Di offers a rematch, two say yes, and it starts without Ada.
    press(di, "Rematch")
    rematch = wait_for(lambda: view()["rematch"])
    for page in (bo, laptop):
        press(page, "I’m in")
        expect(page).to_have_url(re.compile(f"/t/{rematch}$"))
    watcher.get_by_role("link", name="Watch the next game").click()
    press(di, "Start without Ada")
    expect(watcher.locator("game-table")).to_be_visible()
    assert [seat["name"] for seat in guests[1].view(rematch)["seats"]] == ["Bo", "Cy", "Di"]

    # It is late, and they stop. The tally remembers who won the first game.
    for guest in guests[1:]:
        guest.command(rematch, "ask_abandon")
    names = ["Ada", "Bo", "Cy", "Di"]
    tally = [f"{names[seat]} {int(seat in result['winners'])}" for seat in (1, 2, 3)]
    tally += ["Ada 1"] if 0 in result["winners"] else []
    expect(watcher.locator(".tally li")).to_have_text(tally)


@pytest.mark.slow
def test_an_evening_that_turns_into_a_week(database_url, phone):
    with ServerThread(database_url) as server:
        party = Party(server, 3, start=False, pace={"kind": "live", "bank": 600})
        url = f"{server.url}/t/{party.id}"
        ada, bo, cy = players = [phone(url, guest) for guest in party.guests]
        di = phone(url)
        expect(ada.get_by_role("img", name="Online")).to_have_count(3)
        press(ada, "Start with 3 players")
        Table(ada, touch=True).play("place a1")
        for page in (bo, cy, di):
            expect(page.locator('[data-space="a1"]')).to_have_attribute(
                "data-piece", re.compile("small")
            )

        # Bo is called away, and his time runs out. Everyone is told.
        server.advance(minutes=11)
        expect(told(bo, "Your time ran out, and your turn was ended.")).to_be_attached()
        for page in (ada, cy, di):
            expect(told(page, "Time ran out for Bo, and the turn was ended.")).to_be_attached()

        # They agree to go on over days.
        press(bo, "Menu", "Table options")
        press(bo, "Change the pace")
        bo.get_by_role("radio", name="Slow").check()
        press(bo, "Suggest this pace")
        for page in (ada, cy):
            expect(page.get_by_text("with 1 day a turn (58 days at most).")).to_be_visible()
            press(page, "Agree")
        expect(told(di, "The game goes on with 1 day a turn (58 days at most).")).to_be_attached()
        expect(di.get_by_role("timer")).to_have_text([A_DAY])

        # The laptop that serves the game sleeps for an hour, which costs Cy nothing.
        before = party.view()
        server.sleep(minutes=60)
        cy.reload()
        wait_for(lambda: party.view()["clock"] != before["clock"], "the time to be given back")
        after = party.view()
        assert after["clock"]["deadline"] - before["clock"]["deadline"] == 3_600_000
        assert (after["log"], after["paused"]) == (before["log"], None)
        expect(cy.get_by_role("timer")).to_have_text([A_DAY])
        Table(cy, touch=True).play(after["legal"][0])
        wait_for(lambda: party.view()["step"] == 3)

        # They give this one up. Ada offers another, and nobody else's page moves.
        press(ada, "Menu", "Leave or end the game", "Abandon the game", "Abandon")
        for page in players[1:]:
            press(page, "Agree")
        party.guests[1].command(party.id, "chat", text="Again?")
        press(ada, "Rematch")
        expect(ada.get_by_text("The game starts when all have agreed.")).to_be_visible()
        expect(ada.get_by_text("Not answered yet")).to_have_count(2)
        rematch = party.view()["rematch"]
        assert table_id(ada) == rematch

        # Cy has had enough, Bo has not, and Di takes the free seat.
        press(cy, "Not this time")
        expect(di.get_by_text("Ada offers a rematch. Yes: Ada. No: Cy.")).to_be_visible()
        assert [table_id(page) for page in (bo, cy, di)] == [party.id] * 3
        press(bo, "I’m in")
        expect(bo.get_by_text("Waiting for Ada to start the game.")).to_be_visible()
        di.get_by_role("link", name="Watch or sit down").click()
        di.get_by_label("Your name").fill("Di")
        press(di, "Take a seat")
        expect(di.get_by_text("Again?").last).to_be_visible()
        press(ada, "Start with 3 players")
        for page in (ada, bo, di):
            expect(page.locator("game-table")).to_be_visible()
        view = party.host.view(rematch)
        assert [seat["name"] for seat in view["seats"]] == ["Bo", "Ada", "Di"]
        assert (view["games_before"], table_id(cy)) == (1, party.id)
        for page in (*players, di):
            page.close()
