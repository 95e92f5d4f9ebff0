"""Every kind of fault, by the name that the report gives it.

Each returns when it has been lifted, with the moment from which recovery is counted. It returns
None if it missed, and is then tried again.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from . import connections, database, processes, races
from .scene import Scene

KINDS: dict[str, Callable[[Scene], Awaitable[float | None]]] = {
    "kill": partial(processes.kill, at_commit=False),
    "kill-after-commit": partial(processes.kill, at_commit=True),
    "sigterm": processes.terminate,
    "postgres-fast-stop": partial(database.restart, mode="fast"),
    "postgres-immediate-stop": partial(database.restart, mode="immediate"),
    "read-only": database.read_only,
    "disk-full": database.disk_full,
    "listen-cut": database.cut_listener,
    "commit-answer-lost": database.lose_commit_answer,
    "bad-write": database.bad_write,
    "socket-dropped": connections.drop,
    "socket-stalled": connections.stall,
    "never-reads": connections.never_read,
    "repeated-commands": connections.repeat,
    "raced-joins": races.joins,
    "raced-starts": races.starts,
    "raced-undos": races.undos,
    "raced-repeats": races.repeats,
}
