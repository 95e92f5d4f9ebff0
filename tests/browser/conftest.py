import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import HOME_NETWORK_NAME, PATIENCE_MS, Visitors
from tests.support.servers import ServerThread

expect.set_options(timeout=PATIENCE_MS)

FLAGS = [f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1", "--no-proxy-server"]
PROGRAMS = ("chromium", "chromium-browser", "google-chrome")


# Playwright runs an event loop in this thread, so it must end before other folders' tests begin.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        places = [os.environ.get("CHROMIUM"), *map(shutil.which, PROGRAMS)]
        places.append(playwright.chromium.executable_path)
        program = next((place for place in places if place and Path(place).exists()), None)
        if not program:
            pytest.skip("Chromium is not installed: put it on PATH, or name it in CHROMIUM")
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Shared by a file's tests. Its clock stands still until `server.advance`."""
    with ServerThread(f"sqlite:///{tmp_path_factory.mktemp('site') / 'games.db'}") as running:
        yield running


@pytest.fixture
def visit(browser):
    """`visit(url, guest, size="phone")` opens a page in a browser of its own.

    A script error, a blocked resource or a request to another origin fails the test.
    """
    visitors = Visitors(browser)
    yield visitors.visit
    assert visitors.close() == []
