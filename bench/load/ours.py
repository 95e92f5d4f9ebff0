"""Photosynthesis Online, as the benchmark drives it."""

import contextlib
import json
import sys
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import jsonpatch

from ..postgres import free_port
from .programs import ROOT, Program
from .scripts import script
from .wires import Match, Wire


class Client:
    """Plays as pages do. A browser test holds the two together."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.players: list[str] = []

    @contextlib.asynccontextmanager
    async def connected(self, players: Sequence[str] = ()) -> AsyncIterator["Client"]:
        async with aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(),
            json_serialize=partial(json.dumps, ensure_ascii=False),
        ) as self._http:
            self.players = list(players) or await self.new_players()
            yield self

    async def call(
        self, method: str, path: str, token: str | None = None, body: object = None
    ) -> Any:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        address = f"{self.url}/api/v1{path}"
        async with self._http.request(method, address, headers=headers, json=body) as answer:
            if not answer.ok:
                raise RuntimeError(f"{method} {path}: {await answer.text()}")
            return await answer.json()

    async def warm_up(self) -> None:
        """A process's first page and first costly job take time that later ones do not."""
        async with self._http.get(self.url, raise_for_status=True) as page:
            await page.read()
        await self.call("POST", "/qr", None, {"text": "warm"})

    async def views(self, table: str, token: str) -> AsyncIterator[Any]:
        """The table as a socket tells it, after each change."""
        headers, view = {"authorization": f"Bearer {token}"}, None
        async with self._http.ws_connect(self.socket_url(table), headers=headers) as socket:
            async for frame in socket:
                message = frame.json()
                if message["type"] == "snapshot":
                    yield (view := message["view"])
                elif message["type"] == "patch":
                    yield (view := jsonpatch.apply_patch(view, message["ops"], in_place=True))

    async def new_players(self) -> list[str]:
        """The tokens of four new guests."""
        names = ("Ada", "Bo", "Cy", "Di")
        return [(await self.call("POST", "/guests", None, {"name": n}))["token"] for n in names]

    async def new_table(self, players: Sequence[str] = (), **options: object) -> str:
        """A started game of four."""
        host, *others = players or self.players
        made = await self.call("POST", "/tables", host, {"seats": 4, "order": "seated", **options})
        for token in others:
            await self.call("POST", f"/invites/{made['invite']}", token)
        await self.call("POST", f"/tables/{made['id']}/start", host)
        return str(made["id"])

    async def match(
        self,
        number: int,
        table: str | None = None,
        players: Sequence[str] = (),
        address: str = "127.0.0.1",
    ) -> Match:
        table, game = table or await self.new_table(), script(number)

        def command(step: int) -> bytes:
            action = game.actions[step].encode()
            return b'{"type":"act","id":"%031d","step":%d,"actions":["%s"]}' % (step, step, action)

        match = Match(game, command, b'{"type":"snapshot"', b'{"type":"patch"')
        for token in players or self.players:
            await self.follow(match, table, token, address)
            await self._ask_for_plans(table, token, address)
        return match

    async def _ask_for_plans(self, table: str, token: str, address: str) -> None:
        url, headers = (
            f"{self.url}/api/v1/tables/{table}/plans",
            {"authorization": f"Bearer {token}"},
        )
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        async with aiohttp.ClientSession(connector=connector, raise_for_status=True) as http:
            await (await http.get(url, headers=headers)).read()

    async def follow(
        self, match: Match, table: str, token: str | None = None, address: str = "127.0.0.1"
    ) -> None:
        match.wires.append(
            await Wire.open(self.socket_url(table), match.hear, token, local_addr=(address, 0))
        )
        await match.greeted()

    def socket_url(self, table: str) -> str:
        return f"{self.url}/api/v1/tables/{table}/socket"


class Ours(Client):
    def __init__(
        self, database_url: str, *flags: str, rate_limit: bool = False, source: Path = ROOT
    ) -> None:
        port = free_port()
        command = [sys.executable, "-m", "photosynthesis_server", "serve", "--port", str(port)]
        command += ["--database-url", database_url, "--log-level", "warning", *flags]
        self.program = Program(
            command + ([] if rate_limit else ["--no-rate-limit"]),
            port,
            "/readyz",
            PYTHONPATH=f"{source / 'app'}:{source / 'engine'}",
            PHOTOSYNTHESIS_NO_BACKUPS="1",
        )
        super().__init__(self.program.url)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["Ours"]:
        async with self.program.running(), self.connected():
            yield self

    def cpu_seconds(self) -> float:
        return self.program.cpu_seconds()
