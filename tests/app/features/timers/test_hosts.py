from tests.support.clients import Party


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


def test_a_slow_lobby_does_not_wait_for_its_host_for_ever(server):
    party = Party(server, start=False, pace={"kind": "slow"})
    with party.guests[1].socket(party.id) as socket:
        socket.receive()
        server.advance(minutes=2)
        socket.until(lambda view: view["host"] == party.guests[1].id)
