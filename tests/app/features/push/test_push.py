"""Who is told what, and when."""

import base64
import re

import pytest
from py_vapid import Vapid02

from photosynthesis_server.features.push.games import GRACE
from photosynthesis_server.features.push.protocol import TOKEN_REUSE, Notification
from photosynthesis_server.features.push.service import KNOWN_SERVICES, Notifier, Push
from photosynthesis_server.platform.clock import DAY, HOUR, MINUTE
from photosynthesis_server.platform.parts import Declared
from photosynthesis_server.platform.storage.database import Database
from tests.support.clients import Party, refusal
from tests.support.games import conformance_game, play
from tests.support.push import PushService
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

SLOW = {"kind": "slow"}


def unsent(server, party, channel="push"):
    """In how long each message is due."""
    query = f"SELECT due_at FROM outbox WHERE table_id = '{party.id}' AND channel = '{channel}'"
    return [due - server.clock() for (due,) in server.sql(query)]


def nothing_more(server, service, party):
    wait_for(lambda: not unsent(server, party))
    return service.received.empty()


def test_your_turn_is_pushed_encrypted_and_signed_even_with_a_tab_open(server, service):
    party = Party(server, pace={"kind": "slow", "days": 14})
    bo = party.guests[1]
    service.subscribe(bo, language="de-CH")
    with bo.socket(party.id) as forgotten_tab:
        forgotten_tab.receive()
        party.play("place a1")
        pushed = service.next()
    assert pushed.content == {
        "title": "Du bist am Zug, Bo",
        "body": "Ada und Bo: Aufbau.",
        "deadline": {"text": "Du hast Zeit bis {time}.", "time": party.view()["clock"]["deadline"]},
        "url": f"/t/{party.id}",
        "tag": party.id,
        "kind": "turn",
        "table": party.id,
    }
    assert (pushed.headers["ttl"], pushed.headers["urgency"]) == (str(14 * 24 * 60 * 60), "normal")
    assert Vapid02.verify(pushed.headers["authorization"])
    assert pushed.headers["authorization"].endswith("k=" + bo.get("/site")["push_key"])


@pytest.mark.slow
def test_a_table_has_one_topic_which_does_not_give_it_away(server, service):
    party, other = Party(server, pace=SLOW), Party(server, pace=SLOW)
    service.subscribe(party.host, other.guests[1])
    other.play("place a1")
    others = service.next().headers["topic"]
    party.play("place a1", "place a2")
    topic = service.next().headers["topic"]
    party.guests[1].command(party.id, "resign")
    assert service.next().headers["topic"] == topic != others
    assert re.fullmatch(r"[\w-]{32}", topic)
    assert party.id not in topic


@pytest.mark.slow
def test_a_token_is_used_for_hours_and_renewed_long_before_it_expires(server, service):
    party = Party(server, pace=SLOW)
    service.subscribe(*party.guests)
    first = party.play("place a1") and service.next()
    assert first.claims == {
        "aud": service.url,
        "sub": "mailto:operator@example.org",
        "exp": (server.clock() + 12 * HOUR) // 1000,
    }
    server.advance(minutes=TOKEN_REUSE / MINUTE - 1)
    second = party.play("place a2") and service.next()
    server.advance(minutes=1)
    third = party.play("place a3") and service.next()
    assert first.headers["authorization"] == second.headers["authorization"]
    assert third.claims["exp"] == (server.clock() + 12 * HOUR) // 1000


@pytest.mark.slow
def test_the_operators_contact_and_sub_path_are_used(tmp_path):
    settings = {"push_contact": "https://example.org/ada", "public_url": "https://pi.local/forest"}
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url, **settings) as server, PushService() as service:
        party = Party(server, pace=SLOW)
        service.serve(server).subscribe(party.guests[1])
        pushed = party.play("place a1") and service.next()
    assert pushed.claims["sub"] == "https://example.org/ada"
    assert pushed.content["url"] == f"/forest/t/{party.id}"


