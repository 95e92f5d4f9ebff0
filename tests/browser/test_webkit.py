"""Every iPhone runs WebKit. This is its GTK port, on a virtual screen."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.game.table import DOUBLE_TAP_MS, TWO, actions_at, states
from tests.browser.pages import PATIENCE_MS
from tests.support.clients import Party
from tests.support.waiting import wait_for

pytestmark = [
    pytest.mark.slow,
    # Selenium's own driver for WebKitGTK sets this off.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

ROUNDS = 4
_HEAR_FAULTS = """window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));"""
_PIECES = """return Object.fromEntries([...document.querySelectorAll("[data-space]")]
  .filter((cell) => cell.dataset.piece)
  .map((cell) => [cell.dataset.space, cell.dataset.piece.split(" ")[1]]))"""


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and (driver := shutil.which("WebKitWebDriver"))):
        pytest.skip("WebKitGTK's driver is not installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    plain = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    own = {"DISPLAY": display, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with webdriver.WebKitGTK(options, Service(driver, env=plain | own)) as started:
        started.set_window_size(450, 800)
        yield started


def test_a_friend_joins_by_invite_and_plays_several_rounds(webkit, server):
    wait = WebDriverWait(webkit, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])

    def find(selector):
        return wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, selector))

    def tap(selector, after_ms=DOUBLE_TAP_MS):
        target = find(f'{selector}:not([aria-disabled="true"])')
        # By default slow enough to be neither a double tap nor a late one.
        webdriver.ActionChains(webkit, 0).pause(after_ms / 1000).click(target).perform()

    party = Party(server, 1, start=False, rules=TWO["rules"])
    webkit.get(f"{server.url}/join/{party.invite}")
    find("input[name=name]").send_keys("Bo")
    tap("form button.primary")
    find(".lobby")
    webkit.execute_script(_HEAR_FAULTS)
    party.start()
    assert "collect them for points" in find(".tip").text

    history = states(TWO)
    for ply, (action, state) in enumerate(zip(TWO["actions"], history, strict=False)):
        if state.round > ROUNDS:
            break
        verb, *words = action.split()
        if state.turn == 0:
            party.host.act(party.id, action)
            continue
        find(".surface.acting")
        if verb == "end":
            tap('[data-do="end"]')
            if webkit.find_elements(By.CSS_SELECTOR, ".end-warning"):
                tap('[data-do="end"]')
        else:
            for word in words:
                tap(f'[data-do="buy-{word}"]' if verb == "buy" else f'[data-space="{word}"]')
            # One's own tap brought this button, so it takes the next at once.
            tap('[data-do="confirm"]', after_ms=0)
        wait_for(lambda ply=ply: actions_at(party) == TWO["actions"][: ply + 1], action)

    board = {space: occupant.piece for space, occupant in state.board.items()}
    wait.until(lambda _: webkit.execute_script(_PIECES) == board)
    end = find('[data-do="end"]').rect
    assert end["y"] + end["height"] <= webkit.execute_script("return innerHeight")
    assert find('[data-space="d4"]').rect["width"] > 35
    assert webkit.execute_script("return faults") == []
