import re

from tests.support.node import STATIC, run_module

TWO_CALLS_AT_ONCE = """
import "../tests/client/fake-page.js";
const fetched = [];
globalThis.fetch = async (url) => {
  fetched.push(url.split("/static/").at(-1));
  return { ok: true, text: () => "" };
};
const { load } = await import("./browser/load.js");
const calls = [1, 2].map(() => load(() => import("./rules/numbers.js")));
const modules = await Promise.all(calls);
console.log(JSON.stringify([modules.map(({ MAX_LIGHT }) => MAX_LIGHT), fetched]));
"""


def test_every_call_that_waits_for_a_module_gets_it_from_one_download():
    assert run_module(TWO_CALLS_AT_ONCE) == [[20, 20], ["rules/numbers.js"]]


def test_every_load_is_written_so_that_its_path_can_be_read():
    source = "".join(path.read_text() for path in STATIC.rglob("*.js"))
    paths = re.findall(r'(?<![\w#])load\((?!\))\s*(?:\(\) =>\s*import\("\.+/(.+?)"\))?', source)
    assert paths
    assert [path for path in paths if not (STATIC / path).is_file()] == []
