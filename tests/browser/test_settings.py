"""Language, theme and installing."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.support.clients import Party


def test_language_and_theme_follow_the_browser_until_chosen(server, phone):
    page = phone(server.url, locale="de-CH", theme="dark")
    html = page.locator("html")
    expect(html).to_have_attribute("data-theme", "dark")
    press(page, "Einstellungen")
    page.get_by_role("radio", name="Tag").check()
    expect(html).to_have_attribute("data-theme", "light")
    page.get_by_label("Sprache").select_option(label="English")
    expect(page.get_by_role("heading", level=1)).to_have_text("Grow a forest with friends")

    page.goto(f"{server.url}/nowhere")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lost in the woods")
    expect(html).to_have_attribute("lang", "en")
    expect(html).to_have_attribute("data-theme", "light")


def test_a_game_starts_where_storage_is_blocked(server, phone):
    def block_storage(page):
        page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new DOMException("Blocked") } })""")

    party = Party(server, start=False)
    page = phone(f"{server.url}/t/{party.id}", party.host, before=block_storage)
    press(page, "Start with 2 players")
    expect(page.locator("game-table")).to_be_visible()


@pytest.mark.slow
@pytest.mark.full_chromium
def test_the_browser_finds_the_site_installable(server, phone):
    page = phone(server.url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
