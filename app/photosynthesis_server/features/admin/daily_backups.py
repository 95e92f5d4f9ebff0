"""A backup whenever the latest is a day old, made by a process of its own."""

import asyncio
import contextlib
import hashlib
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

import filelock

from ...platform import DAY, MINUTE, SECOND, Clock, SetupError, logs, metrics
from ...platform.config.container import on_a_volume
from ...platform.config.settings import ENV_PREFIX, Settings
from ...platform.storage import SqliteFile, Unavailable, locate
from ...platform.storage.location import default_file
from .archive import clear_partial_files

KEPT = 14
LOOK_SECONDS = 60
RETRY_AFTER = 60 * MINUTE
PATIENCE_SECONDS = 6 * 60 * 60

# Only files with such a name are ever deleted. Times are in UTC.
_NAME = "photosynthesis-daily-%Y-%m-%d-%H%M%S.backup"
_BACKUP = (sys.executable, "-P", "-m", "photosynthesis_server", "backup")


def folder_for(settings: Settings) -> Path | None:
    """By default each database has its own, or one's backups would push out another's."""
    if settings.no_backups:
        return None
    if settings.backup_dir:
        return settings.backup_dir
    location, default = locate(settings.database_url), default_file().path
    if not isinstance(location, SqliteFile):
        name = hashlib.sha256(str(location).encode()).hexdigest()[:8]
        folder = default.with_name(f"backups-{name}")
    elif location.path.resolve() == default.resolve():
        folder = default.with_name("backups")
    else:
        folder = location.path.with_name(f"{location.path.name}.backups")
    return None if settings.in_container and not on_a_volume(folder) else folder


class DailyBackups:
    def __init__(
        self,
        folder: Path,
        database_url: str | None,
        clock: Clock,
        worth_saving: Callable[[], Awaitable[bool]] | None = None,
    ) -> None:
        self._folder = folder
        self._database_url = database_url
        self._clock = clock
        self._worth_saving = worth_saving
        self._retry_at = 0
        self._busy = asyncio.Lock()

    async def work(self) -> None:
        async with self._busy:
            if self._clock() < self._retry_at:
                return
            try:
                await asyncio.to_thread(clear_partial_files, self._folder)
                if not await self._is_due():
                    return
                if self._worth_saving and not await self._worth_saving():
                    # Asking more often would keep waking a database that sleeps.
                    self._retry_at = self._clock() + DAY
                    return
                await self._back_up_unless_another_does()
            except (OSError, SetupError, Unavailable) as error:
                self._retry_at = self._clock() + RETRY_AFTER
                metrics.BACKUP_FAILURES.inc()
                logs.warning("backup failed", cause=logs.describe(error))

    async def _is_due(self) -> bool:
        # A file from the future, when the clock was wrong, must not put off the next one.
        times = (await asyncio.to_thread(self._made)).values()
        latest = max((at for at in times if at <= self._clock() + MINUTE), default=0)
        metrics.LAST_BACKUP.set(latest / SECOND)
        return self._clock() - latest >= DAY

    async def _back_up_unless_another_does(self) -> None:
        await asyncio.to_thread(_make_private_folder, self._folder)
        lock = filelock.FileLock(self._folder / ".lock", timeout=0)
        with contextlib.suppress(filelock.Timeout), lock:
            if not await self._is_due():
                return
            now = self._clock() // SECOND
            file = self._folder / datetime.fromtimestamp(now, UTC).strftime(_NAME)
            await self._write(file)
            metrics.LAST_BACKUP.set(now)
            logs.info("backed up", file=str(file))
            await asyncio.to_thread(self._prune, file)

    async def _write(self, file: Path) -> None:
        # In the environment, since others can read a command line.
        env = os.environ | {f"{ENV_PREFIX}DATABASE_URL": self._database_url or ""}
        env.pop(metrics.SHARED_FOLDER_VARIABLE, None)
        process = await asyncio.create_subprocess_exec(
            *_BACKUP, file, env=env, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE
        )
        try:
            with contextlib.suppress(OSError, AttributeError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)
            _, complaint = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        except TimeoutError:
            raise SetupError("It took too long, and was stopped.") from None
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            clear_partial_files(self._folder)
        if process.returncode:
            last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise SetupError(last_line.removeprefix("Error: ") or f"Status {process.returncode}.")

    def _made(self) -> dict[Path, int]:
        made = {}
        for file in self._folder.glob("*.backup"):
            with contextlib.suppress(ValueError):
                moment = datetime.strptime(file.name, _NAME).replace(tzinfo=UTC)
                made[file] = int(moment.timestamp()) * SECOND
        return made

    def _prune(self, newest: Path) -> None:
        older = sorted(self._made().keys() - {newest}, reverse=True)
        for file in older[KEPT - 1 :]:
            file.unlink(missing_ok=True)


def _make_private_folder(folder: Path) -> None:
    """`mkdir` would give the folders above it the usual mode."""
    if not folder.parent.exists():
        _make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
