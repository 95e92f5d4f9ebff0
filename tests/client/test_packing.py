"""scripts/pack.js leaves nothing out, and its check can fail."""

import re
import shutil
import subprocess

from tests.support.node import STATIC, require_package
from tests.support.waiting import PATIENCE


def test_the_check_names_what_is_stale_until_it_is_packed(tmp_path):
    (tmp_path / "node_modules").symlink_to(require_package("esbuild").parent)
    shutil.copy(STATIC.parent / "package.json", tmp_path)
    shutil.copytree(STATIC.parent / "scripts", tmp_path / "scripts")
    static = shutil.copytree(STATIC, tmp_path / "static")

    def pack(*flags):
        command = ["node", tmp_path / "scripts/pack.js", *flags]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        return done.returncode, set(re.findall(r"\w+\.(?:js|css)(?=[,)])", done.stderr))

    assert pack() == (0, set())
    with (static / "watch/watch.css").open("a") as sheet:
        sheet.write(".new { color: red }")
    with (static / "browser/startup.js").open("a") as script:
        script.write("console.log(1);")
    (static / "packed/left.js").write_text("")
    stale = {"styles.css", "startup.js", "left.js"}
    assert [pack("--check"), pack("--check")] == [(1, stale)] * 2
    assert [pack(), pack("--check")] == [(0, set())] * 2


def test_every_style_sheet_is_listed_once():
    lists = {"styles.css", "later.css"}
    imports = "".join((STATIC / name).read_text() for name in lists)
    listed = re.findall(r'@import "\./(.+)";', imports)
    sheets = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.css")}
    assert sorted(listed) == sorted(sheets - lists - {f"packed/{name}" for name in lists})
