"""JSON Patch (RFC 6902) between two views."""

from typing import Any

import orjson

Op = dict[str, Any]


def diff(old: dict[str, Any], new: dict[str, Any], path: str = "") -> list[Op]:
    """Objects are compared field by field. Anything else that has changed is sent whole."""
    ops = [{"op": "remove", "path": _below(path, key)} for key in old if key not in new]
    for key, value in new.items():
        if key in old and _same(old[key], value):
            continue
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            ops += diff(old[key], value, _below(path, key))
        else:
            # On an object, `add` also replaces, and is shorter.
            ops.append({"op": "add", "path": _below(path, key), "value": value})
    return ops


def _same(old: Any, new: Any) -> bool:
    """In Python, 0 equals False and 1 equals True, also deep inside a list. In JSON they differ."""
    return old is new or (old == new and orjson.dumps(old) == orjson.dumps(new))


def _below(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
