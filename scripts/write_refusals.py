"""Write the manual's list of refusals: `python -m scripts.write_refusals`."""

import ast
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import photosynthesis as ps
from photosynthesis_server.platform.errors import Refusal

# Each feature's refusals come with it.
import_module("photosynthesis_server.server.assembly")

TARGET = Path(__file__).resolve().parents[1] / "docs/refusals.md"
ERRORS = ("MalformedAction", "IllegalAction", "InvalidState", "InvalidRecord", "UnknownLevel")
OPENING = """\
<!-- Written by `python -m scripts.write_refusals`. -->
# Refusals

```json
{"code": "not_enough_light", "message": "Growing this tree takes 3 light; you have 2.",
 "details": {"verb": "grow", "cost": 3, "light": 2}}
```

Match on `code`, which is stable. `message` is English for people and may be reworded. `details`
holds the values in it, so that a client can say it in another language. An `invalid_request` that
passes a limit also has that `limit`, and a `rule`: `too_long`, `too_short`, `too_many`, `too_few`,
`too_high` or `too_low`.

## From the engine

The server passes these on: an `IllegalAction` as 409, and the others as 422. The details that
always come with a code are in brackets.
"""


def engine_refusals() -> dict[str, tuple[str, list[str]]]:
    """By code: the error that it is raised as, and the details that always come with it."""
    found: dict[str, tuple[str, list[str]]] = {}
    for path in sorted(Path(ps.__file__).parent.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            match call:
                case ast.Call(ast.Name(error), [ast.Constant(str(code)), *_]) if error in ERRORS:
                    details = [name for each in call.keywords for name in _names_in(each)]
                    earlier = found.get(code, (error, details))[1]
                    found[code] = error, [name for name in earlier if name in details]
    return found


def server_refusals() -> dict[str, tuple[int, str]]:
    """By code: the status and the message."""
    kinds = [Refusal, *Refusal.__subclasses__()]
    return {code: entry for kind in kinds for code, entry in kind.catalogue.items()}


def page() -> str:
    engine, server = defaultdict(list), defaultdict(list)
    for code, (error, details) in sorted(engine_refusals().items()):
        engine[error].append(f"`{code}`" + (f" ({', '.join(details)})" if details else ""))
    for code, (status, message) in sorted(server_refusals().items()):
        server[status].append(f"- `{code}`: {message}\n")
    return "".join(
        [
            OPENING,
            *(f"\n**`{error}`**: {', '.join(engine[error])}.\n" for error in ERRORS),
            "\n## From the server\n\nBy HTTP status. The names in braces are the details.\n",
            *(f"\n### {status}\n\n{''.join(server[status])}" for status in sorted(server)),
        ]
    )


def _names_in(keyword: ast.keyword) -> list[str]:
    """Its own, or those of the dict that it unpacks."""
    keys = getattr(keyword.value, "keys", [])
    return [keyword.arg] if keyword.arg else [key.value for key in keys if key]


if __name__ == "__main__":
    TARGET.write_text(page(), encoding="utf-8")
