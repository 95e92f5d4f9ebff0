"""JSON Patch (RFC 6902) between two views. Small and quick, because it runs for every move."""

from typing import Any

Op = dict[str, Any]


def diff(old: dict[str, Any], new: dict[str, Any]) -> list[Op]:
    ops: list[Op] = []
    _diff_objects(old, new, "", ops)
    return ops


def _diff_objects(old: dict[str, Any], new: dict[str, Any], path: str, ops: list[Op]) -> None:
    for key, value in new.items():
        if key not in old:
            ops.append({"op": "add", "path": _below(path, key), "value": value})
        elif value is not old[key] and value != old[key]:
            # On an object, `add` also replaces, and is shorter.
            _diff_values(old[key], value, _below(path, key), "add", ops)
    if old.keys() != new.keys():
        ops += [{"op": "remove", "path": _below(path, key)} for key in old if key not in new]


def _diff_values(old: Any, new: Any, path: str, setter: str, ops: list[Op]) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        _diff_objects(old, new, path, ops)
    elif not (_is_list(old) and _is_list(new) and old and new and _diff_lists(old, new, path, ops)):
        ops.append({"op": setter, "path": path, "value": new})


def _diff_lists(old: Any, new: Any, path: str, ops: list[Op]) -> bool:
    """False if it is best to send the whole new list."""
    if len(new) == len(old) + 1 and new[:-1] == old:
        ops.append({"op": "add", "path": f"{path}/-", "value": new[-1]})
    elif len(new) == len(old) - 1 and old[:-1] == new:
        ops.append({"op": "remove", "path": f"{path}/{len(new)}"})
    elif len(new) == len(old) and isinstance(new[0], dict):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before != after:
                _diff_values(before, after, f"{path}/{index}", "replace", ops)
    else:
        return False
    return True


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _below(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
