"""A real server process. On PostgreSQL it has its own proxy to the database."""

import asyncio
import faulthandler
import inspect
import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from photosynthesis_server.__main__ import main
from photosynthesis_server.platform.config.settings import ENV_PREFIX

from ..postgres import ReservedPort
from .planted import planted
from .proxy import Proxy
from .waiting import until

# Importing is most of what a start costs, and a long run starts hundreds of servers.
_PRELOADED = [
    __name__,
    "photosynthesis_server.server.serving",
    "sqlalchemy.dialects.postgresql.asyncpg",
    "sqlalchemy.dialects.sqlite.aiosqlite",
]


class Server:
    def __init__(self, proxy: Proxy | None, database_url: str, plant: str | None) -> None:
        self._proxy = proxy
        self._plant = plant
        self._reserved = ReservedPort()
        self.port = self._reserved.number
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments = [
            *("serve", "--port", str(self.port), "--log-level", "debug"),
            *("--database-url", proxy.url(database_url) if proxy else database_url),
            *("--no-rate-limit", "--no-backups", "--bot-pause", "0", "--bot-processes", "1"),
        ]
        self._output = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.launch()

    @property
    def proxy(self) -> Proxy:
        assert self._proxy, "SQLite has no connection to put a proxy in"
        return self._proxy

    def launch(self) -> None:
        forking = multiprocessing.get_context("forkserver")
        forking.set_forkserver_preload(_PRELOADED)
        self.process = forking.Process(
            target=_serve, args=(self._arguments, self._output.name, self._plant)
        )
        self.process.start()

    def signal(self, number: int) -> None:
        if self.process.pid and self.process.is_alive():
            os.kill(self.process.pid, number)

    async def ended(self) -> None:
        await until(lambda: not self.process.is_alive(), "the server to end")

    def output(self) -> str:
        """All that it has printed, in every life."""
        return Path(self._output.name).read_text()

    async def last_words(self) -> str:
        """The end of its output, and where its threads and tasks are now."""
        earlier = self.output()
        self.signal(signal.SIGUSR1)
        await asyncio.sleep(1)
        return earlier[-2000:] + self.output().removeprefix(earlier)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self._output.close()
        self._reserved.release()


def _serve(arguments: Sequence[str], output: str, plant: str | None) -> None:
    """`photosynthesis serve ...`, in a process that has only just been forked."""
    with Path(output).open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    for name in [name for name in os.environ if name.startswith(ENV_PREFIX)]:
        del os.environ[name]
    sys.argv = ["photosynthesis", *arguments]
    signal.signal(signal.SIGUSR1, _print_tasks)
    faulthandler.register(signal.SIGUSR1, chain=True)
    with planted(plant):
        main()


def _print_tasks(*_: object) -> None:
    for task in asyncio.all_tasks():
        places = []
        awaited: object = task.get_coro()
        while inspect.iscoroutine(awaited) and awaited.cr_frame:
            places.append(f"{awaited.__qualname__}:{awaited.cr_frame.f_lineno}")
            awaited = awaited.cr_await
        os.write(2, f"Task: {' > '.join(places)}\n".encode())
