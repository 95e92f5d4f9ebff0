"""A server under test: its process, and what that costs."""

import asyncio
import contextlib
import os
import subprocess
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import aiohttp
import psutil

from photosynthesis_server.platform.config.settings import ENV_PREFIX

ROOT = Path(__file__).parents[2]
_START_SECONDS = 120


class Program:
    def __init__(
        self, command: Sequence[str], port: int, ready_path: str, **variables: str
    ) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self._command = command
        self._ready_path = ready_path
        self._variables = variables

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await self.start()
            yield
        finally:
            await self.stop()

    async def start(self) -> float:
        """The seconds until it answers."""
        began = time.perf_counter()
        environment = {k: v for k, v in os.environ.items() if not k.startswith(ENV_PREFIX)}
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=ROOT,
            env=environment | {"NODE_ENV": "production", **self._variables},
            stdout=subprocess.DEVNULL,
        )
        async with aiohttp.ClientSession() as http, asyncio.timeout(_START_SECONDS):
            while self._process.returncode is None:
                with contextlib.suppress(aiohttp.ClientError):
                    async with http.get(self.url + self._ready_path) as answer:
                        if answer.ok:
                            return time.perf_counter() - began
                await asyncio.sleep(0.01)
        raise RuntimeError(f"{self._command[0]} did not start")

    async def stop(self) -> None:
        if self._process.returncode is None:
            self._process.terminate()
            await self._process.wait()

    def cpu_seconds(self) -> float:
        return cpu_seconds(self._process.pid)

    def resident_bytes(self) -> int:
        return psutil.Process(self._process.pid).memory_info().rss


def check_out(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def cpu_seconds(pid: int) -> float:
    """Of a process and all below it, ended ones included."""
    parent, total = psutil.Process(pid), 0.0
    for process in (parent, *parent.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
