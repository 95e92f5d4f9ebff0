"""Running the operator's commands, and looking at what they did."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

from typer.testing import CliRunner

from photosynthesis_server.cli import app
from photosynthesis_server.platform.config.settings import ENV_PREFIX
from photosynthesis_server.platform.errors import SetupError
from tests.support.servers import ServerThread

# Made by the first release. It must never be changed: every later one has to restore it.
FIRST_BACKUP = Path(__file__).parent / "data/format-1.jsonl"
SETUP = ("place a1", "place g4", "place d1", "place d7")


class Outcome(NamedTuple):
    status: int
    text: str


def attempt(url, *arguments, typed=None):
    words = [*map(str, arguments), "--database-url", url]
    result = CliRunner().invoke(app, words, input=typed, env={f"{ENV_PREFIX}PUBLIC_URL": None})
    if isinstance(result.exception, SetupError):
        return Outcome(1, str(result.exception))
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return Outcome(result.exit_code, result.output)


def succeed(url, *arguments, **keywords):
    status, text = attempt(url, *arguments, **keywords)
    assert status == 0, text
    return text


def refuse(url, *arguments, **keywords):
    status, text = attempt(url, *arguments, **keywords)
    assert status == 1, text
    return text


def sql(url, statement):
    return ServerThread(url).sql(statement)


def table_names(url):
    if url.startswith("sqlite"):
        return sql(url, "SELECT name FROM sqlite_master")
    return sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def rows_in(backup):
    """Each table's rows, read as the manual describes the format."""
    content = backup.read_bytes()
    lines = (gzip.decompress(content) if backup.suffix == ".backup" else content).splitlines()
    header, *body, end = map(json.loads, lines)
    assert (header["format"], header["version"], end) == ("photosynthesis-backup", 1, {"end": True})
    found = {}
    for value in body:
        if isinstance(value, dict):
            rows, columns = found.setdefault(value["table"], []), value["columns"]
        else:
            rows.append(dict(zip(columns, value, strict=True)))
    assert sum(map(len, found.values())) == header["rows"]
    return {name: sorted(rows, key=str) for name, rows in found.items()}


def everything_in(url, folder):
    succeed(url, "backup", folder / "look.backup", "--overwrite")
    return rows_in(folder / "look.backup")
