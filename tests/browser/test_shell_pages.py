"""Every page and dialog around the game is accessible in both themes, and fits 320 pixels."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, press, sideways_scrollers
from tests.support.clients import Party

LONGEST = ["W" * 24, "W" * 24, "Wolfgang Amadeus Mozarts", "🌳" * 24]


def long_named_party(server, players=4, **options):
    party = Party(server, players, start=False, **options)
    for guest, name in zip(party.guests, LONGEST, strict=False):
        guest.command(party.id, "set_seat", seat_id=party.seat_id(guest), name=name)
        guest.command(party.id, "chat", text="W" * 60)
    return party


def narrow(visit, url, guest=None):
    """In German, whose words are the longer ones."""
    return visit(url, guest, size="narrow", locale="de")


def check(page, heading):
    expect(page.get_by_role("heading", name=heading).last).to_be_visible()
    assert sideways_scrollers(page) == [], heading
    assert accessibility_faults(page) == [], heading


def check_dialog(page, heading, *buttons):
    press(page, *buttons)
    expect(
        page.get_by_role("dialog", name=heading).locator(".dialog-body > *").first
    ).to_be_visible()
    check(page, heading)
    page.keyboard.press("Escape")


@pytest.mark.slow
def test_the_home_page_and_its_dialogs(server, visit):
    party = long_named_party(server, visibility="public")
    party.start()
    Party(server, 1, start=False, visibility="public")
    page = narrow(visit, server.url, party.host)
    for title in ("Deine Partien", "Öffentliche Tische"):
        expect(page.get_by_role("region", name=title)).to_be_visible()
    check(page, "Deine Partien")
    page = narrow(visit, server.url, server.guest("W" * 24))
    page.locator(".about-demo").scroll_into_view_if_needed()
    forest = page.get_by_role("img", name="Der Wald mitten in einer Partie")
    drawn = forest.inner_html()
    press(page, "Sonne weiterziehen")
    assert forest.inner_html() != drawn
    check(page, "Öffentliche Tische")
    check_dialog(page, "Aufzeichnung öffnen", "Aufzeichnung öffnen")
    check_dialog(page, "Einstellungen", "Einstellungen")
    check_dialog(page, "Auf anderem Gerät", "Einstellungen", "Auf anderem Gerät spielen")


@pytest.mark.slow
def test_invitations_and_error_pages(server, visit):
    party = long_named_party(server, 3, seats=4, spectators=False)
    page = narrow(visit, f"{server.url}/join/{party.invite}", server.guest("W" * 24))
    check(page, "lädt dich zum Spielen ein")
    check_dialog(page, "Um einen Platz bitten", "Ich hatte hier einen Platz")
    party.start()
    for path, heading in {
        f"/join/{party.invite}": "Diese Partie läuft schon",
        f"/t/{party.id}": "nur für Mitspielende",
        f"/device#{party.host.post('/me/links')['secret']}": "weitermachen?",
        "/nowhere": "Im Wald verlaufen",
    }.items():
        page.goto(server.url + path)
        check(page, heading)


def open_lobby(server, visit):
    party = long_named_party(server, 3, seats=4, pace={"kind": "live"})
    page = narrow(visit, f"{server.url}/t/{party.id}", party.host)
    page.get_by_text("Ein Link nur zum Zuschauen").click()
    page.get_by_text("Mehr", exact=True).click()
    return page


def test_the_lobby(server, visit):
    check(open_lobby(server, visit), "Lade deine Freunde ein")


@pytest.mark.slow
def test_the_lobbys_dialogs_and_a_spectators_lobby(server, visit):
    page = open_lobby(server, visit)
    check_dialog(page, "Scannen", "QR-Code")
    seats = page.get_by_role("list", name="Plätze").get_by_role("listitem")
    for index, heading in {0: "W (Eiche)", 1: "W (Fichte)", 3: "Diesen Platz besetzen"}.items():
        seats.nth(index).click()
        check_dialog(page, heading)
    check(narrow(visit, page.url), "Du schaust zu")


@pytest.mark.slow
def test_the_notices_and_dialogs_around_a_game(server, visit):
    party = long_named_party(server, pace={"kind": "live"})
    party.start()
    watcher = server.guest("W" * 24)
    watcher.command(party.id, "ask_seat", seat_id=party.seat_id(party.guests[1]))
    party.guests[3].command(party.id, "leave")
    party.host.command(party.id, "pause")
    with watcher.socket(party.id):
        page = narrow(visit, f"{server.url}/t/{party.id}", party.host)
        expect(page.locator("game-table")).to_be_visible()
        assert sideways_scrollers(page) == []
        assert accessibility_faults(page) == []
        check_dialog(page, "Leute", "Leute, 1 schaut zu")
    check_dialog(page, "Chat", "Chat, 3 ungelesen")
    check_dialog(page, "Menü", "Menü")
    check_dialog(
        page, "Zuschauer einladen", "Menü", "Teilen und andere Bildschirme", "Zuschauer einladen"
    )
    check_dialog(
        page, "Die Partie abbrechen?", "Menü", "Gehen oder Partie beenden", "Partie abbrechen"
    )
