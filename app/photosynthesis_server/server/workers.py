"""uvicorn in one process or several. Each runs until it is stopped, or until `restart` is set."""

import contextlib
import os
import socket
import tempfile
import threading

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ..platform import SetupError, metrics


def run(config: uvicorn.Config, listener: socket.socket, restart: threading.Event) -> bool:
    """True if it has ended only in order to be started again."""
    if config.workers == 1:
        server = _Single(config, restart)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])
        return not server.should_exit
    with tempfile.TemporaryDirectory(prefix="photosynthesis-metrics-") as folder:
        os.environ[metrics.SHARED_FOLDER_VARIABLE] = folder
        workers = _Several(config, listener, restart)
        workers.run()
    if any(process.exitcode == STARTUP_FAILURE for process in workers.processes):
        raise SetupError("A worker could not be started, so all have stopped. See the log.")
    return workers.restarting and not workers.signal_queue


class _Single(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, restart: threading.Event) -> None:
        super().__init__(config)
        self._restart = restart

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._restart.is_set()


class _Several(Multiprocess):
    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, restart: threading.Event
    ) -> None:
        super().__init__(config, [listener])
        self.restarting = False
        self._restart = restart
        self._pids: set[int] = set()

    def keep_subprocess_alive(self) -> None:
        if self._restart.is_set() and not self.should_exit.is_set():
            self.restarting = True
            self.should_exit.set()
        before = self._pids | self._running()
        super().keep_subprocess_alive()
        self._pids = self._running()
        for pid in before - self._pids:
            metrics.forget_process(pid)

    def _running(self) -> set[int]:
        return {process.pid for process in self.processes if process.pid}
