"""What the server tells its operator when it starts."""

import io
import os
import sys
from urllib.parse import quote

import segno
import typer

from ..features.admin.daily_backups import folder_for
from ..features.guests.links import Links
from ..platform import logs
from ..platform.config.container import on_a_volume, service_variable
from ..platform.config.network import local_url, network_url
from ..platform.config.settings import Settings
from ..platform.storage import SqliteFile, locate
from ..platform.storage.location import default_file
from .people import about_seat_links, make_seat_links
from .running import on_database, on_parts


def announce(settings: Settings) -> None:
    if settings.share:
        lines = [*_storage(settings), *_shared(settings)]
    else:
        lines = [*_addresses(settings), *_storage(settings)]
    typer.echo("\n".join(lines))


def _shared(settings: Settings) -> list[str]:
    # They were made for an address that is gone, but their secrets would work at this one.
    on_parts(settings.database_url, lambda parts: parts[Links].cancel_seat_links())
    if sys.stdout.isatty():
        return [*_ways_back_in(settings), *_invitation(settings)]
    return [
        f"Photosynthesis is running at {settings.public_url}",
        "This is not a terminal, so the passphrase and the players' links are left out.",
        "Opening a table takes the passphrase. To choose it, set PHOTOSYNTHESIS_PASSPHRASE.",
        "Players get back to their unfinished games with the links from:",
        f"  photosynthesis seat-links --public-url {settings.public_url}",
    ]


def _ways_back_in(settings: Settings) -> list[str]:
    address = str(settings.public_url)
    links = on_database(settings.database_url, lambda db: make_seat_links(db, address))
    heading = (
        "The address is new, so players get back to their unfinished games with these, you too:"
    )
    return ["", heading, *links, about_seat_links()] if links else []


def _invitation(settings: Settings) -> list[str]:
    # Browsers keep what follows the # to themselves.
    own_link = f"{settings.public_url}/#passphrase={quote(str(settings.passphrase), safe='')}"
    code = io.StringIO()
    segno.make_qr(own_link, error="l").terminal(code, compact=True, border=2)
    return [
        "",
        *(typer.style(row, fg="bright_white", bg="black") for row in code.getvalue().splitlines()),
        "",
        f"Photosynthesis is running at {settings.public_url}",
        "To open a table, scan the code or follow your own link:",
        f"  {own_link}",
        "Then send your friends the table's invite. They need nothing else.",
        f"Others can open tables with the passphrase: {settings.passphrase}",
        "The address lasts until you stop the server, with Ctrl+C.",
    ]


def _addresses(settings: Settings) -> list[str]:
    here = local_url(settings.host, settings.port)
    lines = [f"Photosynthesis is running at {settings.public_url or here}"]
    if settings.public_url:
        lines.append(f"Listening on {here}")
    elif others := network_url(settings):
        lines.append(f"Others on your network can use {others}")
    elif settings.host == "127.0.0.1":
        lines.append("Only this computer can reach it. For your whole network, add --host 0.0.0.0")
    return lines


def _storage(settings: Settings) -> list[str]:
    location = locate(settings.database_url)
    lines = [f"Games are stored in {location}", _backups(settings)]
    if not isinstance(location, SqliteFile):
        return lines
    offered = settings.database_url is None and service_variable("DATABASE_URL")
    if offered and location == default_file():
        lines.append(
            "DATABASE_URL is not used, because that file already holds games. To move them, stop "
            'the server, run `photosynthesis move-database --to "$DATABASE_URL"`, and set '
            "PHOTOSYNTHESIS_DATABASE_URL to the same URL."
        )
    return lines


def _backups(settings: Settings) -> str:
    folder = folder_for(settings)
    if settings.no_backups:
        return "They are not backed up, because of --no-backups"
    if not folder:
        return "They are not backed up: for daily backups, mount a volume on /data"
    if not os.access(next(filter(os.path.exists, (folder, *folder.parents))), os.W_OK):
        return f"They are not backed up: {folder} cannot be written. Name another with --backup-dir"
    if settings.in_container and not on_a_volume(folder):
        logs.warning("backups are on the container's own disk, and the next deploy deletes them")
    return f"They are backed up daily into {folder}"
