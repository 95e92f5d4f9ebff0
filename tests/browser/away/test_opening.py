"""After one visit, the site opens with the server gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.away.copies import (
    away_note,
    build_of,
    forget_downloads,
    keep_offline,
    kept_paths,
    wait_for_copy,
)
from tests.browser.pages import (
    HOME_NETWORK_NAME,
    accessibility_faults,
    layout_faults,
    press,
    table_id,
)
from tests.browser.source import import_source
from tests.support.clients import Party
from tests.support.games import play
from tests.support.groups import Circle
from tests.support.servers import ServerThread
from tests.support.tunnels import Answer, answering_on, asleep_on, tunnel_json, tunnel_page

EXTRA = "images/icon-512.png"
ASK = """async ({ api }, [method, path]) => api(method, path).catch(({ code }) => code)"""


def visited(server, phone, path="/", guest=None):
    page = phone(server.url + path, guest)
    wait_for_copy(page, server)
    return page


def api_of(page):
    """The client's own `api`, which gives a refusal's code."""
    client = import_source(page, 'export { api } from "./api/http.js";')
    return lambda method, path: client.evaluate(ASK, [method, path])


def expect_no_table(page):
    page.get_by_label("Your name").fill("Ada")
    press(page, "Play with friends")
    expect(page.locator(".form-error").first).to_contain_text("The server cannot be reached")


def test_the_home_page_the_rules_and_the_tutorial_open_and_recover(server, phone):
    page, failed = visited(server, phone), []
    server.stop()
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto(f"{server.url}/learn")
    expect(page.get_by_role("dialog").get_by_role("grid")).to_be_visible()
    page.goto(f"{server.url}/rules")
    expect(page.locator(".rules-pieces")).to_be_visible()
    page.goto(server.url)
    expect(away_note(page)).to_contain_text("practice, the rules and the tutorial work")
    expect(page.get_by_text("could not be loaded")).to_be_hidden()
    expect_no_table(page)
    assert [url for url in failed if "/static/" in url] == []

    server.start()
    expect(away_note(page)).to_have_count(0)
    press(page, "Play with friends")
    assert server.client().view(table_id(page))["seats"][0]["name"] == "Ada"


@pytest.mark.slow
def test_practice_is_kept_with_its_bots_during_its_first_visit(server, phone):
    page = visited(server, phone, "/practice")
    expect(page.get_by_text("now work with no network")).to_be_visible()
    server.stop()
    forget_downloads(page)
    bots = import_source(page, 'export { Bots } from "./bots/bots.js";')
    game = play([]).to_dict()
    turn = bots.evaluate("({ Bots }, game) => new Bots().turn(game, 'strong', 1)", game)
    assert [action.split()[0] for action in turn] == ["place"]
    page.goto(f"{server.url}/practice#puzzle")
    page.reload()
    expect(page.get_by_role("grid")).to_be_visible()


@pytest.mark.slow
def test_a_group_is_visit_enough_and_only_what_is_public_is_kept(server, phone):
    circle = Circle(server)
    page = visited(server, phone, f"/g/{circle.id}", circle.admin)
    puzzles, folder = server.client().get("/puzzles"), f"/static/{build_of(server)}/"
    assert [path for path in kept_paths(page) if not path.startswith(folder)] == ["/"]
    assert [path for path in kept_paths(page) if re.search(r"[/_]de\.js|bots|npz", path)] == []
    api = api_of(page)
    server.stop()
    assert (api("GET", "/puzzles"), api("GET", "/me")) == (puzzles, "offline")
    with answering_on(server.port, lambda _: tunnel_json(200)):
        assert api("GET", "/puzzles") == puzzles
    with asleep_on(server.port):
        assert api("GET", "/puzzles") == puzzles


@pytest.mark.slow
def test_a_tunnels_own_page_counts_as_the_server_being_away(server, phone):
    page = visited(server, phone)
    api = api_of(page)
    server.stop()
    answers = [*map(tunnel_page, (502, 530, 404, 403, 200)), *map(tunnel_json, (404, 200))]
    for answer in [*answers, Answer(204, {})]:
        with answering_on(server.port, lambda _, answer=answer: answer):
            assert {api("GET", "/invites/AAAA-AAAA"), api("POST", "/tables")} == {"offline"}
    for answer in answers:
        with answering_on(server.port, lambda _, answer=answer: answer):
            page.goto(server.url)
            expect(away_note(page)).to_be_visible()
    assert (accessibility_faults(page), layout_faults(page)) == ([], [])


@pytest.mark.slow
def test_a_sleeping_server_is_not_waited_for(server, phone):
    page = visited(server, phone)
    server.stop()
    with asleep_on(server.port):
        page.goto(server.url)
        expect(away_note(page)).to_be_visible()
        expect_no_table(page)
        assert keep_offline(page)
    server.start()
    expect(away_note(page)).to_have_count(0)


@pytest.mark.slow
def test_our_404_and_a_proxys_sign_in_are_shown(server, phone):
    page = visited(server, phone)
    for path in ("/nowhere", "/rules/nowhere"):
        assert page.goto(server.url + path).status == 404
        expect(page.locator("html:not([data-kept]) .notice")).to_be_visible()
    server.stop()
    theirs = page.get_by_role("heading", name="The tunnel's own page")
    redirect = Answer(302, {"location": "/oauth2/start"})
    with answering_on(server.port, lambda path: redirect if path == "/" else tunnel_page(403)):
        page.goto(server.url)
        expect(theirs).to_be_visible()
        assert page.url == f"{server.url}/oauth2/start"
    with answering_on(server.port, lambda _: tunnel_page(403)):
        page.goto(server.url)
        page.get_by_role("link", name="See what answers in its place").click()
        expect(theirs).to_be_visible()
    with answering_on(server.port, lambda _: tunnel_page(401, **{"www-authenticate": "Bearer"})):
        page.goto(server.url)
        expect(theirs).to_be_visible()


@pytest.mark.slow
def test_what_cannot_be_reached_says_so_and_opens_when_it_can(server, phone):
    circle, lobby = Circle(server, 5), Party(server, 1, start=False)
    table = circle.split(circle.guests[:2], circle.guests[2:])[0].sit()
    evening = circle.read("/evening")["latest"]
    pages = {
        f"/t/{table.id}": ("This table cannot be reached", "game-table"),
        f"/join/{lobby.invite}": ("This invitation cannot be opened yet", ".notice form"),
        f"/g/{circle.id}": ("This group cannot be reached", "h1:has-text('Tuesday')"),
        f"/evening/{evening['id']}": ("This evening cannot be reached", ".evening-head"),
    }
    context = visited(server, phone, "/rules", circle.admin).context
    tabs = {path: context.new_page() for path in pages}
    server.stop()
    with answering_on(server.port, lambda _: tunnel_page(404)):
        for path, tab in tabs.items():
            tab.goto(server.url + path)
            expect(tab.get_by_role("heading")).to_have_text(pages[path][0])
            expect(away_note(tab)).to_contain_text("opens by itself")
            practise = tab.get_by_role("link", name="Practise meanwhile")
            expect(practise).to_have_attribute("href", "/practice")
            expect(tab.locator(".dots")).to_be_hidden()
        assert (accessibility_faults(tab), layout_faults(tab)) == ([], [])
    server.start()
    for path, tab in tabs.items():
        expect(tab.locator(pages[path][1])).to_be_visible()
        expect(away_note(tab)).to_have_count(0)
        assert "cannot" not in tab.title()


@pytest.mark.slow
def test_a_first_game_gets_the_copy_later_and_tells_of_a_long_outage(server, phone):
    party, asked = Party(server), []

    def watch(page):
        page.clock.install()
        page.context.on("request", lambda request: asked.append(request.url))

    page = phone(f"{server.url}/t/{party.id}", party.host, before=watch)
    expect(page.locator(".dial")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert [url for url in asked if re.search("later|sw|puzzles", url.rsplit("/")[-1])] == []
    page.clock.fast_forward(60_000)
    wait_for_copy(page, server)

    party.play("place a1")
    expect(page.get_by_role("status").first).to_be_empty()
    server.stop()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    page.clock.fast_forward(10_000)
    note = page.get_by_role("alert").filter(has_text="The server cannot be reached")
    expect(note.get_by_role("link", name="Practise meanwhile")).to_be_visible()
    expect(page.locator(".dial")).to_be_visible()
    server.start()
    expect(note).to_have_count(0)


@pytest.mark.slow
def test_the_copy_follows_the_language_and_does_without_one_that_it_lacks(server, phone):
    page = visited(server, phone, "/rules")
    server.stop()
    press(page, "Settings")
    with page.expect_event("load"):
        page.get_by_label("Language").select_option("de")
    expect(page.get_by_role("link", name="Rules")).to_be_visible()

    server.start()
    page.reload()
    wait_for_copy(page, server, "de en")
    server.stop()
    page.goto(server.url)
    expect(page.get_by_role("alert").filter(has_text="Der Server ist gerade weg")).to_be_visible()


@pytest.mark.slow
def test_extra_files_are_kept_when_asked_for_and_only_if_they_are_ours(server, phone):
    page = phone(f"{server.url}/t/{Party(server).id}")
    address = f"/static/{build_of(server)}/{EXTRA}"
    assert keep_offline(page)
    assert address not in kept_paths(page)
    assert not keep_offline(page, "packed/nothing.js")
    script = page.request.get(f"{server.url}/sw.js").text()
    server.stop()
    assert (keep_offline(page), keep_offline(page, EXTRA)) == (True, False)
    # It lets the worker through, and has the browser cache its page for everything else.
    worker = Answer(200, {"content-type": "text/javascript"}, script)
    lasting = tunnel_page(200, **{"cache-control": "max-age=600"})
    with answering_on(server.port, lambda path: worker if "/sw.js" in path else lasting):
        assert not keep_offline(page, EXTRA)
    assert address not in kept_paths(page)

    server.start()
    assert keep_offline(page, EXTRA)
    server.stop()
    forget_downloads(page)
    assert keep_offline(page, EXTRA)
    assert "PNG" in page.evaluate("async (url) => (await fetch(url)).text()", address)[:8]


def test_plain_http_has_no_copy(server, phone):
    page = phone(f"http://{HOME_NETWORK_NAME}:{server.port}/rules")
    expect(page.locator(".rules-pieces")).to_be_visible()
    assert keep_offline(page) is False


@pytest.mark.slow
def test_the_copy_works_under_a_sub_path(database_url, phone):
    with ServerThread(database_url, public_url="https://example.org/games/forest") as server:
        page = visited(server, phone, "/games/forest")
    page.goto(f"{server.url}/games/forest/")
    expect(page.get_by_role("link", name="Practise meanwhile")).to_have_attribute(
        "href", "/games/forest/practice"
    )
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator(".rules-pieces")).to_be_visible()
