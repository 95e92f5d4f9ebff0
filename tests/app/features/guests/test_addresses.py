"""What is bound to one address of the site, when that address changes."""

import pytest

from tests.support.clients import Client, refusal
from tests.support.devices import link_of, store_passkey, subscribe, subscriptions
from tests.support.servers import ServerThread

EARLIER, PRESENT = "earlier-words.trycloudflare.com", "present-words.trycloudflare.com"


class Browser(Client):
    """One more device of a guest, which reaches the server under this host name."""

    def __init__(self, server, guest, site):
        super().__init__(server.url)
        self.site, self.id = site, guest.id
        self.token = self.post("/links", link_of(guest))["token"]

    @property
    def headers(self):
        return super().headers | {"host": self.site, "origin": f"https://{self.site}"}


def usable(browser, kind):
    return {each["site"]: each["usable"] for each in browser.get(f"/me/{kind}")[kind]}


def test_only_a_device_at_the_present_address_is_usable(server):
    ada = server.guest()
    server.sql(f"UPDATE tokens SET site = NULL WHERE guest_id = '{ada.id}'")
    here = Browser(server, ada, PRESENT)
    Browser(server, here, EARLIER)
    Browser(server, here, PRESENT.upper() + ":443")
    # Making the first link has used the device whose address was not known.
    server.advance()
    devices = here.get("/me/devices")["devices"]
    assert sorted((each["site"], each["usable"]) for each in devices) == [
        ("127.0.0.1", False),
        (EARLIER, False),
        (PRESENT, True),
        (PRESENT, True),
    ]
    server.sql(f"UPDATE tokens SET site = NULL WHERE guest_id = '{ada.id}'")
    assert usable(here, "devices") == {PRESENT: True, None: False}


def test_a_passkey_is_offered_and_counts_only_at_a_present_address_that_lasts(server):
    ada, sites = server.guest(), (EARLIER, PRESENT, "forest.example")
    for site in sites:
        store_passkey(server, ada, site)
    tunnel, lasting = (Browser(server, ada, site) for site in sites[1:])
    assert usable(tunnel, "passkeys") == dict.fromkeys(sites, False)
    assert usable(lasting, "passkeys") == {EARLIER: False, PRESENT: False, "forest.example": True}
    assert [each.get("/site")["address_lasts"] for each in (tunnel, lasting)] == [False, True]
    assert refusal(tunnel.post, "/me/passkeys/options") == "passkeys_unavailable"
    assert refusal(lasting.post, "/me/passkeys/options") is None


@pytest.mark.slow
def test_a_start_drops_the_subscriptions_of_earlier_tunnels(new_database):
    url = new_database()
    with ServerThread(url) as server:
        ada = server.guest()
        for site in (EARLIER, PRESENT, "forest.example", "unknown"):
            subscribe(server, Browser(server, ada, site), site)
        server.sql("UPDATE tokens SET site = NULL WHERE site = 'unknown'")

    def kept_at(site):
        with ServerThread(url, public_url=f"https://{site}") as server:
            assert usable(ada.at(server), "devices")[site]
            return subscriptions(server, ada)

    assert kept_at(PRESENT) == ["forest.example", PRESENT]
    assert kept_at("forest.example") == ["forest.example"]
    # One whose address is not known is kept where the address lasts.
    server.sql("UPDATE push_subscriptions SET device_id = NULL")
    assert kept_at("forest.example") == ["forest.example"]
