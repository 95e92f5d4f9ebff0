"""The check that `npm run check` makes for Safari 16 can fail."""

import shutil
import subprocess

import pytest

from tests.browser.pages import ROOT
from tests.support.waiting import PATIENCE


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules/css-tree").exists()),
    reason="Node or its packages are not installed: run `npm ci`",
)
def test_what_safari_16_lacks_is_found(tmp_path):
    (tmp_path / "a.js").write_text("[1].at(0);\ndocument.body.showPopover();\n/(?<=a)b/;")
    (tmp_path / "a.css").write_text("a { inset: 0 }\nb { color: color-mix(in srgb, red, blue) }")
    command = ["node", ROOT / "tests/browser/safari.js", "."]
    check = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert check.returncode == 1
    assert [
        line.removesuffix(" is not in Safari 16") for line in sorted(check.stderr.splitlines())
    ] == [
        "a.css:2: color-mix()",
        "a.js:2: HTMLElement.showPopover",
        "a.js:3: lookbehind",
    ]
