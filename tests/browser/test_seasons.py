"""A group's evenings and seasons, as their organiser and the others meet them."""

import contextlib
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, button, press, table_id, told, unseen
from tests.browser.test_groups import address, heading, part
from tests.support.groups import Circle, GroupSocket
from tests.support.waiting import wait_for


def seating(page):
    tables = page.locator(".seating-plan ol").all()
    return [table.locator(".truncate").all_inner_texts() for table in tables]


def test_each_sees_the_date_in_their_own_zone_and_answers(server, phone):
    circle = Circle(server)
    ada = phone(address(circle), circle.admin, timezone_id="Europe/Berlin")
    bo = phone(address(circle), circle.guests[1], timezone_id="Asia/Tokyo")
    expect(bo.get_by_role("region")).to_have_count(4)
    month = datetime.fromtimestamp(server.clock() / 1000 + 40 * 86_400, UTC)
    press(ada, "Group settings", "Plan a game night")
    ada.get_by_label("Day and time").fill(f"{month:%Y-%m}-15T12:00")
    ada.get_by_label("A line for everyone").fill(
        "<b>Call</b> (https://example.org/a?b=c). javascript:x"
    )
    press(ada, "Save")
    evening = part(bo, "Game night")
    expect(part(ada, "Game night").locator("time")).to_contain_text(f"15 {month:%B}, 12:00")
    hour = (datetime.fromtimestamp(circle.read("/evening")["date"]["at"] / 1000, UTC).hour + 9) % 24
    expect(evening.locator("time")).to_contain_text(f"15 {month:%B}, {hour}:00")
    expect(evening).to_contain_text("<b>Call</b> (example.org). javascript:x")
    expect(evening.get_by_role("link", name="example.org")).to_have_attribute(
        "href", "https://example.org/a?b=c"
    )
    press(bo, "I’m coming")
    expect(part(ada, "Game night")).to_contain_text("Coming: Bo.")
    with bo.expect_download() as download:
        evening.get_by_role("link", name="Add to my calendar").click()
    assert b"DTSTART;TZID=Europe/Berlin:" in download.value.path().read_bytes()
    assert accessibility_faults(bo) == []


@pytest.mark.slow
def test_a_split_is_shown_and_changed_and_made_again_for_a_latecomer(server, phone):
    circle = Circle(server, 6)
    ada, bo = (phone(address(circle), guest) for guest in circle.guests[:2])
    with contextlib.ExitStack() as stack:
        for guest in circle.guests[2:5]:
            stack.enter_context(GroupSocket(guest, circle.id))
        expect(ada.get_by_text("5 of you are here.")).to_be_visible()
        press(ada, "Split into tables")
        expect(ada.locator(".seating-plan .truncate")).to_have_count(5)
    (a, b, c), (d, e) = seating(ada)
    press(ada, a, e, b, "Move to table 2")
    ada.get_by_role("combobox", name="Game").select_option("quick")
    assert accessibility_faults(ada) == []
    assert (seating(ada), circle.read("/tables")["tables"]) == ([[e, c], [d, a, b]], [])
    button(ada, "Open 2 tables").dblclick()
    expect(ada.locator(".lobby-head")).to_contain_text("Counted")
    tables = circle.read("/tables")["tables"]
    assert sorted([seat["name"] for seat in each["seats"]] for each in tables) == sorted(
        [[e, c], [d, a, b]]
    )
    assert {each["options"]["pace"]["bank"] for each in tables} == {300}

    press(bo, "Not this time")
    expect(button(bo, "Take my seat")).to_have_count(0)
    fay = phone(address(circle), circle.guests[5])
    expect(fay.get_by_text("2 more are here, with no seat.")).to_be_visible()
    press(fay, "Split again")
    expect(fay.get_by_text("It replaces 2 tables that have not started.")).to_be_visible()
    press(fay, "Open 2 tables")
    expect(told(ada, "That table is gone. The tables were seated anew.")).to_be_attached()
    press(ada, "Take my seat")
    assert table_id(ada) in [each["id"] for each in circle.read("/tables")["tables"]]
    assert [len(each["seats"]) for each in circle.read("/tables")["tables"]] == [3, 3]


@pytest.mark.slow
def test_anyone_holds_seats_for_a_friendly_game(server, phone):
    circle = Circle(server, 3)
    bo, cy = (phone(address(circle), guest) for guest in circle.guests[1:])
    press(bo, "Hold seats for members")
    bo.get_by_role("checkbox", name="Cy").check()
    bo.get_by_role("switch", name="Friendly game").check()
    press(bo, "Open the table")
    expect(cy.locator(".group-table")).to_contain_text("Friendly")
    press(cy, "Take my seat")
    for page in (bo, cy):
        expect(Table(page).page.locator(".table-bar")).to_contain_text("Friendly")


