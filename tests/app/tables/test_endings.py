"""Taking a turn back, ending a game early, and playing again."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Party, refusal
from tests.support.games import SETUP, play


def agree(party, guest):
    guest.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)


def test_an_ended_turn_comes_back_if_the_next_player_agrees(server):
    party = Party(server).play(*SETUP, "buy seed", "end")
    ada, bo = party.guests
    assert refusal(bo.command, party.id, "ask_takeback", step=6) == "too_late"
    ada.command(party.id, "ask_takeback", step=6)
    agree(party, bo)
    view = party.view()
    assert (view["game"], view["step"]) == (play([*SETUP, "buy seed"]).to_dict(), 7)
    ada.command(party.id, "undo", step=7)
    assert party.view()["game"] == play(SETUP).to_dict()


def test_it_is_too_late_once_the_next_player_acts(server):
    party = Party(server).play(*SETUP, "end")
    party.host.command(party.id, "ask_takeback", step=5)
    party.play("buy seed")
    assert party.view()["requests"] == []
    assert refusal(party.host.command, party.id, "ask_takeback", step=6) == "too_late"


def test_at_one_screen_there_is_nobody_else_to_ask(server):
    party = Party(server, 1, start=False)
    party.host.command(party.id, "add_seat", name="Bo")
    party.start()
    party.play("place a1").host.command(party.id, "ask_takeback", step=1)
    assert party.view()["game"]["board"] == {}


def test_one_of_two_can_resign_and_the_game_stays_as_it_stood(server):
    party = Party(server).play(*SETUP)
    party.host.command(party.id, "resign")
    view = party.view()
    assert (view["status"], view["result"]) == ("finished", {"reason": "resigned", "winners": [1]})
    assert (view["game"], view["legal"]) == (play(SETUP).to_dict(), [])
    assert refusal(party.host.act, party.id, "end") == "finished"
    three = Party(server, 3)
    assert refusal(three.host.command, three.id, "resign") == "two_players_only"


def test_it_takes_everyone_to_abandon_a_game(server):
    party = Party(server, 3)
    ada, bo, cy = party.guests
    bo.command(party.id, "ask_abandon")
    agree(party, ada)
    assert party.view()["status"] == "playing"
    cy.command(party.id, "ask_abandon")
    assert party.view()["result"] == {"reason": "abandoned", "winners": []}


def test_leaving_is_not_agreeing_to_abandon(server):
    party = Party(server)
    party.host.command(party.id, "ask_abandon")
    party.guests[1].command(party.id, "leave")
    assert (party.view()["status"], party.view()["requests"]) == ("playing", [])


def test_a_command_that_changed_nothing_changes_nothing_when_it_comes_again(server):
    party = Party(server)
    for command, command_id in (("pause", "1"), ("pause", "2"), ("resume", "3"), ("pause", "2")):
        party.host.command(party.id, command, command_id)
    assert party.view()["paused"] is None


def test_a_rematch_has_the_same_table_with_the_next_player_first_and_a_tally(server):
    party = Party(server, rules={"last_light": True}, pace={"kind": "slow", "days": 2})
    ada, bo = party.guests
    assert refusal(ada.command, party.id, "rematch") == "not_finished"
    table, options = party.id, party.view()["options"]
    for games, seats in enumerate(([("Bo", 0), ("Ada", 1)], [("Ada", 2), ("Bo", 0)]), 1):
        bo.command(table, "resign")
        bo.command(table, "rematch")
        table = ada.view(table)["rematch"]
        view = ada.view(table)
        assert [(seat["name"], seat["wins"]) for seat in view["seats"]] == seats
        assert (view["status"], view["options"], view["games_before"]) == (
            "playing",
            options,
            games,
        )


def test_two_clicks_on_two_processes_make_one_rematch_and_spectators_learn_of_it(pair):
    party = Party(pair[0])
    party.host.command(party.id, "resign")
    players = [party.host, party.guests[1].at(pair[1])]
    with pair[1].client().socket(party.id) as fan, ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda guest: guest.command(party.id, "rematch"), players))
        rematch = fan.until(lambda view: view["rematch"])["rematch"]
    assert [table["id"] for table in party.host.get("/me/tables")["tables"]] == [rematch, party.id]
