"""JSON Patch (RFC 6902) between two views. Small and quick, because it runs for every move."""

from operator import is_
from typing import Any

import orjson

Op = dict[str, Any]

_MISSING = object()
_LISTS = (list, tuple)
_CONTAINERS = (dict, *_LISTS)


def diff(old: dict[str, Any], new: dict[str, Any], path: str = "") -> list[Op]:
    ops: list[Op] = []
    _diff_objects(old, new, path, ops)
    return ops


def _diff_objects(old: dict[str, Any], new: dict[str, Any], path: str, ops: list[Op]) -> None:
    added = 0
    for key, value in new.items():
        before = old.get(key, _MISSING)
        if value is before:
            continue
        if before is _MISSING:
            added += 1
        elif value == before and _same(before, value):
            continue
        below = f"{path}/{key if key.isalnum() else _escaped(key)}"
        if not (isinstance(value, _CONTAINERS) and _diff_inside(before, value, below, ops)):
            # On an object, `add` also replaces, and is shorter.
            ops.append({"op": "add", "path": below, "value": value})
    if len(old) + added > len(new):
        ops += [
            {"op": "remove", "path": f"{path}/{_escaped(key)}"} for key in old if key not in new
        ]


def _diff_inside(old: Any, new: Any, path: str, ops: list[Op]) -> bool:
    """False if it is best to send the whole new value."""
    if isinstance(new, dict) and isinstance(old, dict):
        _diff_objects(old, new, path, ops)
        return True
    both_lists = isinstance(new, _LISTS) and isinstance(old, _LISTS) and old and new
    return _diff_lists(old, new, path, ops) if both_lists else False


def _diff_lists(old: Any, new: Any, path: str, ops: list[Op]) -> bool:
    if len(new) == len(old) + 1 and _begins_with(new, old):
        ops.append({"op": "add", "path": f"{path}/-", "value": new[-1]})
    elif len(new) == len(old) - 1 and _begins_with(old, new):
        ops.append({"op": "remove", "path": f"{path}/{len(new)}"})
    elif len(new) == len(old) and isinstance(new[0], dict):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before is after or (before == after and _same(before, after)):
                continue
            if not _diff_inside(before, after, f"{path}/{index}", ops):
                ops.append({"op": "replace", "path": f"{path}/{index}", "value": after})
    else:
        return False
    return True


def _begins_with(longer: Any, shorter: Any) -> bool:
    """Two versions of a log share their entries, which then need not be compared."""
    return all(map(is_, longer, shorter)) or _same(longer[:-1], shorter)


def _same(old: Any, new: Any) -> bool:
    """In Python, 0 equals False and 1 equals True, also deep inside a list. In JSON they differ."""
    return orjson.dumps(old) == orjson.dumps(new)


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
