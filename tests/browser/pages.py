"""Opening pages as different people, and the checks that every page must pass."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from photosynthesis_server.features.guests.dependencies import COOKIE
from tests.support.messages import phrases

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 60_000

# Chromium maps this name to loopback, but treats it as any other plain HTTP site.
HOME_NETWORK_NAME = "forest.test"

SIZES = {
    "narrow": (320, 568),
    "phone": (360, 640),
    "tall": (390, 780),
    "landscape": (844, 390),
    "low": (640, 360),
    "tablet": (768, 1024),
    "desktop": (1440, 900),
    "television": (1920, 1080),
}

# The browser logs these itself: for refusals and outages, which the page handles, and plain HTTP.
_NETWORK_NOISE = re.compile(
    "Failed to load resource|WebSocket (connection to|is already in)|The Cross-Origin-Opener-Policy"
    "|Refused to apply style from .*application/json"
)

_NO_TIPS = "try { localStorage['photosynthesis.tips'] ??= 'false' } catch {}"

# The page takes no tap on a control that has just come or changed, and a test is quicker than any
# eye. So by this clock, each tap comes a minute after all that it follows on the screen. The time
# between two taps stays as it is.
_LOOKS_BEFORE_TAPPING = """Object.defineProperty(MouseEvent.prototype, "timeStamp", {
  get() { return Reflect.get(Event.prototype, "timeStamp", this) + 60_000; },
});"""


class Visitors:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._faults = []

    def visit(
        self,
        url,
        guest=None,
        *,
        size="desktop",
        theme="light",
        before=None,
        tips=False,
        hasty=False,
        **options,
    ):
        """`before(page)` runs ahead of the first request. Other options are Playwright's.

        A `hasty` visitor's taps have their real times, and so can come too soon after a change.
        """
        width, height = SIZES[size]
        defaults = {"locale": "en-GB", "reduced_motion": "reduce", "has_touch": size != "desktop"}
        # A service worker's requests pass by a test's routes.
        defaults["service_workers"] = "block"
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, color_scheme=theme, **defaults | options
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if guest:
            cookie = {"name": COOKIE, "value": guest.token, "httpOnly": True}
            context.add_cookies([{**cookie, "domain": urlsplit(url).hostname, "path": "/"}])
        if not tips:
            context.add_init_script(_NO_TIPS)
        if not hasty:
            context.add_init_script(_LOOKS_BEFORE_TAPPING)
        context.on("console", self._hear)
        context.on("weberror", lambda error: self._faults.append(error.error.stack or error.error))
        page = context.new_page()
        if before:
            before(page)
        page.goto(url)
        return page

    def close(self):
        faults = list(self._faults)
        for context in self._contexts:
            context.close()
        return faults

    def _hear(self, message):
        if message.type == "error" and not _NETWORK_NOISE.match(message.text):
            self._faults.append(message.text)


def answering(content):
    """For `page.route`: answer with this JSON, marked as the server marks its own."""
    name = "photosynthesis-build"
    return lambda route: route.fulfill(json=content, headers={name: route.request.headers[name]})


def resize(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    # The table is drawn again when its layout changes, which the browser tells it before a frame.
    page.evaluate("new Promise(requestAnimationFrame)")
    return width, height


def set_font_size(page, pixels):
    """The browser's own setting, which media queries follow too."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
    expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")


def press(scope, *names):
    """Click the button of each name in turn, in the topmost dialog if a page has one open."""
    for name in names:
        button(scope, name).click()


def button(scope, name):
    reachable = "xpath=self::*[ancestor::dialog[@open] or not(/descendant::dialog[@open])]"
    return scope.get_by_role("button", name=name, exact=True).locator(reachable).last


@cache
def _axe():
    path = ROOT / "node_modules/axe-core/axe.min.js"
    if not path.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    return path.read_text()


_RUN_AXE = """async () => {
  const root = document.documentElement;
  const before = root.dataset.theme;
  const found = [];
  for (const theme of ["light", "dark"]) {
    root.dataset.theme = theme;
    // A theme changes colours only, so the second pass needs only the rules about colour.
    const only = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const options = { resultTypes: ["violations"], ...only };
    const { violations } = await axe.run(document, options);
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${theme}: ${id}: ${node.target}: ${node.failureSummary}`));
    }
  }
  root.dataset.theme = before;
  return found;
}"""


def accessibility_faults(page):
    """What axe-core finds on the page as it stands, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(_RUN_AXE)


_FIND_OVERFLOW = """() => [...document.querySelectorAll("html, body *:not(svg *)")]
  .filter((element) => {
    const { overflowX, textOverflow } = getComputedStyle(element);
    const frame = element.matches("html, main, dialog") || /auto|scroll/.test(overflowX);
    const field = element.matches("input, textarea, select") || textOverflow === "ellipsis";
    return frame && !field && element.scrollWidth > element.clientWidth + 1;
  })
  .map((element) => `${element.localName}.${element.className}`)"""


def sideways_scrollers(page):
    """The parts of the page that are wider than the room they have."""
    return page.evaluate(_FIND_OVERFLOW)


_FIND_UNSEEN = """(targets) => {
  // A note that lets taps through hides what is under it all the same.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  const shows = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const paints = (node) =>
    shows(node) && getComputedStyle(node).backgroundColor !== "rgba(0, 0, 0, 0)";
  const seen = (target) => [0.25, 0.75].every((down) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const stack = document.elementsFromPoint(x + width / 2, y + height * down);
    const over = stack.slice(0, stack.indexOf(target)).filter((node) => !target.contains(node));
    return shows(target) && stack.includes(target) && !over.some(paints);
  });
  const unseen = targets.filter((target) => !seen(target));
  document.adoptedStyleSheets = [];
  return unseen.map((target) => target.ariaLabel || target.textContent);
}"""


def unseen(targets):
    """Those of a locator's elements that are covered, transparent or out of view."""
    assert targets.count() > 0
    return targets.evaluate_all(_FIND_UNSEEN)


_LAYOUT = (Path(__file__).parent / "layout.js").read_text().replace("export ", "")


def layout_faults(page):
    """The text that is cut off, covered, out of its box or broken in mid-word."""
    script = f"(phrases) => {{ {_LAYOUT}; return layoutFaults(JSON.parse(phrases)); }}"
    return page.evaluate(script, _whole_phrases(page.evaluate("document.documentElement.lang")))


@cache
def _whole_phrases(language):
    """Not the names that stand in for a person's, which are shortened like those."""
    names = ("bot.", "level.", "names.", "tutorial.learner", "group.name_example")
    whole = (text for key, text in phrases(language).items() if not key.startswith(names))
    return json.dumps([text for text in whole if isinstance(text, str) and len(text) < 80])


def told(page, text):
    """A note that the page has shown. It fades, but its copy for screen readers stays."""
    return page.get_by_role("log").get_by_text(text, exact=True)


def keep_notes(page):
    """From now on, what would go away after some seconds stays."""
    page.evaluate(
        """() => {
          const wait = setTimeout;
          window.setTimeout = (then, delay) => (delay > 1000 ? 0 : wait(then, delay));
        }"""
    )


def stop_clock(page):
    """Stop an installed clock where it stands. Aiming at a moment ahead would race with it."""
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    page.clock.set_system_time(now)


def table_id(page):
    page.wait_for_url(re.compile("/t/"))
    return page.url.rsplit("/", 1)[1]


def guest_of(page, server):
    """An API client for whoever this page's browser is."""
    (cookie,) = page.context.cookies()
    client = server.client(cookie["value"])
    client.id = client.get("/me")["id"]
    return client
