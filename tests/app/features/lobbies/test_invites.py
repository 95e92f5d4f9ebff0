import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.platform.secret_codes import INVITE_ALPHABET
from tests.support.clients import Party, refusal


@pytest.fixture
def lobby(server):
    return Party(server, 1, start=False)


def test_a_new_table_has_its_host_in_seat_0_and_no_secret_in_its_view(lobby):
    view = lobby.view()
    assert (view["status"], view["host"], view["game"]) == ("lobby", lobby.host.id, None)
    assert [(seat["name"], seat["guest"]) for seat in view["seats"]] == [("Ada", lobby.host.id)]
    assert lobby.host.get(f"/tables/{lobby.id}/invite") == {"invite": lobby.invite}
    for secret in (lobby.invite, lobby.invite.replace("-", ""), lobby.host.token):
        assert secret not in json.dumps(view)


def test_an_invite_has_no_look_alikes(lobby):
    assert re.fullmatch(f"[{INVITE_ALPHABET}]{{4}}-[{INVITE_ALPHABET}]{{4}}", lobby.invite)
    assert not set(INVITE_ALPHABET) & set("0OQ1IL2Z5S6G8BUV")


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: " ".join(code.replace("-", "")),
        lambda code: f" {code}. ".replace("-", "–"),
    ],
    ids=["lower case", "spaced out", "pasted from a sentence"],
)
def test_an_invite_works_however_it_is_typed(server, lobby, retype):
    assert server.guest().post(f"/invites/{retype(lobby.invite)}") == {"id": lobby.id}


def test_looking_at_an_invite_takes_no_seat_and_joining_twice_takes_one(server, lobby):
    friend = server.guest("Bo")
    assert friend.http.get(f"{server.url}/join/{lobby.invite}", headers=friend.headers).is_success
    preview = friend.get(f"/invites/{lobby.invite}")
    assert (preview["id"], len(preview["seats"]), preview["seated"]) == (lobby.id, 1, False)
    for _ in range(2):
        friend.post(f"/invites/{lobby.invite}")
    assert [seat["name"] for seat in lobby.view()["seats"]] == ["Ada", "Bo"]
    assert friend.get(f"/invites/{lobby.invite}")["seated"]


def test_a_full_started_or_unknown_table_says_so(server):
    party, late = Party(server, start=False), server.guest()
    assert refusal(late.post, f"/invites/{party.invite}") == "table_full"
    party.start()
    assert refusal(late.post, f"/invites/{party.invite}") == "already_started"
    assert party.guests[1].post(f"/invites/{party.invite}") == {"id": party.id}
    for unknown in ("AAAA-AAAA", "hello", "%00", party.id):
        assert refusal(late.post, f"/invites/{unknown}") == "unknown_invite"
    for unknown in ("a" * 20, "%00", party.invite):
        assert refusal(late.view, unknown) == "unknown_table"
    with late.socket("a" * 20) as socket:
        assert socket.closing() == (4404, "unknown_table")


def test_the_watch_link_gives_no_seat(server, lobby):
    assert refusal(server.guest().post, f"/tables/{lobby.id}/join") == "invite_needed"


def test_of_many_who_reach_for_the_last_seat_one_gets_it(pair):
    lobby = Party(pair[0], 1, start=False)
    rivals = [pair[number % 2].guest() for number in range(6)]
    with ThreadPoolExecutor(6) as threads:
        codes = list(threads.map(lambda g: refusal(g.post, f"/invites/{lobby.invite}"), rivals))
    assert (codes.count(None), codes.count("table_full")) == (1, 5)
    assert lobby.view()["seats"][1]["guest"] == rivals[codes.index(None)].id


def test_adding_and_removing_a_bot_keeps_the_invite(lobby):
    lobby.host.post(f"/tables/{lobby.id}/bots", {"level": " Expert"})
    bot = lobby.view()["seats"][1]
    assert bot["bot"] == "expert"
    lobby.host.command(lobby.id, "remove", seat_id=bot["id"])
    assert lobby.host.get(f"/tables/{lobby.id}/invite")["invite"] == lobby.invite


def test_the_invite_still_works_once_everyone_has_left(lobby):
    lobby.host.post(f"/tables/{lobby.id}/leave")
    assert lobby.view()["seats"] == []
    lobby.host.post(f"/invites/{lobby.invite}")
    assert lobby.view()["host"] == lobby.host.id
