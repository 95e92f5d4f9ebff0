"""Running the client's modules in Node, where no browser is needed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from .waiting import PATIENCE

STATIC = Path(__file__).parents[2] / "static"


def require_package(name):
    """Its path in node_modules/."""
    path = STATIC.parent / "node_modules" / name
    if not (shutil.which("node") and path.exists()):
        pytest.skip("Node or its packages are not installed: run `npm ci`")
    return path


def run_module(source):
    """What a module prints, read as JSON. Its imports are relative to static/."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    command = ["node", "--input-type=module", "--eval", source]
    return json.loads(subprocess.check_output(command, cwd=STATIC, timeout=PATIENCE))
