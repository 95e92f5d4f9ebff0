"""The greedy visitor: the costliest requests and messages that the limits let one address send."""

import asyncio
import base64
import itertools
import json
import os
import uuid
from collections.abc import Callable
from typing import Any, NamedTuple

import aiohttp
import uvloop

from photosynthesis_server.features.chat.service import PAGE
from photosynthesis_server.platform.limits import REQUESTS, SOCKETS_AN_ADDRESS
from photosynthesis_server.platform.text import MAX_CHAT
from photosynthesis_server.rooms.registry import MAX_IDLE_ROOMS

from .driving import make
from .ours import Client
from .scripts import GAMES, script

API = "/api/v1"
OWN_TABLES = 10
_LONGEST_CHAT = "👨‍👩‍👧‍👦" * MAX_CHAT
_OTHER_ROUTES = (
    f"GET {API}/openapi.json",
    "GET /",
    "GET /static/{build}/packed/main.js",
    "GET /sw.js",
)
_NEW_SOCKETS = "new sockets"
_MESSAGES: dict[str, Callable[[int], dict[str, Any]]] = {
    "socket: chat": lambda _: {"type": "chat", "text": _LONGEST_CHAT},
    "socket: point": lambda _: {"type": "point", "space": "d4"},
    "socket: a logged command": lambda n: {"type": "mute", "guest": f"guest{n}"},
    "socket: a refused move": lambda _: {"type": "act", "step": 9_999, "actions": ["end"]},
    "socket: 30 KB of nonsense": lambda _: {"type": "act", "actions": [[]] * 7_500},
}


class Supplies(NamedTuple):
    # Finished games with the longest chat, each with the token of its host.
    own: list[tuple[str, str]]
    invite: str
    # The group of the first of those hosts, with its invite.
    group: dict[str, Any]
    # More games than the server keeps in memory, so that each must be loaded from its log.
    stored: list[str]
    record: dict[str, Any]
    positions: list[str]


async def prepare(server: Client) -> Supplies:
    async def own_table(number: int) -> tuple[str, str]:
        players = await server.new_players()
        table = await server.new_table(players)
        match = await server.match(number, table, players)
        while not match.over:
            await match.move()
        match.close()
        for count in range(PAGE):
            chat = {"type": "chat", "id": str(count), "text": _LONGEST_CHAT}
            await server.call("POST", f"/tables/{table}/commands", players[0], chat)
        return table, players[0]

    own = await make(OWN_TABLES, own_table)
    table, token = own[0]
    record = await server.call("GET", f"/tables/{table}/record")
    stored = await make(
        MAX_IDLE_ROOMS + 20, lambda _: server.call("POST", "/records", None, record)
    )
    states = (state for number in range(GAMES) for state in script(number).states)
    return Supplies(
        own,
        (await server.call("GET", f"/tables/{table}/invite", token))["invite"],
        await server.call("POST", "/groups", token, {"name": "Foresters"}),
        [each["id"] for each in stored],
        record,
        [base64.urlsafe_b64encode(json.dumps(each.to_dict()).encode()).decode() for each in states],
    )


async def targets(server: Client) -> list[str]:
    """Every published route, so that a new one cannot be left out. Deleting comes last."""
    paths = (await server.call("GET", "/openapi.json"))["paths"]
    routes = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    everything = [*routes, *_OTHER_ROUTES, _NEW_SOCKETS, *_MESSAGES]
    return sorted(everything, key=lambda name: name.startswith("DELETE"))