@pytest.mark.slow
def test_the_strip_the_big_screen_and_the_recap(server, visit, phone):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    ada.post(f"{circle.path}/season", {"rounds": 3})
    own, other = (party.sit().begin() for party in circle.split([ada, bo], [cy, di]))
    page = phone(f"{server.url}/t/{own.id}", ada)
    strip = page.get_by_role("navigation", name="The other tables")
    strip.get_by_role("link", name="R2").click()
    expect(page.locator(".table-bar")).to_contain_text("Watching")
    own.play("end")
    strip.get_by_role("link", name="Your turn").click()
    page.wait_for_url(f"**/t/{own.id}")
    strip.get_by_role("link", name="All tables").click()
    expect(heading(page)).to_have_text("Tonight’s tables")
    screen = visit(f"{page.url}?screen", size="television")
    expect(screen.locator(".evening-table .forest")).to_have_count(2)
    assert (unseen(screen.locator(".evening-table li")), "Tuesday" in screen.content()) == (
        [],
        False,
    )

    for party, loser in ((own, ada), (other, di)):
        loser.command(party.id, "resign")
    press(page, "End the evening", "End the evening")
    for each in (page, screen):
        expect(heading(each)).to_contain_text("Game night, ")
        expect(each.locator(".evening-ranking .marked")).to_have_count(2)
        assert accessibility_faults(each) == []
    press(page, "Picture")
    assert (
        page.locator(".result-image").evaluate(
            "image => image.decode().then(() => image.naturalWidth)"
        )
        == 1080
    )


@pytest.mark.slow
def test_a_season_from_its_start_to_its_champion_and_the_next(server, phone):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    page, other = (phone(address(circle), guest) for guest in (ada, bo))
    press(page, "Group settings", "Start a new season")
    page.get_by_label("Its name").fill("<i>Winter</i>")
    page.get_by_role("combobox", name="Rounds", exact=True).select_option("2")
    page.get_by_role("radio", name="2").check()
    press(page, "Start the season")
    expect(heading(page)).to_have_text("<i>Winter</i>")
    expect(part(page, "How it counts")).to_contain_text("A tie goes to more wins")

    for duels in (((bo, ada), (cy, di)), ((bo, di), (cy, ada))):
        expect(page.get_by_role("button", name="Seat round")).to_be_visible()
        for party, (winner, _) in zip(circle.split(*duels), duels, strict=True):
            party.won_by(winner)
        expect(part(page, "Table").get_by_role("row").nth(1)).to_contain_text("Bo")
    assert accessibility_faults(page) == []
    press(page, "Set the final", "Hold their seats")
    expect(page.locator(".lobby-head")).to_contain_text("The season’s final")

    # Bo's page leads with his seat, and then the season, all on the first screen.
    expect(button(other, "Take my seat")).to_be_visible()
    assert unseen(other.locator(".group-calls .button, .group-season h2")) == []
    circle.party_at(table_id(page)).won_by(cy)
    expect(other.locator(".champion")).to_have_text("ChampionCy")
    wait_for(lambda: circle.season()["ended"])
    ada.post(f"{circle.path}/season")
    part(other, "Season 2").get_by_role("link", name="Table").click()
    other.get_by_role("link", name="won by Cy").click()
    expect(part(other, "Rounds").get_by_role("heading", level=3)).to_have_text(
        ["Final", "Round 2", "Round 1"]
    )


@pytest.mark.slow
def test_the_last_to_sign_up_opens_a_slow_round(server, phone):
    circle = Circle(server, 3)
    page = phone(address(circle), circle.admin, timezone_id="Asia/Tokyo")
    press(page, "Group settings", "Start a new season")
    page.get_by_role("radio", name="Slow games").check()
    expect(page.get_by_text("A table of four: About 14 days, 46 at most.")).to_be_visible()
    press(page, "Start the season")
    expect(page.get_by_text("Round 1 needs 3 players.")).to_be_visible()
    for guest in circle.guests[1:]:
        guest.call("PUT", f"{circle.path}/seasons/1/players/{guest.id}", {"playing": True})
    page.get_by_role("switch", name="I play the next rounds").click()
    part(page, "Rounds").get_by_role("link").click()
    expect(Table(page).page.locator(".table-bar")).to_contain_text("Season, round 1")
    assert circle.admin.get("/me/slow-games")["zone"] == "Asia/Tokyo"


@pytest.mark.slow
def test_a_final_that_is_declined_offers_nobody_its_seat(server, phone):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    ada.post(f"{circle.path}/season", {"rounds": 1, "final": 2})
    for party in circle.split([bo, ada], [cy, di]):
        party.won_by(party.host)
    final = ada.post(f"{circle.path}/seasons/1/final")["table"]
    bo.post(f"/tables/{final}/join")
    page, lobby = phone(address(circle), cy), phone(f"{server.url}/t/{final}", bo)
    press(page, "Not this time")
    for each in (page, lobby):
        expect(each.get_by_text("A finalist has said no.")).to_be_visible()
    for name in ("Sit down", "Split again", "Free seat"):
        assert [each.get_by_role("button", name=name).count() for each in (page, lobby)] == [0, 0]
