"""People who are removed, leave, go quiet, and come back."""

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


def test_someone_offline_is_quiet_except_in_a_slow_game(server):
    for pace, code in (("untimed", None), ("slow", "still_has_time")):
        party = Party(server, pace={"kind": pace})
        seat = party.seat_id(party.guests[1])
        assert refusal(party.host.command, party.id, "replace", seat_id=seat) == code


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
        refusal(again.command, party.id, "answer", request=request["id"], agree=True)
        == "not_seated"
    )
    assert (
        refusal(cy.command, party.id, "answer", request=request["id"], agree=True) == "not_a_voter"
    )

    party.host.command(party.id, "answer", request=request["id"], agree=True)
    assert refusal(lost.act, party.id, "place a2") == "not_seated"
    again.act(party.id, "place a2")
    assert [table["id"] for table in again.get("/me/tables")["tables"]] == [party.id]


def test_the_hosts_seat_takes_all_the_other_players(server):
    party, again = Party(server, 3), server.guest()
    _, bo, cy = party.guests
    request = ask_seat(again, party, seat_id=party.seat_id(party.host))
    assert request["voters"] == [bo.id, cy.id]
    for voter, host in ((bo, party.host), (cy, again)):
        voter.command(party.id, "answer", request=request["id"], agree=True)
        assert party.view()["host"] == host.id


def test_a_seat_is_never_given_without_a_voter_or_against_one(server):
    party, stranger = Party(server), server.guest()
    request = ask_seat(stranger, party, name="Bo")
    party.host.command(party.id, "answer", request=request["id"], agree=False)
    ask_seat(stranger, party, name="Ada")
    party.guests[1].post(f"/tables/{party.id}/leave")
    view = party.view()
    assert view["requests"] == []
    assert stranger.id not in [seat["guest"] for seat in view["seats"]]
    assert refusal(stranger.command, party.id, "ask_seat", name="Ada") == "nobody_to_ask"
