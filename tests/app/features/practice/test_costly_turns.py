from tests.support.clients import Party, refusal
from tests.support.games import SETUP, play
from tests.support.practice import store_review, turning_point
from tests.support.waiting import wait_for


def costly(guest):
    games = guest.get("/me/costly-turns")["games"]
    return [
        (game["table"], turn["ply"])
        for game in games
        for turn in game["turns"]
        if turn["ply"] not in game["found"]
    ]


def test_a_players_own_costly_turns_come_back_until_they_are_found(server):
    party = Party(server).play(*SETUP, "end", "end", "end", "end")
    ada, bo = party.guests
    bo.command(party.id, "resign")
    assert costly(ada) == []
    points = turning_point(0, 1, 4), turning_point(1, 1, 5), turning_point(0, 2, 7)
    store_review(server, party.id, *points)
    assert (costly(ada), costly(bo)) == ([(party.id, 4), (party.id, 7)], [(party.id, 5)])
    [game] = ada.get("/me/costly-turns")["games"]
    assert (game["start"], game["actions"][:4]) == (
        play([]).to_dict() | {"handicaps": []},
        [*SETUP],
    )

    path = f"/me/costly-turns/{party.id}"
    assert refusal(ada.call, "PUT", f"{path}/5") == "unknown_costly_turn"
    for _ in range(2):
        ada.call("PUT", f"{path}/4")
    assert (costly(ada), costly(bo)) == ([(party.id, 7)], [(party.id, 5)])
    ada.call("PUT", f"{path}/7")
    assert ada.get("/me/costly-turns")["games"] == []


def test_a_turn_that_the_clock_played_is_not_theirs(own_server):
    party = Party(own_server, pace={"kind": "slow"}).play(*SETUP)
    own_server.advance(days=3)
    wait_for(lambda: len(party.view()["log"]) > len(SETUP))
    party.guests[1].command(party.id, "resign")
    assert party.view()["log"][len(SETUP)]["timeout"]
    store_review(own_server, party.id, turning_point(0, 1, 4))
    assert costly(party.host) == []
