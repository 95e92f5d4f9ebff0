"""A group's pages, as its members and others meet them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    accessibility_faults,
    button,
    guest_of,
    press,
    sideways_scrollers,
    table_id,
    told,
)
from tests.support.clients import Party
from tests.support.games import conformance_game
from tests.support.groups import Channel, Circle, GroupParty
from tests.support.servers import ServerThread


def address(circle):
    return f"{circle.server.url}/g/{circle.id}"


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def member(page, name):
    return part(page, "Members").get_by_role("link", name=re.compile(f"^{name}"))


def test_from_the_home_page_to_a_table_of_the_group(server, phone):
    ada = phone(server.url)
    press(ada, "Start a group")
    ada.get_by_label("The group’s name").fill("<b>Birches</b>")
    ada.get_by_role("dialog").get_by_label("Your name").fill("Ada")
    press(ada, "Start the group", "Invite")
    link = ada.get_by_label("Invite link", exact=True).input_value()
    press(ada, "Close")

    bo = phone(link)
    expect(heading(bo)).to_have_text("Join <b>Birches</b>")
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Join the group")
    expect(ada.get_by_text("2 here now")).to_be_visible()
    press(ada, "Open a table")
    press(bo, "Sit down")
    assert table_id(ada) == table_id(bo)
    bo.get_by_role("link", name="Go to <b>Birches</b>").click()
    expect(part(bo, "Members").get_by_role("listitem").last).to_have_text("AdaAt a table")
    ada.close()
    expect(part(bo, "Members").get_by_role("listitem").last).to_have_text("Ada")


@pytest.mark.slow
def test_the_code_on_the_home_page_and_a_lobbys_own_link(server, phone):
    circle = Circle(server, 1)
    lobby = circle.table(circle.admin, start=False)
    page = phone(server.url, server.guest("Bo"))
    page.get_by_label("Code, link or recovery key").fill(circle.invite().lower())
    press(page, "Go", "Join the group")
    expect(heading(page)).to_have_text("Tuesday foresters")
    page.goto(server.url)
    expect(part(page, "Your groups").get_by_role("link")).to_contain_text("2 membersTable open")
    page.goto(f"{server.url}/t/{lobby.id}")
    press(page, "Take a seat")
    expect(page.get_by_role("button", name="You · ")).to_be_visible()
    assert len(lobby.view()["seats"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("size", "locale"), [("narrow", "de-DE"), ("desktop", "en-GB")])
def test_standings_follow_the_games_and_every_view_is_accessible(server, visit, size, locale):
    circle = Circle(server, 4, name="W" * 60)
    ada, bo, cy, di = circle.guests
    cy.call("PATCH", "/me", {"name": "W" * 24})
    di.call("PATCH", "/me", {"name": "ada"})
    page = visit(address(circle), ada, size=size, locale=locale)
    expect(page.locator(".group-empty")).to_be_visible()
    assert accessibility_faults(page) == []

    best = circle.table(ada, cy).play(*conformance_game(2))
    for loser in (ada, cy, di):
        circle.duel(bo, loser)
    circle.table(cy, start=False)
    circle.table(ada, bo)
    server.guest("Bo").post(f"{circle.path}/claim")
    expect(page.locator(".group-claim")).to_be_visible()
    first = page.locator(".ranking tbody tr").first
    expect(first).to_contain_text(f"1Bo33––{circle.read('/standings')['standings'][0]['rating']}?")
    expect(page.locator(".ranking")).to_contain_text("ada (2)")
    expect(page.locator(".group-record").first).to_have_attribute("href", f"/t/{best.id}")
    for view in ("table", "grid", "chart"):
        page.locator(f"input[value={view}]").check()
        assert (accessibility_faults(page), sideways_scrollers(page)) == ([], [])
    expect(page.locator(".rating-line")).to_have_count(4)
    page.locator(".rating-legend button").first.click()
    expect(page.locator(".rating-line")).to_have_count(3)
    for opener in (".group-actions .button", ".icon-button[title^=Gr]", ".group-standings .quiet"):
        page.locator(opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert (accessibility_faults(page), sideways_scrollers(page)) == ([], [])
        page.keyboard.press("Escape")


@pytest.mark.slow
def test_a_finished_game_becomes_a_group_with_one_tap_each(server, phone):
    party = Party(server).begin()
    party.host.command(party.id, "resign")
    ada, bo = (phone(f"{server.url}/t/{party.id}", guest) for guest in party.guests)
    press(ada, "Make a group from this game")
    expect(heading(ada)).to_have_text("Ada and Bo")
    expect(part(ada, "Standings")).to_contain_text("It waits for Bo.")
    press(bo, "Join the group Ada and Bo")
    for page in (ada, bo):
        expect(part(page, "Past games")).to_contain_text("Ada resigned")
        expect(page.locator(".ranking tbody th")).to_have_text(["1Bo", "2Ada"])
    bo.goto(server.url)
    expect(part(bo, "Your games")).to_contain_text("1 game finished · 1 won")


@pytest.mark.slow
def test_a_member_who_lost_everything_gets_their_place_back(server, phone):
    circle = Circle(server)
    circle.duel(*reversed(circle.guests))
    ada, old = (phone(address(circle), guest) for guest in circle.guests)
    new = phone(f"{address(circle)}).")
    expect(heading(new)).to_have_text("This group is for its members")
    assert "Tuesday" not in new.content()
    press(new, "I was a member before")
    new.get_by_label("Your name").fill("bo")
    press(new, "Ask the admins")
    expect(heading(new)).to_have_text("The group has been asked")
    new.reload()
    expect(ada.get_by_label("Whose place?")).to_have_value(circle.guests[1].id)
    press(ada, "Give the place", "Give the place")
    expect(new.locator(".ranking .mine")).to_contain_text("1bo11")
    expect(heading(old)).to_have_text("This group is for its members")
    assert guest_of(new, server).get("/me/tables")["tables"] == []


@pytest.mark.slow
def test_what_an_admin_can_do_also_after_a_restart(database_url, phone):
    with Channel() as channel, ServerThread(database_url, webhook_origins=channel.url) as server:
        circle = Circle(server, 3)
        circle.duel(*circle.guests[:2])
        page, old = phone(address(circle), circle.admin), circle.invite()
        expect(page.get_by_text("1 here now")).to_be_visible()
        server.stop()
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
        server.start().advance(seconds=1)
        expect(page.get_by_text("1 here now")).to_be_visible()

        press(page, "Group settings", "Rename the group")
        page.get_by_label("The group’s name").fill("Elms")
        press(page, "Save")
        expect(heading(page)).to_have_text("Elms")
        press(page, "Invite", "Renew the invite", "Renew")
        expect(page.get_by_role("img", name="QR code of the invite link")).to_be_visible()
        expect(page.locator(".group-code")).not_to_contain_text(old)
        press(page, "Close", "Group settings", "Post to Discord or Slack")

        page.get_by_label("Webhook URL").fill("the wrong thing")
        press(page, "Connect")
        expect(page.get_by_text("This is not a Discord or Slack webhook URL.")).to_be_visible()
        page.get_by_label("Webhook URL").fill(f"{channel.url}/hush")
        press(page, "Connect")
        page.get_by_label("Which format does it take?").select_option("discord")
        press(page, "Connect", "Send a test")
        assert channel.next()["content"].endswith("group Elms.")
        expect(told(page, "The test was sent.")).to_be_attached()
        channel.answers.append(404)
        page.get_by_label("A game has ended").uncheck()
        press(page, "Send a test")
        expect(page.get_by_text("This webhook no longer exists")).to_be_visible()
        assert circle.read("/webhook")["webhook"]["ended"] is False
        assert (accessibility_faults(page), "hush" in page.content()) == ([], False)

        press(page, "Disconnect", "Cancel")
        assert circle.read("/webhook")["webhook"]
        press(page, "Disconnect", "Disconnect")
        expect(page.get_by_label("Webhook URL")).to_be_visible()

        press(page, "Close")
        member(page, "Bo").click()
        press(page, "Member settings", "Remove from the group", "Remove from the group")
        expect(heading(page)).to_have_text("Elms")
        expect(member(page, "Bo")).to_have_count(0)
        member(page, "Cy").click()
        press(page, "Member settings")
        page.get_by_role("button", name=re.compile("^Make an admin")).click()
        expect(page.locator(".member-head")).to_contain_text("Admin")
        page.get_by_role("link", name="Elms").click()
        expect(page.get_by_role("img", name="Admin")).to_have_count(2)
        press(page, "Group settings", "Leave the group", "Leave")
        expect(button(page, "Play with friends")).to_be_visible()
        assert circle.admin.get("/me/groups")["groups"] == []


@pytest.mark.slow
def test_the_only_admin_is_warned_and_the_others_can_still_give_her_place_back(server, phone):
    circle = Circle(server, 3)
    old = phone(address(circle), circle.admin)
    expect(part(old, "Members")).to_contain_text("You are the only admin")
    old.close()
    new = phone(address(circle))
    press(new, "I was a member before")
    new.get_by_label("Your name").fill("ada")
    press(new, "Ask the admins")
    expect(heading(new)).to_have_text("The group has been asked")
    new.goto(server.url)
    part(new, "Your groups").get_by_role("link", name="No answer yet").click()
    for agreed, guest in enumerate(circle.guests[1:]):
        page = phone(address(circle), guest)
        expect(page.get_by_text(f"Agreed: {agreed} of the 2")).to_be_visible()
        press(page, "That is Ada", "That is Ada")
    expect(member(new, "ada").get_by_role("img", name="Admin")).to_be_visible()


@pytest.mark.slow
def test_a_game_from_the_home_page_is_added_and_an_admin_makes_it_count(server, phone):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    party = GroupParty(None, [bo], start=False, options={"spectators": False})
    party.guests.append(cy)
    cy.post(f"/invites/{party.invite}")
    party.start()
    party.play(*conformance_game(2))
    page = phone(f"{server.url}/t/{party.id}", bo)
    press(page, "Add to Tuesday foresters", "Add to Tuesday foresters")
    page.get_by_role("link", name="Go to Tuesday foresters").click()
    expect(part(page, "Past games")).to_contain_text("Friendly · added by Bo")

    admin = phone(address(circle), ada)
    press(admin, "Group settings", "Correct which games count")
    admin.get_by_role("switch", name="Bo and Cy").check()
    expect(part(page, "Past games")).to_contain_text("counts, corrected by Ada")
    # Ada has not played, and it took no spectators.
    press(admin, "Close")
    part(admin, "Records").get_by_role("link").first.click()
    expect(admin.locator(".notice .finisher")).to_have_count(2)
    admin.get_by_role("link", name="Go to Tuesday foresters").click()
    expect(heading(admin)).to_have_text("Tuesday foresters")
