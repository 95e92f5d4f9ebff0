"""Running the client's source in a page, which the server sends only packed."""

import subprocess

from tests.support.node import STATIC, require_package
from tests.support.waiting import PATIENCE


def import_source(page, source):
    """A handle on a module whose imports are relative to static/.

    It has its own copy of all that it imports, so it must load its own messages.
    """
    command = [require_package(".bin/esbuild"), "--bundle", "--format=esm"]
    script = subprocess.check_output(command, input=source.encode(), cwd=STATIC, timeout=PATIENCE)
    path = f"/source-{abs(hash(source))}.js"
    page.route(
        f"**{path}", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    return page.evaluate_handle("(path) => import(path)", path)
