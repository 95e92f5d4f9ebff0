"""Folders that ship with the server: inside the package in a wheel, beside `app/` in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
_HOME = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]

STATIC = _HOME / "static"
MIGRATIONS = _HOME / "migrations"
