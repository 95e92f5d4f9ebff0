"""People who are removed, leave, go quiet, and come back."""

import pytest

from tests.support.clients import Party, refusal
from tests.support.games import SETUP


def ask_seat(guest, party, **which):
    guest.command(party.id, "ask_seat", **which)
    return party.view()["requests"][-1]


def test_removal_renews_the_invite_and_closes_their_sockets_on_every_process(pair):
    party = Party(pair[0], start=False, visibility="public")
    bo = party.guests[1].at(pair[1])
    with bo.socket(party.id) as socket:
        socket.receive()
        party.host.command(party.id, "remove", guest=bo.id)
        assert socket.closing() == (4403, "removed")
    assert refusal(bo.post, f"/invites/{party.invite}") == "unknown_invite"
    assert refusal(bo.post, f"/tables/{party.id}/join") == "removed"
    assert refusal(bo.view, party.id) == "removed"

    renewed = party.host.get(f"/tables/{party.id}/invite")["invite"]
    bo.post(f"/invites/{renewed}")
    assert bo.view(party.id)["seats"][1]["guest"] == bo.id


def test_someone_removed_from_a_game_leaves_their_seat_to_a_bot_for_good(server):
    party = Party(server)
    bo, seat = party.guests[1], party.seat_id(party.guests[1])
    party.host.command(party.id, "remove", seat_id=seat)
    left = party.view()["seats"][1]
    assert (left["guest"], left["bot"], left["replaced"]) == (None, "strong", True)
    assert refusal(bo.command, party.id, "reclaim", seat_id=seat) == "not_seated"
    assert refusal(bo.command, party.id, "ask_seat", seat_id=seat) == "removed"


def test_turning_spectators_off_closes_their_sockets(server):
    party = Party(server)
    with server.client().socket(party.id) as fan, party.guests[1].socket(party.id) as player:
        fan.receive()
        party.host.command(party.id, "configure", options={"spectators": False})
        assert fan.closing() == (4403, "spectators_off")
        player.until(lambda view: not view["options"]["spectators"])


def test_the_host_hands_the_role_to_a_player(server):
    party = Party(server)
    assert (
        refusal(party.host.command, party.id, "make_host", guest=server.guest().id)
        == "not_a_player"
    )
    party.host.command(party.id, "make_host", guest=party.guests[1].id)
    assert party.view()["host"] == party.guests[1].id


def test_the_role_passes_on_two_minutes_after_the_host_vanishes(pair):
    one, other = pair
    party = Party(one)
    ada, bo = party.host, party.guests[1].at(other)
    with bo.socket(party.id) as socket:
        with ada.socket(party.id):
            socket.until_present(ada, bo)
            other.advance(minutes=5)
            assert party.view()["host"] == ada.id
        socket.until_present(bo)
        other.advance(seconds=119)
        assert party.view()["host"] == ada.id
        other.advance(seconds=1)
        socket.until(lambda view: view["host"] == bo.id)


def test_a_bot_plays_for_who_leaves_until_they_take_the_seat_back(server):
    party = Party(server).play(*SETUP)
    ada, bo = party.guests
    with bo.socket(party.id) as socket:
        ada.post(f"/tables/{party.id}/leave")
        view = socket.until(lambda view: view["game"]["turn"] == 1)
    assert (view["seats"][0]["bot"], view["host"]) == ("strong", bo.id)
    ada.command(party.id, "reclaim", seat_id=party.seat_id(ada))
    party.play("end", "end", "end")
    bo.command(party.id, "resign")
    result = {"reason": "resigned", "winners": [0], "replaced": [0]}
    assert party.view()["result"] == ada.get(f"/tables/{party.id}/record")["result"] == result


def test_the_others_put_a_bot_in_only_for_someone_quiet(server):
    party = Party(server)
    ada, bo = party.guests
    replace = (bo.command, party.id, "replace")
    with ada.socket(party.id) as socket:
        socket.receive()
        server.advance(seconds=119)
        assert refusal(*replace, seat_id=party.seat_id(ada)) == "still_here"
        server.advance(seconds=1)
        assert refusal(*replace, seat_id=party.seat_id(ada)) is None
        socket.until(lambda view: view["game"]["turn"] == 1)


def test_a_moment_offline_or_a_pause_is_not_going_quiet(server):
    party = Party(server)
    ada, bo = party.guests
    assert refusal(ada.command, party.id, "replace", seat_id=2) == "not_their_turn"
    bo.command(party.id, "pause")
    server.advance(minutes=5)
    assert refusal(bo.command, party.id, "replace", seat_id=1) == "paused"
    bo.command(party.id, "resume")
    assert refusal(bo.command, party.id, "replace", seat_id=1) == "still_here"
    server.advance(seconds=30)
    bo.command(party.id, "replace", seat_id=1)
    assert party.view()["host"] == ada.id


def test_in_a_slow_game_only_running_out_of_time_is_going_quiet(server):
    party = Party(server, pace={"kind": "slow"})
    ada, bo = party.guests
    assert refusal(bo.command, party.id, "replace", seat_id=1) == "still_has_time"
    with bo.socket(party.id) as socket:
        server.advance(days=1)
        socket.until(lambda view: view["step"])
    bo.command(party.id, "replace", seat_id=1)
    ada.command(party.id, "reclaim", seat_id=1)
    assert refusal(bo.command, party.id, "replace", seat_id=1) == "still_has_time"


