"""Folders that ship with the server: inside the package in a wheel, beside `app/` in a checkout."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
_HOME = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]

STATIC = _HOME / "static"
MESSAGES = STATIC / "messages"
MIGRATIONS = _HOME / "migrations"


def nearest_existing(path: Path) -> Path:
    """The path, or else the folder in which it would be made."""
    return next(filter(os.path.exists, (path, *path.parents)))
