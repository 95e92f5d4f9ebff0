"""Whole games, by mouse, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import TWO, Table, actions_at, states
from tests.support.clients import Party
from tests.support.games import play
from tests.support.servers import ServerProcess
from tests.support.waiting import wait_for

# Each player raises one tree and collects it, with every kind of action on the way.
PLANS = (
    ["plant b1 c2", "grow b1", "buy tall", "grow b1", "buy seed", "collect b1"],
    ["grow g2", "buy small", "buy tall", "grow g2", "plant g2 e3", "grow e3", "collect g2"],
)


def short_game():
    """All eighteen rounds: each plays their plan as soon as they can, and otherwise passes."""
    actions, plans = TWO["actions"][:4], [list(plan) for plan in PLANS]
    state = play(actions)
    while state.phase != "over":
        plan = plans[state.turn]
        ready = plan and plan[0] in map(str, state.legal_actions())
        actions.append(plan.pop(0) if ready else "end")
        state = state.play(actions[-1])
    assert plans == [[], []]
    return {**TWO, "actions": actions}


GAME = short_game()
HISTORY = states(GAME)


@pytest.mark.slow
def test_friends_click_through_eighteen_rounds_and_a_restart(visit, database_url):
    with ServerProcess(database_url) as server:
        party = Party(server)
        players = [
            Table.open(visit, server, party.id, guest, size="landscape", has_touch=False)
            for guest in party.guests
        ]
        spectator = Table.open(visit, server, party.id)
        crash = next(n for n, action in enumerate(GAME["actions"]) if "collect" in action)

        for number, (state, action) in enumerate(zip(HISTORY, GAME["actions"], strict=False)):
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
        assert actions_at(party) == GAME["actions"]
        expect(players[1].page.locator(".results h2")).to_have_text("You win!")
        expect(spectator.page.locator(".results h2")).to_have_text("Bo wins")


def play_as_ada(party, by_hand, rounds=18):
    """Ada's actions go through `by_hand`, and Bo's through the API. Returns the last state."""
    before = (state for state in HISTORY if state.round <= rounds)
    moves = list(zip(before, GAME["actions"], strict=False))
    for number, (state, action) in enumerate(moves):
        if state.turn == 0:
            by_hand(state, action)
        else:
            wait_for(lambda step=number: party.view()["step"] == step, "Ada's move")
            party.play(action)
    wait_for(lambda: actions_at(party) == GAME["actions"][: len(moves)], "the last move")
    return HISTORY[len(moves)]


@pytest.mark.slow
def test_a_game_by_touch_on_a_phone(visit, server):
    party = Party(server)
    table = Table.open(visit, server, party.id, party.host, is_mobile=True)
    play_as_ada(party, lambda _, action: table.play(action))
    table.shows_scores(HISTORY[-1])


@pytest.mark.slow(18)
@pytest.mark.parametrize("rounds", [2, 18])
def test_a_game_by_keyboard_alone(visit, server, rounds):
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
        for _ in ps.SPACES:
            if (here := focused()) == space:
                break
            if here[0] != space[0]:
                keys.press("ArrowUp" if here > space else "ArrowDown")
            else:
                keys.press("ArrowLeft" if here > space else "ArrowRight")
        assert here == space
        keys.press("Enter")

    def end():
        # The same key twice in a row, this quickly, would count once.
        keys.press("Shift")
        keys.press("e")

    def by_keys(state, action):
        table.on_turn()
        verb, *words = action.split()
        if state.round % 2 == 0:
            keys.press("/")
            keys.type(f" {action.upper()}\n")
            keys.press("Escape")
        elif verb == "end":
            end()
            if table.warns_of_end():
                end()
        elif verb == "buy":
            keys.type(2 * str(["seed", "small", "medium", "tall"].index(words[0]) + 1))
        else:
            for space in words:
                choose(space)
            keys.press("Enter")

    last = play_as_ada(party, by_keys, rounds)
    table.shows(last)
    if last.phase == "over":
        table.shows_scores(last)