def test_a_slow_lobby_does_not_wait_for_its_host_for_ever(server):
    party = Party(server, start=False, pace={"kind": "slow"})
    with party.guests[1].socket(party.id) as socket:
        socket.receive()
        server.advance(minutes=2)
        socket.until(lambda view: view["host"] == party.guests[1].id)


def test_leaving_or_removal_after_the_end_rewrites_nothing_but_the_rematch(server):
    party = Party(server)
    ada, bo = party.guests
    ada.command(party.id, "resign")
    bo.post(f"/tables/{party.id}/leave")
    ada.command(party.id, "remove", guest=bo.id)
    assert [(seat["name"], seat["bot"]) for seat in party.view()["seats"]] == [
        ("Ada", None),
        ("Bo", None),
    ]
    ada.command(party.id, "rematch")
    assert [seat["bot"] for seat in ada.view(party.view()["rematch"])["seats"]] == ["strong", None]


@pytest.mark.parametrize("owner_is_here", [True, False])
def test_a_shared_screen_gives_up_one_seat_and_a_lost_cookie_all(server, owner_is_here):
    party, phone = Party(server, start=False, seats=3), server.guest()
    ada, bo = party.guests
    ada.command(party.id, "add_seat", name="Kid")
    with (ada if owner_is_here else bo).socket(party.id) as socket:
        socket.receive()
        request = ask_seat(phone, party, name="Kid")
    bo.command(party.id, "answer", request_id=request["id"], agree=True)
    view, first = party.view(), ada if owner_is_here else phone
    assert [seat["guest"] for seat in view["seats"]] == [first.id, bo.id, phone.id]
    assert view["host"] == first.id


def test_a_seats_owner_can_settle_a_request_for_it_alone(server):
    party, phone = Party(server, 3), server.guest()
    for agree, owner in ((False, party.host), (True, phone)):
        request = ask_seat(phone, party, name="Ada")
        party.host.command(party.id, "answer", request_id=request["id"], agree=agree)
        assert (party.view()["seats"][0]["guest"], party.view()["requests"]) == (owner.id, [])


def test_a_late_arrival_takes_a_bots_seat_and_hints_can_then_be_turned_off(server):
    party, late = Party(server, 1, start=False), server.guest("Cy")
    party.host.command(party.id, "add_bot", level="casual")
    party.start()
    party.host.command(
        party.id, "answer", request_id=ask_seat(late, party, seat_id=2)["id"], agree=True
    )
    party.host.command(party.id, "configure", options={"hints": False})
    view = party.view()
    assert (view["seats"][1]["name"], view["seats"][1]["bot"], view["options"]["hints"]) == (
        "Cy",
        None,
        False,
    )


def test_a_game_that_everyone_has_left_waits(server):
    party = Party(server, 3)
    for guest in reversed(party.guests):
        guest.post(f"/tables/{party.id}/leave")
    assert (party.view()["paused"], party.view()["step"]) == ("deserted", 0)
    assert server.sql(f"SELECT due_at FROM tables WHERE id = '{party.id}'") == [(None,)]
    party.host.command(party.id, "reclaim", seat_id=party.seat_id(party.host))
    assert party.view()["paused"] is None


def test_a_lost_seat_comes_back_when_the_host_agrees_in_the_open(server):
    party, again = Party(server, 3).play("place a1"), server.guest("Bo again")
    _, lost, cy = party.guests
    request = ask_seat(again, party, name=" BO ")
    assert (request["name"], request["voters"]) == ("Bo again", [party.host.id])
    assert refusal(again.act, party.id, "place a2") == "not_seated"
    assert (
        refusal(again.command, party.id, "answer", request_id=request["id"], agree=True)
        == "not_seated"
    )
    assert (
        refusal(cy.command, party.id, "answer", request_id=request["id"], agree=True)
        == "not_a_voter"
    )

    party.host.command(party.id, "answer", request_id=request["id"], agree=True)
    assert refusal(lost.act, party.id, "place a2") == "not_seated"
    again.act(party.id, "place a2")
    assert [table["id"] for table in again.get("/me/tables")["tables"]] == [party.id]


def test_the_hosts_seat_takes_all_the_other_players(server):
    party, again = Party(server, 3), server.guest()
    _, bo, cy = party.guests
    request = ask_seat(again, party, seat_id=party.seat_id(party.host))
    assert request["voters"] == [bo.id, cy.id]
    for voter, host in ((bo, party.host), (cy, again)):
        voter.command(party.id, "answer", request_id=request["id"], agree=True)
        assert party.view()["host"] == host.id


def test_a_seat_is_never_given_against_a_voter_or_because_they_left(server):
    party, stranger = Party(server), server.guest()
    request = ask_seat(stranger, party, name="Bo")
    party.host.command(party.id, "answer", request_id=request["id"], agree=False)
    ask_seat(stranger, party, name="Ada")
    party.guests[1].post(f"/tables/{party.id}/leave")
    view = party.view()
    assert [request["voters"] for request in view["requests"]] == [[party.host.id]]
    assert stranger.id not in [seat["guest"] for seat in view["seats"]]
