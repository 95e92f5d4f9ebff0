"""Servers behind the proxies of deploy/ that route by table, on loopback and without TLS."""

import contextlib
import itertools
import re
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from ..postgres import free_port
from .ours import Client, Ours
from .programs import ROOT, Program

_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

# Given a folder, a port and the servers' addresses: the command that runs the proxy.
Proxy = Callable[[Path, int, Sequence[str]], list[str]]


def nginx(folder: Path, port: int, servers: Sequence[str]) -> list[str]:
    site = _shipped("nginx-by-table.conf", servers)
    site = re.sub(r"ssl_certificate.*", "", site.replace("443 ssl", f"127.0.0.1:{port}"))
    buffers = "".join(f"{name}_temp_path {name};" for name in _BUFFERS)
    alone = "daemon off; master_process off; pid nginx.pid; error_log stderr;"
    events = "events { worker_connections 4096; }"
    (folder / "nginx.conf").write_text(
        f"{alone} {events} http {{ access_log off; {buffers}\n{site} }}"
    )
    return [shutil.which("nginx") or "/usr/sbin/nginx", "-p", str(folder), "-c", "nginx.conf"]


def caddy(folder: Path, port: int, servers: Sequence[str]) -> list[str]:
    site = _shipped("Caddyfile.by-table", servers)
    site = site.replace("{$DOMAIN} {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
    (folder / "Caddyfile").write_text(site.replace("log {", "admin off\nlog {\noutput discard"))
    homes = (f"XDG_{kind}_HOME={folder}" for kind in ("CONFIG", "DATA"))
    return ["env", *homes, "caddy", "run", "--config", str(folder / "Caddyfile")]


def _shipped(name: str, servers: Sequence[str]) -> str:
    text = (ROOT / "deploy" / name).read_text()
    addresses = itertools.cycle(servers)
    return re.sub(r"127\.0\.0\.1:800\d", lambda _: next(addresses), text)


class Routed(Client):
    def __init__(self, proxy: Proxy, database_url: str, *flags: str, servers: int = 2) -> None:
        self.servers = [Ours(database_url, *flags).program for _ in range(servers)]
        self._proxy, self._port = proxy, free_port()
        super().__init__(f"http://127.0.0.1:{self._port}")

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["Routed"]:
        async with contextlib.AsyncExitStack() as stack:
            for server in self.servers:
                await stack.enter_async_context(server.running())
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            addresses = [server.url.removeprefix("http://") for server in self.servers]
            proxy = Program(self._proxy(folder, self._port, addresses), self._port, "/readyz")
            await stack.enter_async_context(proxy.running())
            await stack.enter_async_context(self.connected())
            yield self

    def cpu_seconds(self) -> float:
        """Without the proxy's, since a single server needs one for TLS just the same."""
        return sum(server.cpu_seconds() for server in self.servers)
