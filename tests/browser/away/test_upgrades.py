"""An upgrade arrives at the next online start, and a page is always of one build."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from photosynthesis_server.server import assembly
from tests.browser.away.copies import (
    away_note,
    build_of,
    expect_build,
    forget_downloads,
    keep_offline,
    kept_paths,
    wait_for_copy,
)
from tests.browser.pages import ROOT
from tests.browser.test_notifications import deliver
from tests.release.store_client import stored_client
from tests.support.tunnels import answering_on, tunnel_page
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

EXTRA, DROPPED = "packed/extra.js", "packed/dropped.js"
REGISTRATIONS = """async () => (await navigator.serviceWorker.getRegistrations())
  .map(({ active }) => active?.state)"""


@pytest.fixture
def install(server, tmp_path, monkeypatch):
    """Starts the server anew with a client that has these files too, and gives its build."""

    def start(name, *files):
        static = tmp_path / name
        if not static.exists():
            shutil.copytree(ROOT / "static", static)
            for file in files:
                (static / file).write_text(name)
        server.stop()
        monkeypatch.setattr(assembly, "STATIC", static)
        return build_of(server.start())

    return start


def expect_offline_start(page, server, build):
    server.stop()
    forget_downloads(page)
    page.goto(server.url)
    expect(away_note(page)).to_be_visible()
    expect_build(page, build)


def read_extra(page, build):
    return page.evaluate("async (url) => (await fetch(url)).text()", f"/static/{build}/{EXTRA}")


def test_an_upgrade_and_a_downgrade_replace_the_copy_with_its_extras(server, phone, install):
    old = install("old", EXTRA, DROPPED)
    page = phone(server.url)
    assert keep_offline(page, EXTRA, DROPPED)
    other_tab = page.context.new_page()
    other_tab.goto(f"{server.url}/rules")
    expect_build(other_tab, old)

    for name in ("new", "old"):
        build = install(name, EXTRA)
        assert f'data-build="{build}"' in page.goto(server.url).text()
        wait_for_copy(page, server)
        expect_build(other_tab, build)
        expect_offline_start(page, server, build)
        assert read_extra(page, build) == name
        assert [path for path in kept_paths(page) if build not in path] == ["/"]
        page.goto("about:blank")


def test_an_interrupted_upgrade_leaves_the_old_copy_whole(server, phone, install):
    old = install("old", EXTRA)
    page = phone(server.url)
    assert keep_offline(page, EXTRA)
    page.goto("about:blank")

    new, (_, headers, body) = install("new", EXTRA), tunnel_page(200)
    last_file = f"**/{new}/{EXTRA}"
    page.context.route(last_file, lambda route: route.abort())
    page.goto(server.url)
    assert not keep_offline(page)
    page.context.route(last_file, lambda route: route.fulfill(headers=headers, body=body))
    assert not keep_offline(page)
    assert f"/static/{new}/packed/main.js" in kept_paths(page)
    server.stop()
    page.context.unroute_all()
    expect_offline_start(page, server, old)
    assert (keep_offline(page, EXTRA), read_extra(page, old)) == (True, "old")

    # The tab that was started from the copy moves on by itself.
    server.start()
    expect_build(page, new)
    wait_for_copy(page, server)
    expect_offline_start(page, server, new)
    assert read_extra(page, new) == "new"


@pytest.mark.full_chromium
@pytest.mark.parametrize("with_push", [True, False])
def test_an_upgrade_from_the_release_before_the_copy_and_back(server, phone, with_push):
    release = stored_client("d6aa970")
    old = json.loads(release("/api/v1/site").body)["build"]
    server.stop()
    with answering_on(server.port, release):
        page = phone(server.url, permissions=["notifications"])
        expect_build(page, old)
        if with_push:
            # As its settings do.
            page.evaluate("navigator.serviceWorker.register('/sw.js?language=en').then(() => {})")
            wait_for(lambda: page.evaluate(REGISTRATIONS) == ["activated"])
        page.goto("about:blank")

    new = build_of(server.start())
    assert f'data-build="{new}"' in page.goto(server.url).text()
    expect_build(page, new)
    wait_for_copy(page, server)
    assert page.evaluate(REGISTRATIONS) == ["activated"]
    expect_offline_start(page, server, new)
    if not with_push:
        return
    content = {"title": "Your turn", "body": "Ada and Bo", "url": "/", "tag": "table"}
    assert deliver(page, server, content)["title"] == "Your turn"

    with answering_on(server.port, release):
        expect_build(page, old)
        page.goto(f"{server.url}/rules")
        expect_build(page, old)
