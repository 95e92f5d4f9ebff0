"""Cloudflare's quick tunnel, which gives this computer a public address without an account."""

import contextlib
import os
import re
import subprocess
import threading
import time
from collections.abc import Iterator

from ..platform import SetupError, logs

ADDRESS_SECONDS = 60
_CONNECT_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 60

# Its errors name api.trycloudflare.com, where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
# After a long time offline, Cloudflare has dropped the tunnel, but cloudflared tries on for good.
_DROPPED = "Unauthorized: Tunnel not found"
# Ends the program when its input closes, which happens even if the server is killed.
_UNTIL_INPUT_ENDS = 'exec 3<&0; { read -r _ <&3; kill 0; } >/dev/null 2>&1 & exec "$@"'


class _Run:
    """One cloudflared process, and what it has said."""

    def __init__(self, program: str, target: str) -> None:
        self.address: str | None = None
        self.last_words = "it printed nothing"
        self.ended = threading.Event()
        self._named, self._connected = threading.Event(), threading.Event()
        # The rules in a config.yml of another tunnel would answer 404 to everything.
        flags = "--config", os.devnull, "--no-autoupdate", "--grace-period", "1s"
        command = program, "tunnel", *flags, "--loglevel", "info", "--url", target
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _UNTIL_INPUT_ENDS, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            start_new_session=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def await_address(self) -> str | None:
        self._named.wait(ADDRESS_SECONDS)
        # A browser that asks too early remembers for a while that the name is unknown.
        if self.address and not self._connected.wait(_CONNECT_SECONDS):
            logs.warning("the tunnel has not connected yet", advice="allow outgoing port 7844")
        return None if self.ended.is_set() else self.address

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self) -> None:
        """Once it is connected, its lines can hold invites, so none of those is kept."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if _DROPPED in line:
                    break
                if not self._connected.is_set() and line.strip():
                    self.last_words = line.strip()
                if not self.address and (found := _ADDRESS.search(line)):
                    self.address = found[0]
                    self._named.set()
                if _CONNECTED.search(line):
                    self._connected.set()
        for event in (self.ended, self._named, self._connected):
            event.set()


class Tunnel:
    """Starts cloudflared, and starts it again whenever it dies."""

    def __init__(self, program: str, target: str) -> None:
        self.address = ""
        # Set when there is a new address. Whoever has taken it up clears this.
        self.moved = threading.Event()
        self._program = program
        self._target = target
        self._closing = threading.Event()
        self._starting = threading.Lock()

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        self._run = _Run(self._program, self._target)
        try:
            if not (address := self._run.await_address()):
                raise SetupError(
                    "cloudflared could not open a tunnel. Is this computer online? "
                    f"Its last words: {self._run.last_words}"
                )
            self.address = address
            threading.Thread(target=self._keep_open, daemon=True).start()
            yield
        finally:
            with self._starting:
                self._closing.set()
                self._run.stop()

    def _keep_open(self) -> None:
        pause = 1
        while True:
            began = time.monotonic()
            self._run.ended.wait()
            if self._closing.is_set():
                return
            logs.warning("the tunnel is down, and is being started again")
            if time.monotonic() - began > _LONGEST_PAUSE_SECONDS:
                pause = 1
            while True:
                self._run.stop()
                self._closing.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
                with self._starting:
                    if self._closing.is_set():
                        return
                    self._run = _Run(self._program, self._target)
                if address := self._run.await_address():
                    break
                logs.warning("the tunnel could not be opened", cause=self._run.last_words)
            self.address = address
            self.moved.set()
