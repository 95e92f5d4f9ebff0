import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.waiting import PATIENCE


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_queue_of_commands():
    command = ["node", Path(__file__).with_name("outbox.test.js")]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode == 0, run.stdout + run.stderr
