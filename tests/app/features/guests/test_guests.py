import hashlib

import pytest

from tests.support.clients import Party, refusal
from tests.support.servers import ServerThread

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("\ufeffZoe\u0308", "Zoë"),
        ("李雷 🌳", "李雷 🌳"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("\u202eAda", "Ada"),
        (FAMILY * 24, FAMILY * 24),
        ("<b>'); DROP--", "<b>'); DROP--"),
    ],
    ids=range(7),
)
def test_names_in_any_script_are_kept(server, typed, kept):
    guest = server.guest(typed)
    assert guest.get("/me") == {"id": guest.id, "name": kept, "species": None}
    assert guest.view(guest.post("/tables", {"seats": 2})["id"])["seats"][0]["name"] == kept


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "name_empty"),
        (" \u200b\u3164\u2800 ", "name_empty"),
        ("x" * 25, "name_too_long"),
        ("a" + "\u0301" * 300, "name_too_long"),
        ("A\x00da", "unstorable_text"),
        ("A\uffff", "unstorable_text"),
        (7, "invalid_request"),
    ],
    ids=range(7),
)
def test_bad_names_are_refused(server, name, code):
    assert refusal(server.guest, name) == code


def test_a_lone_surrogate_is_refused(server):
    answer = server.client().request("POST", "/guests", content=rb'{"name": "\ud800"}')
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed_json")


def test_the_cookie_is_long_lived_private_and_renewed(server):
    nobody = server.client()
    made = nobody.request("POST", "/guests", json={"name": "Ada"})
    pair, *attributes = made.headers["set-cookie"].split("; ")
    assert pair == f"photosynthesis_guest={made.json()['token']}"
    assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"}
    for path in ("/me", "/site"):
        again = nobody.request("GET", path, headers={"cookie": pair})
        assert again.headers["set-cookie"] == made.headers["set-cookie"]


def test_the_cookie_is_secure_under_https(server):
    made = server.client().request(
        "POST", "/guests", json={"name": "Ada"}, headers={"x-forwarded-proto": "https"}
    )
    assert "; Secure" in made.headers["set-cookie"]


def test_only_a_hash_of_a_token_is_stored(server):
    guest = server.guest()
    stored = server.sql(f"SELECT digest, guest_id FROM tokens WHERE guest_id = '{guest.id}'")
    assert stored == [(hashlib.sha256(guest.token.encode()).digest(), guest.id)]


def test_a_wrong_token_is_refused_and_an_outdated_cookie_is_nobody(server):
    table = Party(server).id
    assert refusal(server.client("wrong").view, table) == "bad_token"
    outdated = {"cookie": "photosynthesis_guest=wrong"}
    assert server.client().call("GET", "/site", headers=outdated)["guest"] is None
    with server.client("wrong").socket(table) as socket:
        assert socket.closing() == (4401, "bad_token")


def test_a_guest_can_be_renamed(server):
    guest = server.guest("Ada")
    guest.call("PATCH", "/me", {"name": " Ida "})
    assert guest.get("/me")["name"] == "Ida"


def test_a_link_brings_a_guest_to_another_device_once(server):
    guest = server.guest()
    secret = {"secret": guest.post("/me/links")["secret"]}
    phone = server.client(server.client().post("/links", secret)["token"])
    assert phone.token != guest.token
    assert phone.get("/me") == guest.get("/me")
    assert refusal(server.client().post, "/links", secret) == "unknown_link"


def test_a_link_expires(server):
    link = server.guest().post("/me/links")
    assert link["expires"] == server.clock() + 600_000
    server.advance(minutes=10)
    assert refusal(server.client().post, "/links", {"secret": link["secret"]}) == "unknown_link"


@pytest.mark.slow
def test_a_passphrase_is_needed_to_open_a_table_but_not_to_join_one(new_database):
    url = new_database()
    with ServerThread(url, passphrase="Grüne Eiche") as server:
        host, friend = server.guest(), server.guest()
        assert host.get("/site")["passphrase_required"] is True
        assert refusal(host.post, "/tables", {"seats": 2}) == "passphrase_required"
        assert refusal(server.client().post, "/records", {}) == "passphrase_required"
        assert refusal(host.post, "/me/passphrase", {"passphrase": "oak"}) == "wrong_passphrase"
        host.post("/me/passphrase", {"passphrase": " grüne  EICHE "})
        made = host.post("/tables", {"seats": 2})
        assert friend.post(f"/invites/{made['invite']}") == {"id": made["id"]}
    with ServerThread(url, passphrase="another") as server:
        assert refusal(host.at(server).post, "/tables", {"seats": 2}) == "passphrase_required"
