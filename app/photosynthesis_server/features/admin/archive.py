"""A backup as a file: JSON values, one a line, in gzip. `backups` says what the values are."""

import contextlib
import fcntl
import gzip
import io
import os
import tempfile
import zlib
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO, Any, cast

import orjson

from ...platform import SetupError

MAX_LINE_BYTES = 16 * 1024 * 1024

_GZIP = b"\x1f"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Unreadable(Exception):
    """The reason why a file cannot be restored."""


async def write_values(values: AsyncIterator[object], file: IO[bytes]) -> None:
    with (
        gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6) as packed,
        io.BufferedWriter(packed) as lines,
    ):
        async for value in values:
            lines.write(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))
    file.flush()


async def read_values(file: IO[bytes]) -> AsyncIterator[Any]:
    """A file that was unpacked on its way, as browsers do, is read as well."""
    number = 0
    try:
        packed = cast(io.BufferedReader, file).peek(1).startswith(_GZIP)
        lines = gzip.GzipFile(fileobj=file) if packed else file
        while line := lines.readline(MAX_LINE_BYTES + 1):
            number += 1
            if len(line) > MAX_LINE_BYTES:
                raise Unreadable(f"line {number} is longer than {MAX_LINE_BYTES >> 20} MiB")
            if line := line.removeprefix(_BYTE_ORDER_MARK).strip():
                yield orjson.loads(line)
    except EOFError:
        raise Unreadable("it is cut short") from None
    except orjson.JSONDecodeError:
        raise Unreadable(f"line {number} is damaged or cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Unreadable(f"it is damaged ({error})") from None


@contextlib.contextmanager
def new_file(path: Path, *, overwrite: bool) -> Iterator[IO[bytes]]:
    """A file for its owner's eyes only, which takes its name once it is whole and on the disk."""
    taken = SetupError(f"{path} exists. Choose another name, or add --overwrite.")
    if os.path.lexists(path) and not overwrite:
        raise taken
    if path.exists() and not path.is_file():
        raise SetupError(f"{path} is not a plain file. To write to standard output, give -.")
    clear_partial_files(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-", suffix=".partial")
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            # Some network disks have no locks, and then nothing is cleared away there.
            with contextlib.suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            os.fsync(descriptor)
            if os.path.lexists(path) and not overwrite:
                raise taken
            partial.replace(path)
        _sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def clear_partial_files(folder: Path) -> None:
    """Delete what killed backups have left. One that is still being written is locked."""
    for partial in filter(Path.is_file, folder.glob(".backup-*.partial")):
        with contextlib.suppress(OSError), partial.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            partial.unlink()


def _sync_folder(folder: Path) -> None:
    # Not every system can open or sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
