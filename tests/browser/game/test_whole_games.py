"""Whole games, by mouse, by touch and by keyboard."""

from playwright.sync_api import expect

from tests.browser.game.table import TWO, Table, actions_at, states
from tests.support.clients import Party
from tests.support.servers import ServerProcess
from tests.support.waiting import wait_for

HISTORY = states(TWO)


def test_friends_click_through_eighteen_rounds_and_a_restart(visit, database_url):
    with ServerProcess(database_url) as server:
        party = Party(server)
        players = [
            Table.open(visit, server, party.id, guest, size="landscape", has_touch=False)
            for guest in party.guests
        ]
        spectator = Table.open(visit, server, party.id)
        crash = next(n for n, action in enumerate(TWO["actions"]) if "collect" in action)

        for number, (state, action) in enumerate(zip(HISTORY, TWO["actions"], strict=False)):
            player = players[state.turn]
            if number == crash:
                wait_for(lambda: party.view()["step"] == crash, "the moves so far")
                player.shows(state)
                player.on_turn()
                server.kill()
                # This move is made while the server is away, and must arrive by itself.
                player.play(action)
                server.start()
            else:
                player.play(action)

        assert HISTORY[-1].round == 18
        for screen in (*players, spectator):
            screen.shows_scores(HISTORY[-1])
            screen.shows(HISTORY[-1])
        assert actions_at(party) == TWO["actions"]
        expect(players[0].page.locator(".results h2")).to_have_text("You win!")
        expect(spectator.page.locator(".results h2")).to_have_text("Ada wins")


def short_game():
    """Real play until Ada has used every kind of action, and then only passes."""
    actions, state = [], HISTORY[0]
    for action in TWO["actions"]:
        actions.append(action)
        state = state.play(action)
        if state.players[0].tokens:
            break
    while state.phase != "over":
        actions.append("end")
        state = state.play("end")
    return {**TWO, "actions": actions}


def play_as_ada(party, play):
    """Ada's actions go through `play`, and Bo's through the API. Returns the last state."""
    game = short_game()
    *history, last = states(game)
    for number, (state, action) in enumerate(zip(history, game["actions"], strict=True)):
        if state.turn == 0:
            play(state, action)
        else:
            wait_for(lambda step=number: party.view()["step"] == step, "Ada's move")
            party.play(action)
    wait_for(lambda: actions_at(party) == game["actions"], "the last move")
    return last


def test_a_game_by_touch_on_a_phone(visit, server):
    party = Party(server)
    table = Table.open(visit, server, party.id, party.host, is_mobile=True)
    table.shows_scores(play_as_ada(party, lambda _, action: table.play(action)))


def test_a_game_by_keyboard_alone(visit, server):
    party = Party(server)
    table = Table.open(visit, server, party.id, party.host, has_touch=False)
    keys = table.page.keyboard

    def focused():
        return table.page.evaluate("document.activeElement.dataset.space")

    for _ in range(20):
        if not focused():
            keys.press("Tab")
    assert focused() == "d4"

    def choose(space):
        while (here := focused()) != space:
            if here[0] != space[0]:
                keys.press("ArrowUp" if here > space else "ArrowDown")
            else:
                keys.press("ArrowLeft" if here > space else "ArrowRight")
        keys.press("Enter")

    def play(state, action):
        table.on_turn()
        verb, *words = action.split()
        if state.round % 2 == 0:
            keys.press("/")
            keys.type(f" {action.upper()}\n")
            keys.press("Escape")
        elif verb == "end":
            expect(table.control("end")).to_be_enabled()
            keys.press("e")
        elif verb == "buy":
            keys.type(2 * str(["seed", "small", "medium", "tall"].index(words[0]) + 1))
        else:
            for space in words:
                choose(space)
            keys.press("Enter")

    table.shows_scores(play_as_ada(party, play))
