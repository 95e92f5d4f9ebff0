"""Where the browser tests find Chromium. `CHROMIUM` may name it."""

import os
import shutil

from playwright.sync_api import sync_playwright

# The headless shell will not do: it has no notifications.
PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium():
    for name in (os.environ.get("CHROMIUM"), *PROGRAMS):
        if name and (program := shutil.which(name)):
            return program
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)
