"""An SQLite file holds invites, chat and the push key, so only its owner may read it."""

import contextlib
import glob
import stat
from pathlib import Path

from .. import logs

OWNER_ONLY = 0o600
# What SQLite and the server add to the file's name.
SIDE_FILES = ("-wal", "-shm", "-journal", ".lock")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create_private(path: Path) -> None:
    """Before SQLite creates it. SQLite gives its side files the mode of this one."""
    # An existing file is not opened: closing it would drop this process's locks on it.
    with contextlib.suppress(FileExistsError):
        path.resolve().touch(OWNER_ONLY, exist_ok=False)


def make_private(database: Path) -> None:
    """The file, its side files and its copies, as an earlier release or `cp` may have left them."""
    for path in {database, database.resolve()}:
        own = (Path(f"{path}{ending}") for ending in ("", *SIDE_FILES))
        for file in (*own, *path.parent.glob(f"{glob.escape(path.name)}.before-*")):
            try:
                if file.is_file() and (mode := file.stat().st_mode) & _OTHERS:
                    file.chmod(stat.S_IMODE(mode) & ~_OTHERS)
            except OSError as error:
                logs.warning("others can read a file", file=str(file), cause=error.strerror)
