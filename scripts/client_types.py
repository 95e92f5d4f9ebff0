"""Write the client's types from the published schemas. `scripts/check` does this first."""

import json
import subprocess
from pathlib import Path
from typing import Any

from photosynthesis_server.features.play.messages import socket_schema
from photosynthesis_server.platform.clock import system_clock
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.server.application import create_app
from photosynthesis_server.server.assembly import assemble

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "static/api/generated.d.ts"
# A request may leave out these models' defaults, but the server always sends every field.
SENT_IN_FULL = ("SettledOptions", "RuleOptions", "Live")


def description() -> dict[str, Any]:
    """The OpenAPI description, with the socket's messages among its models."""
    api = create_app(assemble(Settings(), system_clock)).openapi()
    socket = json.dumps(socket_schema()["$defs"]).replace("#/$defs/", "#/components/schemas/")
    models = dict(sorted({**json.loads(socket), **api["components"]["schemas"]}.items()))
    for name in SENT_IN_FULL:
        models[name]["required"] = list(models[name]["properties"])
    models["Slow"]["required"] = ["kind", "days"]
    for model in models.values():
        for field in model.get("properties", {}).values():
            # The generator ignores propertyNames, so a count for each piece is spelled out.
            if keys := field.get("propertyNames", {}).get("enum"):
                value = field.pop("additionalProperties")
                field.update(properties=dict.fromkeys(keys, value), required=keys)
    return {**api, "paths": dict(sorted(api["paths"].items())), "components": {"schemas": models}}


def generate() -> str:
    command = [ROOT / "node_modules/.bin/openapi-typescript", "--default-non-nullable=false"]
    source = json.dumps(description()).encode()
    types = subprocess.run(command, input=source, stdout=subprocess.PIPE, check=True).stdout
    return types.decode()


if __name__ == "__main__":
    TARGET.write_text(generate(), encoding="utf-8")
