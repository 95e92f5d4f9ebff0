import pytest

from photosynthesis_server.features.guests import passkeys
from tests.support.authenticator import Passkey
from tests.support.clients import refusal
from tests.support.devices import another_device


@pytest.mark.slow
def test_a_passkey_signs_in_once_a_challenge_at_any_process_until_it_is_removed(pair):
    one, other = pair
    ada, passkey = one.guest(), Passkey(one)
    passkey_id = passkey.save(ada)
    signed = passkey.sign_in(one.client())
    link = passkey.post(other.client(), "/passkeys/links", signed)
    assert refusal(passkey.post, one.client(), "/passkeys/links", signed) == "passkey_expired"
    assert one.guest().post("/links", {"secret": link["secret"], "merge": True})["id"] == ada.id
    (listed,) = ada.get("/me/passkeys")["passkeys"]
    assert (listed["id"], listed["site"], listed["used"]) == (passkey_id, "localhost", one.clock())

    link = passkey.post(one.client(), "/passkeys/links", passkey.sign_in(one.client()))
    assert refusal(one.guest().call, "DELETE", f"/me/passkeys/{passkey_id}") == "unknown_passkey"
    ada.call("DELETE", f"/me/passkeys/{passkey_id}")
    assert refusal(one.client().post, "/links", {"secret": link["secret"]}) == "unknown_link"
    signed = passkey.sign_in(one.client())
    assert refusal(passkey.post, one.client(), "/passkeys/links", signed) == "unknown_passkey"


def test_what_is_not_a_fresh_answer_of_an_unlocked_passkey_is_refused(server, monkeypatch):
    ada, nobody, passkey = server.guest(), server.client(), Passkey(server)

    def signing_in(signed):
        return refusal(passkey.post, nobody, "/passkeys/links", signed)

    def saving(device, damage=lambda body: body):
        challenge = passkey.post(ada, "/me/passkeys/options")["options"]["challenge"]
        return refusal(passkey.post, device, "/me/passkeys", damage(passkey.made(challenge)))

    assert saving(another_device(server, ada)) == "passkey_expired"
    assert saving(ada, lambda body: body | {"credential": {"id": "AA"}}) == "wrong_passkey"
    assert [saving(ada), saving(ada)] == [None, "wrong_passkey"]

    late = passkey.sign_in(nobody)
    server.advance(minutes=10)
    assert signing_in(late) == "passkey_expired"
    copy = Passkey(server)
    copy.id = passkey.id
    assert signing_in(copy.sign_in(nobody)) == "wrong_passkey"
    assert signing_in(passkey.sign_in(nobody)) is None
    passkey.flags = 0
    assert signing_in(passkey.sign_in(nobody)) == "wrong_passkey"

    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 1)
    assert refusal(Passkey(server).save, ada) == "too_many_passkeys"


def test_passkeys_need_https_and_a_name(server):
    def site_of(origin):
        headers = {"origin": origin, "host": origin.partition("://")[2]}
        answer = server.client().request("POST", "/passkeys/options", headers=headers).json()
        return answer.get("code") or answer["options"]["rpId"]

    assert site_of("https://Forest.example:8443") == "forest.example"
    for origin in ("http://forest.example", "https://192.0.2.1", "https://[::1]"):
        assert site_of(origin) == "passkeys_unavailable"
