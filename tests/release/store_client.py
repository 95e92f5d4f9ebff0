"""Stores what a release sends to a browser, so that an upgrade from it is tested without git.

`python -m tests.release.store_client COMMIT` runs that commit's server, and visits its pages.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.support.chromium import find_chromium
from tests.support.servers import ServerProcess
from tests.support.tunnels import Answer

CLIENTS = Path(__file__).with_name("clients")
PAGES = ("/", "/rules")
_OF_THE_CONNECTION = {"content-encoding", "content-length", "date"}


def stored_client(commit):
    """For `answering_on`."""
    answers = json.loads(gzip.decompress((CLIENTS / f"{commit}.json.gz").read_bytes()))
    return lambda address: Answer(*answers.get(urlsplit(address).path, (404, {})))


def paths_asked_for(url):
    paths = {"/sw.js", "/manifest.webmanifest"}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page(locale="en-GB")
        page.on("request", lambda request: paths.add(urlsplit(request.url).path))
        for path in PAGES:
            page.goto(url + path, wait_until="networkidle")
    return sorted(path for path in paths if not path.endswith(".png"))


def record(server, path):
    answer = server.client().http.get(server.url + path)
    headers = {k: v for k, v in answer.headers.items() if k not in _OF_THE_CONNECTION}
    return Answer(answer.status_code, headers, answer.text)


def main(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        code = {"PYTHONPATH": f"{folder}/app{os.pathsep}{folder}/engine"}
        with ServerProcess(f"sqlite:///{folder}/games.db", env=code) as server:
            answers = {path: record(server, path) for path in paths_asked_for(server.url)}
    CLIENTS.mkdir(exist_ok=True)
    content = gzip.compress(json.dumps(answers).encode(), mtime=0)
    (CLIENTS / f"{commit}.json.gz").write_bytes(content)


if __name__ == "__main__":
    main(sys.argv[1])
