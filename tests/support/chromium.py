"""Where the browser tests find Chromium. `CHROMIUM` may name it."""

import os
import shutil

from playwright.sync_api import sync_playwright

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_quick_chromium():
    """The headless shell takes a quarter less time, but cannot notify or install a page."""
    shell = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return shell or find_chromium()


def find_chromium():
    for name in (os.environ.get("CHROMIUM"), *PROGRAMS):
        if name and (program := shutil.which(name)):
            return program
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)