def test_an_untimed_game_tells_only_those_who_are_away(server, service):
    party = Party(server)
    ada, bo = party.guests
    service.subscribe(ada, bo)
    with ada.socket(party.id) as socket:
        socket.receive()
        party.play("place a1")
        pushed = service.next()
        party.play("place a2", "place a3")
        assert (pushed.browser, service.next().browser) == ("Bo", "Bo")
        assert nothing_more(server, service, party)
    assert (pushed.headers["urgency"], "deadline" in pushed.content) == ("high", False)


@pytest.mark.slow
@pytest.mark.parametrize("comes_back", [False, True])
def test_a_socket_that_outlived_its_page_only_delays_the_message(server, service, comes_back):
    party = Party(server)
    bo = party.guests[1]
    service.subscribe(bo)
    with bo.socket(party.id) as locked_phone:
        locked_phone.receive()
        party.play("place a1")
        assert unsent(server, party) == []
    wait_for(lambda: unsent(server, party) == [GRACE])
    if not comes_back:
        server.advance(minutes=1)
        assert service.next().content["title"] == "Your turn, Bo"
        assert nothing_more(server, service, party)
    with bo.socket(party.id) as socket:
        socket.receive()
        server.advance(minutes=1)
        assert nothing_more(server, service, party)
    # He has seen this turn, so leaving again tells him nothing.
    with party.host.socket(party.id) as socket:
        socket.until_present(party.host)
    assert unsent(server, party) == []


@pytest.mark.slow
def test_someone_connected_to_another_process_is_not_away(pair):
    one, other = pair
    party = Party(one)
    ada, bo = party.guests
    with PushService() as service, bo.at(other).socket(party.id) as socket:
        service.serve(one).serve(other).subscribe(ada, bo)
        socket.until_present(bo)
        party.play("place a1")
        assert nothing_more(one, service, party)
        party.play("place a2")
        assert service.next().browser == "Ada"
        assert nothing_more(one, service, party)
        one.sql("DELETE FROM push_subscriptions")


@pytest.mark.slow
def test_a_slow_turn_has_one_reminder_also_for_a_browser_that_subscribed_since(server, service):
    party = Party(server, pace=SLOW).play("place a1")
    assert unsent(server, party, "reminder") == [18 * HOUR]
    service.subscribe(party.guests[1])
    server.advance(minutes=18 * 60)
    pushed = service.next()
    assert pushed.content["title"] == "Time is running out, Bo"
    assert pushed.content["deadline"]["time"] == server.clock() + 6 * HOUR
    assert (pushed.headers["ttl"], pushed.headers["urgency"]) == (str(6 * 60 * 60), "high")
    for command in ("pause", "resume"):
        party.guests[1].command(party.id, command)
    wait_for(lambda: not unsent(server, party, "reminder"))
    assert nothing_more(server, service, party)


@pytest.mark.slow
def test_a_reminder_follows_its_deadline(server, service):
    party = Party(server, pace=SLOW)
    service.subscribe(party.host)
    party.host.command(party.id, "pause")
    server.advance(days=2)
    wait_for(lambda: not unsent(server, party, "reminder"))
    party.host.command(party.id, "resume")
    assert unsent(server, party, "reminder") == [18 * HOUR]
    # It falls due during an outage, whose time is given back.
    server.sleep(minutes=19 * 60)
    server.advance()
    wait_for(lambda: [due > 17 * HOUR for due in unsent(server, party, "reminder")] == [True])
    assert nothing_more(server, service, party)


@pytest.mark.slow
def test_the_result_is_pushed_to_all_but_whoever_ended_the_game(server, service):
    actions = conformance_game(2)
    party, end = Party(server, pace=SLOW).play(*actions[:-1]), play(actions)
    service.subscribe(*party.guests)
    party.play(actions[-1])
    pushed, (winner,) = service.next(), end.winners
    best, rest = (f"{party.guests[n].name} {end.players[n].score}" for n in (winner, 1 - winner))
    assert pushed.browser == party.guests[1 - play(actions[:-1]).turn].name
    assert pushed.content["title"] == f"{party.guests[winner].name} won"
    assert pushed.content["body"] == f"Final score: {best}, {rest}."
    assert nothing_more(server, service, party)


