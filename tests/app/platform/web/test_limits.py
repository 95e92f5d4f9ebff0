import contextlib
from socket import create_connection
from types import SimpleNamespace

import pytest

from photosynthesis_server.features.guests.rates import NEW_GUESTS, WRONG_KEYS
from photosynthesis_server.platform import limits
from photosynthesis_server.platform.limits import Limiter
from photosynthesis_server.platform.web import middleware
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE


@pytest.fixture(scope="module")
def limited_server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('limits') / 'games.db'}"
    with ServerThread(url) as running:
        yield running


@pytest.fixture
def server(limited_server):
    """With every allowance full again."""
    limited_server.advance(days=1)
    return limited_server


def use_up(server, rate, sender, leaving=1):
    for _ in range(rate.burst - leaving):
        server.parts[Limiter].spend(rate, sender)


@pytest.mark.slow
def test_twenty_friends_behind_one_address_meet_no_limit(server):
    """Even with the clock standing still, two tabs each, and two typos each in the invite."""
    parties = [Party(server, 4, start=False) for _ in range(5)]
    with contextlib.ExitStack() as tabs:
        for party in parties:
            party.start()
            for guest in party.guests * 2:
                assert refusal(guest.get, "/invites/AAAA-AAAA") == "unknown_invite"
                socket = tabs.enter_context(guest.socket(party.id))
                assert socket.command("chat", text="hello")["type"] == "ack"
            party.play(*SETUP)


def test_new_guests_and_tables_are_limited(server):
    guest = server.guest()
    use_up(server, NEW_GUESTS, "127.0.0.1", leaving=1)
    answer = server.client().request("POST", "/guests", json={"name": "Bo"})
    assert (answer.status_code, answer.headers["retry-after"]) == (429, "30")
    use_up(server, limits.NEW_TABLES, "127.0.0.1")
    assert [refusal(guest.post, "/tables", {"seats": 2}) for _ in "12"] == [None, "rate_limited"]


def test_wrong_invites_are_limited_and_right_ones_do_not_count(server):
    party = Party(server)
    use_up(server, limits.WRONG_GUESSES, "127.0.0.1")
    tries = [party.invite, party.invite, "AAAA-AAAA", "AAAA-AAAC", party.invite]
    codes = [refusal(party.host.get, f"/invites/{invite}") for invite in tries]
    assert codes == [None, None, "unknown_invite", "rate_limited", "rate_limited"]


def test_wrong_keys_are_limited_by_address_and_apart_from_other_guesses(server):
    key, wrong = server.guest().post("/me/recovery"), {"key": "AAAA"}
    use_up(server, limits.WRONG_GUESSES, "127.0.0.1", leaving=0)
    use_up(server, WRONG_KEYS, "127.0.0.9", leaving=0)
    use_up(server, WRONG_KEYS, "127.0.0.1", leaving=2)
    tries = [("", key), ("", wrong), ("/preview", key), ("/preview", wrong), ("", wrong)]
    codes = [refusal(server.client().post, f"/recoveries{path}", body) for path, body in tries]
    assert codes == [None, "unknown_key", None, "unknown_key", "rate_limited"]


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(server, tmp_path):
    def guess_as_another(server):
        use_up(server, limits.WRONG_GUESSES, "127.0.0.1", leaving=0)
        headers = {"x-forwarded-for": "127.0.0.9"}
        return refusal(server.client().call, "GET", "/invites/AAAA-AAAA", headers=headers)

    assert guess_as_another(server) == "rate_limited"
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url, trusted_proxies="127.0.0.1") as proxied:
        assert guess_as_another(proxied) == "unknown_invite"


def test_commands_are_limited_for_each_guest_and_the_socket_lives_on(server):
    party = Party(server)
    server.advance(days=1)
    use_up(server, limits.COMMANDS, party.host.id, leaving=0)
    with party.host.socket(party.id) as socket:
        assert socket.command("act", step=0, actions=["place a1"])["code"] == "rate_limited"
        server.advance(seconds=1)
        assert socket.command("act", step=0, actions=["place a1"])["type"] == "ack"


def test_a_flood_of_nonsense_closes_the_socket(server):
    with server.client().socket(Party(server).id) as socket:
        socket.receive()
        server.advance(days=1)
        use_up(server, limits.REQUESTS, "127.0.0.1")
        assert [socket.ask("?")["code"] for _ in "12"] == ["malformed_json"] * 2
        assert socket.closing() == (4429, "rate_limited")


def test_sockets_are_limited_but_spectators_never_keep_a_player_out(server, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_TABLE", 1)
    monkeypatch.setattr(limits, "SOCKETS_AN_ADDRESS", 2)
    party, nobody = Party(server), server.client()
    with nobody.socket(party.id) as first:
        first.receive()
        with nobody.socket(party.id) as second:
            assert second.closing() == (4429, "too_many_sockets")
        with party.host.socket(party.id) as player:
            assert player.receive()["type"] == "snapshot"
            with party.guests[1].socket(party.id) as third:
                assert third.closing() == (4429, "too_many_sockets")


@pytest.mark.parametrize("streamed", [False, True])
def test_a_large_body_is_refused(server, streamed):
    body = b" " * (limits.MAX_BODY_BYTES + 1)
    answer = server.client().request("POST", "/guests", content=iter([body]) if streamed else body)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_a_large_head_is_refused(server):
    padding = {"x-padding": "x" * limits.MAX_HEAD_BYTES}
    assert refusal(server.client().call, "GET", "/site", headers=padding) == "too_large"


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\n"])
def test_a_head_that_never_arrives_is_not_waited_for(server, monkeypatch, sent):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    connection = create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    # The server may hang up before this side gets to send.
    with connection, contextlib.suppress(ConnectionError):
        connection.sendall(sent)
        assert connection.recv(12) == b""


def test_a_body_that_never_arrives_is_not_waited_for(server, monkeypatch):
    # Only the body's time is cut, so that the head may take as long as a busy machine needs.
    impatient = SimpleNamespace(**vars(limits) | {"REQUEST_SECONDS": 0.05})
    monkeypatch.setattr(middleware, "limits", impatient)
    with create_connection(("127.0.0.1", server.port), timeout=PATIENCE) as connection:
        connection.sendall(b"POST /api/v1/guests HTTP/1.1\r\ncontent-length: 9\r\n\r\n{")
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_a_large_frame_closes_the_socket(server):
    with server.client().socket(Party(server).id) as socket:
        socket.receive()
        socket.connection.send(" " * (limits.MAX_FRAME_BYTES + 1))
        assert socket.closing()[0] == 1009
