"""A bounded pool of low-priority processes, any of which can be killed when it overruns."""

import asyncio
import contextlib
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from typing import Any

from ..config.settings import ENV_PREFIX
from ..errors import RelayedRefusal
from . import worker

_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

_WORKER = f"from {worker.__name__} import answer_calls; answer_calls()"


class JobFailed(Exception):
    """A process crashed, or was silent for too long."""


class ProcessPool:
    def __init__(self, size: int, patience: float) -> None:
        """`patience` is how many seconds a process may be silent on a job."""
        # -P keeps a stray `photosynthesis` folder in the working directory off the import path.
        self.command: tuple[str, ...] = (sys.executable, "-P", "-c", _WORKER)
        self.patience = patience
        self.size = size
        self._places = asyncio.Semaphore(size)
        self._idle: list[Process] = []

    async def run(
        self,
        task: Callable[..., Any],
        *arguments: object,
        progress: Callable[[float], None] | None = None,
    ) -> Any:
        """The process imports the task's module, so that should import little."""
        try:
            async with self._places:
                kind, value = await self._run(pickle.dumps((task, arguments)), progress)
        except (OSError, EOFError, RuntimeError, pickle.UnpicklingError) as error:
            raise JobFailed(type(error).__name__) from error
        if kind == "refusal":
            raise RelayedRefusal(**value)
        return value

    async def close(self) -> None:
        while self._idle:
            await _kill(self._idle.pop())

    async def _run(self, call: bytes, progress: Callable[[float], None] | None) -> tuple[str, Any]:
        process = await self._take()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(call)
            while True:
                async with asyncio.timeout(self.patience):
                    length = int.from_bytes(await process.stdout.readexactly(worker.LENGTH_BYTES))
                    kind, value = pickle.loads(await process.stdout.readexactly(length))
                if kind != "progress":
                    self._idle.append(process)
                    return kind, value
                if progress:
                    progress(value)
        except BaseException:
            await _kill(process)
            raise

    async def _take(self) -> Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
            await _kill(process)
        # Jobs have no use for the operator's secrets.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ENV_PREFIX)}
        env = inherited | _ONE_THREAD
        return await asyncio.create_subprocess_exec(*self.command, stdin=PIPE, stdout=PIPE, env=env)


async def _kill(process: Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill()
    if process.stdin:
        process.stdin.close()
    await process.wait()
