from sqlalchemy import select

from ...platform import Declaration, SteadyClock
from ...platform.config.settings import Settings
from ...platform.jobs.background import Job
from ...platform.jobs.idling import Idling
from ...platform.storage import Database, tables
from .daily_backups import LOOK_SECONDS, DailyBackups, folder_for


def declare(
    settings: Settings, database: Database, idling: Idling, clock: SteadyClock
) -> Declaration:
    async def has_games() -> bool:
        async with idling.kept_awake():
            return bool(await database.fetch(select(tables.c.id).limit(1)))

    if folder := folder_for(settings):
        worth_saving = None if settings.backup_dir else has_games
        backups = DailyBackups(folder, settings.database_url, clock.machine, worth_saving)
        yield Job(backups.work, LOOK_SECONDS, while_idle=True)
