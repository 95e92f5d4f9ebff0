"""Draw the app icons and the picture for chat apps from the site's own art.

.venv/bin/python scripts/draw_images.py
"""

import shutil
from pathlib import Path

from playwright.sync_api import Page, Route, sync_playwright

STATIC = Path(__file__).parent.parent / "static"

UNFURL = """
<link rel="stylesheet" href="/styles.css">
<style>
  body { height: 630px; overflow: hidden }
  h1 { position: absolute; top: 64px; right: 60px; font-size: 92px; letter-spacing: -0.02em }
  .scene-cloud { display: none }
</style>
<script type="module">
  import { forestScene } from "/art/scene.js";
  const scene = forestScene();
  scene.setAttribute("viewBox", "0 12 800 420");
  document.body.prepend(scene);
</script>
<h1>Photosynthesis</h1>
"""

# The tree stays within the middle, which launchers keep when they crop to a circle.
ICON = """
<body style="margin: 0; display: grid; height: 100vh; background: #35663a">
<img src="/images/icon.svg" style="width: 76%; margin: auto">
"""


def draw(page: Page, name: str, html: str, width: int, height: int) -> None:
    def serve(route: Route) -> None:
        if path := route.request.url.removeprefix("http://localhost/"):
            route.fulfill(path=STATIC / path)
        else:
            route.fulfill(body=f"<!doctype html>{html}", content_type="text/html")

    page.route("**", serve)
    page.set_viewport_size({"width": width, "height": height})
    page.goto("http://localhost/", wait_until="networkidle")
    page.screenshot(path=STATIC / "images" / name)
    page.unroute("**")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(reduced_motion="reduce")
        draw(page, "unfurl.png", UNFURL, 1200, 630)
        for size in (192, 512):
            draw(page, f"icon-{size}.png", ICON, size, size)


if __name__ == "__main__":
    main()
