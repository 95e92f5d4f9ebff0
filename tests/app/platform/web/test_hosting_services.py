"""Whom the image takes for the visitor, behind a hosting service's proxies."""

import asyncio

import pytest

from photosynthesis_server.platform import limits
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.platform.web.proxies import behind_proxies
from tests.support.servers import ServerThread

VISITOR, EDGE, MADE_UP, PROXY = "192.0.2.7", "198.51.100.1", "203.0.113.9", "172.16.0.2"
HEADERS = {
    "FLY_APP_NAME": "fly-client-ip",
    "RENDER": "cf-connecting-ip",
    "RAILWAY_PROJECT_ID": "x-real-ip",
}


@pytest.fixture(autouse=True)
def in_image(monkeypatch):
    monkeypatch.setenv("PHOTOSYNTHESIS_IN_CONTAINER", "1")


@pytest.fixture(params=HEADERS)
def header(request, monkeypatch):
    monkeypatch.setenv(request.param, "true")
    return HEADERS[request.param]


def as_forwarded(header, visitor=VISITOR):
    """The visitor has filled in every header, and the service has written only its own."""
    sent = dict.fromkeys(HEADERS.values(), MADE_UP)
    return sent | {"x-forwarded-for": f"{MADE_UP}, {visitor}, {EDGE}", header: visitor}


def sender(headers, peer=PROXY, trusted="", kind="http"):
    async def app(scope, receive, send):
        pass

    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "client": (peer, 1), "headers": pairs}
    asyncio.run(behind_proxies(app, Settings(trusted_proxies=trusted))(scope, None, None))
    return scope["client"][0]


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_the_visitor_is_whom_the_service_vouches_for(header, kind):
    for trusted in ("", "172.16.0.0/12", "*"):
        assert sender(as_forwarded(header), trusted=trusted, kind=kind) == VISITOR
    assert sender(as_forwarded(header, "2001:db8::7"), kind=kind) == "2001:db8::7"


def test_the_header_counts_only_from_a_trusted_proxy(header):
    assert sender(as_forwarded(header), peer=EDGE) == EDGE
    assert sender(as_forwarded(header), trusted="10.0.0.1") == PROXY


def test_without_the_header_a_made_up_address_still_does_not_count(header):
    assert sender({}) == PROXY
    assert sender(as_forwarded(header) | {header: ""}) == EDGE


def test_outside_the_image_the_variable_means_nothing(header, monkeypatch):
    monkeypatch.delenv("PHOTOSYNTHESIS_IN_CONTAINER")
    assert sender(as_forwarded(header)) == PROXY
    assert sender(as_forwarded(header), trusted=PROXY) == EDGE


def test_heroku_adds_the_visitor_last(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    assert sender({"x-forwarded-for": f"{MADE_UP}, {VISITOR}"}, trusted="*") == VISITOR


def test_one_strangers_wrong_guesses_block_nobody_else(tmp_path, monkeypatch):
    monkeypatch.setenv("FLY_APP_NAME", "forest")
    settings = {"trusted_proxies": "127.0.0.1", "no_rate_limit": False}
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", **settings) as server:
        nobody = server.client()

        def guess(visitor):
            headers = as_forwarded("fly-client-ip", visitor)
            return nobody.request("GET", "/invites/KP7M-X3RD", headers).json()["code"]

        for _ in range(limits.WRONG_GUESSES.burst):
            guess("192.0.2.66")
        assert (guess("192.0.2.66"), guess(VISITOR)) == ("rate_limited", "unknown_invite")
