"""Looking at the copy of the site that a browser keeps."""

from playwright.sync_api import expect

from photosynthesis_server.platform.web.assets import Assets
from tests.support.waiting import wait_for

_KEPT = """async () => {
  const { root, build } = document.documentElement.dataset;
  const copy = await caches.open(`photosynthesis${root}`);
  const paths = (await copy.keys()).map(({ url }) => new URL(url).pathname.slice(root.length));
  return [paths, (await (await copy.match(`${root}/`))?.text()) ?? ""];
}"""
_KEEP = """async (names) => {
  const { root, build } = document.documentElement.dataset;
  return (await import(`${root}/static/${build}/packed/later.js`)).keepOffline(names);
}"""


def build_of(server):
    return server.parts[Assets].build


def kept_paths(page):
    return page.evaluate(_KEPT)[0]


def keep_offline(page, *names):
    return page.evaluate(_KEEP, names)


def wait_for_copy(page, server, languages="en"):
    """Until the page has made it by itself. The browser's own cache then has nothing to add."""
    marks = (f'data-build="{build_of(server)}"', f'data-kept="{languages}"')
    wait_for(lambda: all(mark in page.evaluate(_KEPT)[1] for mark in marks), "the copy")
    forget_downloads(page)


def forget_downloads(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def away_note(page):
    return page.get_by_role("alert").filter(has_text="The server is away")


def expect_build(page, build):
    """The page is of this build, and so is every file that it has loaded."""
    expect(page.locator("html")).to_have_attribute("data-build", build)
    expect(page.locator("h1").first).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {url.split("/")[4] for url in loaded if url.endswith((".js", ".css"))} == {build}
