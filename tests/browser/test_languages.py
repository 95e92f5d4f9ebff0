"""Friends at one table, each in their own language."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.support.clients import Party
from tests.support.groups import Circle
from tests.support.messages import phrases

CATALOGUE = re.compile(r"/packed/(?:later_)?([a-z]{2}(?:-[A-Z]{2})?)\.js")


def noting(loaded):
    return lambda page: page.on("request", lambda each: loaded.update(CATALOGUE.findall(each.url)))


@pytest.mark.parametrize(
    ("wanted", "language"), [(["it", "pt-PT", "en"], "pt-BR"), (["fr-CA", "en-CA"], "fr")]
)
def test_a_page_loads_the_nearest_language_and_no_other(server, phone, wanted, language):
    loaded = set()

    def before(page):
        noting(loaded)(page)
        page.add_init_script(
            f"Object.defineProperty(navigator, 'languages', {{ value: {json.dumps(wanted)} }})"
        )

    page = phone(f"{server.url}/rules", before=before)
    expect(page.get_by_role("heading", level=1)).to_have_text(phrases(language)["rules.title"])
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert loaded == {language}


def test_a_chosen_language_replaces_the_browsers(server, phone):
    page, loaded = phone(server.url, locale="de-DE"), set()
    press(page, "Einstellungen")
    choices = ["Deutsch", "English", "Español", "Français", "Português (Brasil)"]
    expect(page.get_by_label("Sprache").locator("option")).to_contain_text(choices)
    page.get_by_label("Sprache").select_option(label="Español")
    expect(page.get_by_role("heading", level=1)).to_have_text(phrases("es")["home.headline"])
    noting(loaded)(page)
    page.goto(f"{server.url}/rules")
    expect(page.get_by_role("heading", level=1)).to_have_text(phrases("es")["rules.title"])
    assert loaded == {"es"}


def test_an_invite_previews_in_its_senders_language_and_opens_in_the_readers(server, phone):
    party = Party(server, 1, start=False, seats=2)
    host = phone(f"{server.url}/t/{party.id}", party.host, locale="fr-FR")
    link = host.get_by_label(phrases("fr")["invite.link"], exact=True).input_value()
    link = server.url + link[link.index("/join/") :]
    title = phrases("fr")["unfurl.join.title"]
    assert f'"og:title" content="{title}"' in server.client().http.get(link).text
    friend = phone(link, locale="es-MX")
    friend.get_by_label(phrases("es")["guest.name"]).fill("Inés")
    press(friend, phrases("es")["join.sit"])
    expect(host.locator(".lobby-seats")).to_contain_text("Inés")


@pytest.mark.slow
def test_a_field_that_is_too_long_is_refused_in_the_readers_language(server, phone):
    circle, french = Circle(server, 2), phrases("fr")
    page = phone(f"{server.url}/g/{circle.id}", circle.admin, locale="fr-FR")
    press(page, french["group.menu"])
    page.get_by_role("button", name=french["group.webhook"]).click()
    page.get_by_label(french["webhook.url"]).fill("https://discord.com/api/webhooks/" + "1" * 500)
    press(page, french["webhook.connect"])
    too_long = french["refusal.invalid_request.too_long"].format(limit=500)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(too_long)
