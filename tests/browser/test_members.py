"""A member's page, companions and hidden ratings, as people meet them."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, button, guest_of, press, table_id, told
from tests.browser.test_groups import address, heading, member, part
from tests.support.groups import Circle, GroupSocket
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def test_a_members_page_has_its_own_address_and_follows_their_games(server, phone):
    circle = Circle(server)
    ada, bo = circle.guests
    circle.duel(ada, bo)
    page = phone(address(circle), bo)
    part(page, "Standings").get_by_role("link", name="Bo").click()
    expect(heading(page)).to_have_text("Bo")
    expect(part(page, "Handicap")).to_have_count(0)
    expect(button(page, "Member settings")).to_have_count(0)

    for handicap in (30, 36):
        circle.handicapped_game(ada, bo, handicap)
    expect(part(page, "Past games").get_by_role("link").first).to_contain_text("+36")
    expect(part(page, "Personal bests")).to_contain_text("With +3")
    now = circle.read(f"/members/{bo.id}")["handicap"]["now"]
    expect(part(page, "Handicap")).to_contain_text(f"{now} extra light in each revolution")
    page.get_by_role("radio", name="Maple").check()
    expect(page.get_by_role("img", name="Favourite tree: Maple")).to_be_visible()
    assert accessibility_faults(page) == []
    page.reload()
    expect(page.get_by_role("radio", name="Maple")).to_be_checked()
    own = page.url
    page.go_back()
    expect(part(page, "Records")).to_contain_text("extra light")
    member(page, "Ada").click()
    expect(heading(page)).to_have_text("Ada")
    expect(part(page, "Favourite tree")).to_have_count(0)

    expect(heading(phone(own, server.guest()))).to_have_text("This group is for its members")
    ada.call("DELETE", f"{circle.path}/members/{ada.id}")
    expect(heading(page)).to_have_text("That person is not a member.")
    page.get_by_role("link", name="Back to the group").click()
    press(page, "Settings", "Favourite tree")
    page.get_by_label("Any", exact=True).check()
    wait_for(lambda: bo.get("/me")["species"] is None)


def test_a_companion_is_added_renamed_and_moved_to_a_device(server, phone):
    circle = Circle(server)
    ada, bo = (phone(address(circle), guest) for guest in circle.guests)
    press(bo, "Group settings", "Add someone at my screen")
    bo.get_by_label("Their name").fill("<i>Kim")
    button(bo, "Add to the group").dblclick()
    expect(member(ada, "<i>Kim")).to_contain_text("At Bo’s screen")
    press(bo, "Group settings", "Leave the group")
    expect(bo.get_by_role("dialog")).to_contain_text("<i>Kim is removed for good too")
    press(bo, "Cancel")

    member(bo, "<i>Kim").click()
    bo.get_by_label("Poplar").check()
    press(bo, "Member settings", "Rename")
    bo.get_by_label("Their name").fill("Kim")
    press(bo, "Save")
    expect(heading(bo)).to_have_text("Kim")
    press(bo, "Member settings", "Move to their own device")
    link = bo.get_by_label("Device link", exact=True).input_value()
    tried = bo.context.new_page()
    tried.goto(link)
    expect(heading(tried)).to_have_text("Not on this device")
    tried.close()
    other = phone(link, circle.admin)
    expect(other.get_by_text("only if this is to be Kim’s own device")).to_be_visible()
    other.close()

    kim = phone(link)
    press(kim, "Continue here")
    expect(part(kim, "Your groups")).to_contain_text("Tuesday foresters")
    assert guest_of(kim, server).get("/me")["species"] == "poplar"
    expect(told(bo, "Kim now has a device of their own.")).to_be_attached()
    expect(button(bo, "Member settings")).to_have_count(0)
    expect(member(ada, "Kim")).to_have_text("Kim")


def test_a_split_takes_a_companion_along_and_hidden_ratings_are_not_offered(server, phone):
    circle = Circle(server, 4)
    ada, bo, *_ = circle.guests
    circle.duel(bo, ada)
    kim = circle.companion(bo)
    admin, page = (phone(address(circle), guest) for guest in (ada, bo))
    with contextlib.ExitStack() as stack:
        for guest in circle.guests[2:]:
            stack.enter_context(GroupSocket(guest, circle.id))
        press(page, "Split into tables")
        expect(page.get_by_role("radio", name="Rating")).to_be_attached()
        press(page, "Close")
        page.get_by_label("Over time").check()
        press(admin, "Group settings")
        admin.get_by_label("Hide ratings").check()
        expect(page.locator(".ranking tbody th")).to_have_text(["1Bo", "2Ada"])
        assert "ating" not in page.get_by_role("main").inner_text()
        press(page, "Split into tables")
        expect(page.get_by_role("dialog").get_by_role("radio")).to_have_count(2)
        page.get_by_role("dialog").get_by_role("checkbox", name="Kim").check()
        press(page, "Open 2 tables")
        seats = bo.view(table_id(page))["seats"]
    assert {seat["member"] for seat in seats if seat["guest"] == bo.id} == {None, kim}