def give_way() -> None:
    """A real sender has a machine of its own, so this one only takes a core that is idle."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def run(url: str, address: str, target: str, supplies: Supplies) -> tuple[int, int]:
    """How many were sent, and how many of those were not refused."""
    return uvloop.run(_Visitor(url, supplies).flood(address, target))


class _Visitor:
    def __init__(self, url: str, supplies: Supplies) -> None:
        self._url = url
        self._supplies = supplies
        self._numbers = itertools.count()
        self._outcomes: list[bool] = []

    async def flood(self, address: str, target: str) -> tuple[int, int]:
        connector = aiohttp.TCPConnector(limit=0, local_addr=(address, 0))
        async with aiohttp.ClientSession(
            self._url,
            connector=connector,
            auto_decompress=False,
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as self._http:
            async with self._http.get(f"{API}/site") as site:
                self._build = (await site.json())["build"]
            send = self._message if target in _MESSAGES else self._request
            await asyncio.gather(*(send(target, each) for each in range(SOCKETS_AN_ADDRESS)))
        return len(self._outcomes), sum(self._outcomes)

    async def _request(self, target: str, connection: int) -> None:
        table, token = self._supplies.own[0 if "/group" in target else connection % OWN_TABLES]
        headers = {"authorization": f"Bearer {token}"}
        while (number := next(self._numbers)) < REQUESTS.burst:
            if target == _NEW_SOCKETS:
                async with self._http.ws_connect(f"{API}/tables/{table}/socket") as socket:
                    self._outcomes.append((await socket.receive()).type is aiohttp.WSMsgType.TEXT)
                continue
            method, pattern = target.split()
            path, body = self._path(pattern, table, number), self._body(method, pattern, number)
            async with self._http.request(method, path, headers=headers, json=body) as answer:
                await answer.read()
                self._outcomes.append(answer.ok)

    async def _message(self, target: str, connection: int) -> None:
        """Each socket sends its share all at once."""
        table, token = self._supplies.own[connection % OWN_TABLES]
        headers = {"authorization": f"Bearer {token}"}
        count = 2 * REQUESTS.burst // SOCKETS_AN_ADDRESS
        async with self._http.ws_connect(f"{API}/tables/{table}/socket", headers=headers) as socket:
            await socket.receive()
            for _ in range(count):
                message = _MESSAGES[target](next(self._numbers))
                await socket.send_str(
                    json.dumps({"id": uuid.uuid4().hex, **message}, ensure_ascii=False)
                )
            async for frame in socket:
                if str(frame.data).startswith(('{"type":"ack"', '{"type":"refused"')):
                    self._outcomes.append(frame.data.startswith('{"type":"ack"'))
                    if not (count := count - 1):
                        break

    def _path(self, pattern: str, table: str, number: int) -> str:
        supplies = self._supplies
        if pattern.endswith("/position"):
            return f"{pattern}?game={supplies.positions[number % len(supplies.positions)]}"
        if pattern.endswith(("/tables/{id}", "/replay")):
            table = supplies.stored[number % len(supplies.stored)]
        if pattern.startswith(f"{API}/group"):
            return pattern.format(**supplies.group, guest=f"guest{number}")
        return pattern.format(id=table, invite=supplies.invite, build=self._build)

    def _body(self, method: str, pattern: str, number: int) -> object:
        record = self._supplies.record
        bodies: dict[str, object] = {
            "guests": {"name": "Eve"},
            "me": {"name": "Eve"},
            "passphrase": {"passphrase": f"guess {number}"},
            "links": {"secret": f"guess {number}"},
            "tables": {"seats": 4},
            "commands": {"type": "chat", "id": uuid.uuid4().hex, "text": _LONGEST_CHAT[:2_100]},
            "bots": {"level": "expert"},
            # Every other one is as long as a record may be, and is refused.
            "records": {**record, "actions": ["end"] * 34_000} if number % 2 else record,
            "branches": {"actions": record["actions"][:-1], "seat": 0, "level": "beginner"},
            "assessment": {"actions": record["actions"][: 100 + number % 100]},
            "groups": {"name": "Foresters"},
            "{id}": {"name": f"Foresters {number}"},
            "qr": {"text": f"{number:x>300}"},
        }
        return None if method == "GET" else bodies.get(pattern.rpartition("/")[2], {})
