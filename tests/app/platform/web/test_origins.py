import pytest

from tests.support.clients import Party, refusal
from tests.support.servers import ServerProcess


def as_browser(guest, **headers):
    return {"cookie": f"photosynthesis_guest={guest.token}", **headers}


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_use_the_cookie(server, origin):
    party, browser = Party(server, start=False), server.client()
    headers = as_browser(party.host, origin=origin)
    for method, path in (
        ("POST", f"/tables/{party.id}/start"),
        ("GET", f"/tables/{party.id}/invite"),
    ):
        assert refusal(browser.call, method, path, headers=headers) == "wrong_origin"
    with browser.socket(party.id, headers) as socket:
        assert (socket.closing(), socket.seen) == ((4403, "wrong_origin"), [])
    assert party.view()["status"] == "lobby"


def test_another_site_cannot_replace_the_cookie(server):
    for headers in ({"origin": "https://other.example"}, {"sec-fetch-site": "cross-site"}):
        assert (
            refusal(server.client().call, "POST", "/guests", {"name": "X"}, headers=headers)
            == "wrong_origin"
        )


def test_our_own_page_can_use_the_cookie_and_a_token_needs_no_origin(server):
    party, browser = Party(server, start=False), server.client()
    with browser.socket(party.id, as_browser(party.host, origin=server.url)) as socket:
        assert socket.command("start")["type"] == "ack"
    assert party.host.call("POST", "/me/links", headers={"origin": "https://other.example"})


@pytest.mark.slow
def test_no_token_invite_or_table_address_reaches_the_log(new_database):
    with ServerProcess(new_database(), "--log-level", "debug") as server:
        party = Party(server).play("place a1")
        secret = party.host.post("/me/links")["secret"]
        server.client().post("/links", {"secret": secret})
        for path in (
            f"/join/{party.invite}",
            f"/t/{party.id}",
            f"/api/v1/invites/{party.invite}/x",
        ):
            party.host.http.get(server.url + path, headers=as_browser(party.host))
        with party.host.socket(party.id) as socket:
            socket.ask("{")
    assert '"route":"/invites/{invite}","status":200' in server.output
    for hidden in (party.host.token, party.invite, party.invite.replace("-", ""), party.id, secret):
        assert hidden not in server.output