@pytest.mark.slow
def test_the_first_turn_of_a_rematch_is_pushed_and_has_its_reminder(server, service):
    party = Party(server, pace=SLOW)
    party.host.command(party.id, "resign")
    service.subscribe(*party.guests)
    party.guests.reverse()
    party.id = party.rematch()
    pushed = service.next()
    assert (pushed.browser, pushed.content["tag"]) == ("Bo", party.id)
    assert unsent(server, party, "reminder") == [18 * HOUR]


@pytest.mark.slow
def test_the_longest_names_fit_into_a_message(server, service):
    party = Party(server, 4, start=False, pace=SLOW)
    for seat, guest in enumerate(party.guests, 1):
        guest.command(party.id, "set_seat", seat_id=seat, name=("🌳" + "\U000e0100" * 9) * 24)
    party.start()
    service.subscribe(party.guests[1])
    party.play("place a1")
    assert service.next().content["body"].endswith("…")


@pytest.mark.slow
def test_another_kind_of_notification_needs_only_its_writer(server, service):
    async def write(message, language):
        return Notification(message.payload["word"], language, "/rules", "news")

    async def tell(*guests):
        ids, expiry = [guest.id for guest in guests], server.clock() + DAY
        async with server.parts[Database].transaction() as connection:
            await server.parts[Push].enqueue("news", ids, expires_at=expiry, word="Hi")(connection)

    ada, bo = server.guest("Ada"), server.guest("Bo")
    service.subscribe(ada, bo, language="de")
    server.parts[Declared].add([Notifier("news", write)])
    server.call(tell(ada, bo, server.guest("Cy")))
    content = {
        "title": "Hi",
        "body": "de",
        "url": "/rules",
        "tag": "news",
        "kind": "news",
        "table": None,
    }
    both = service.next(), service.next()
    assert {each.browser: each.content for each in both} == {"Ada": content, "Bo": content}


@pytest.mark.slow
def test_an_expired_or_withdrawn_subscription_is_dropped(server, service):
    party = Party(server, pace=SLOW)
    bo = party.guests[1]
    stored = f"SELECT endpoint FROM push_subscriptions WHERE guest_id = '{bo.id}'"
    for name in ("old", "withdrawn"):
        bo.call("PUT", "/me/push", service.subscription(name))
    bo.call("DELETE", "/me/push", {"endpoint": f"{service.url}/withdrawn"})
    assert server.sql(stored) == [(f"{service.url}/old",)]
    service.status = 410
    party.play("place a1")
    wait_for(lambda: not server.sql(stored))


def test_a_subscription_needs_a_known_service_and_real_keys(server, service):
    guest, subscription = server.guest(), service.subscription("x")
    broken = {**subscription, "keys": {"p256dh": "AAAA", "auth": "AAAA"}}
    assert refusal(guest.call, "PUT", "/me/push", broken) == "invalid_request"
    server.parts[Push].services = KNOWN_SERVICES
    assert refusal(guest.call, "PUT", "/me/push", subscription) == "unknown_push_service"


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/web.push.apple.com/a", False),
        ("https://web.push.apple.com:8443/a", False),
    ],
)
def test_which_addresses_match_the_known_services(endpoint, known):
    assert bool(KNOWN_SERVICES.fullmatch(endpoint)) == known


@pytest.mark.slow
def test_the_key_is_made_on_first_start_and_kept(new_database):
    with ServerThread(new_database()) as server:
        key = server.client().get("/site")["push_key"]
        server.stop()
        assert server.start().client().get("/site")["push_key"] == key
    assert len(base64.urlsafe_b64decode(key + "=")) == 65
