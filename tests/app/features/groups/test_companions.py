"""Members who play at another's screen."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.groups import membership
from photosynthesis_server.features.groups.companions import MAX_COMPANIONS
from photosynthesis_server.features.guests.dependencies import COOKIE
from tests.app.features.admin.support import everything_in, succeed
from tests.support.clients import refusal
from tests.support.devices import link_of
from tests.support.groups import Circle
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def keepers(circle):
    members = circle.read()["members"]
    names = {member["guest"]: member["name"] for member in members}
    return {member["name"]: names.get(member["keeper"]) for member in members}


def exists(server, guest_id):
    return bool(server.sql(f"SELECT 1 FROM guests WHERE id = '{guest_id}'"))


def link_for(circle, keeper, companion):
    return {"secret": keeper.post(f"{circle.path}/companions/{companion}/link")["secret"]}


def win_for(circle, keeper, name="Kim"):
    party = circle.shared_table(keeper, name).begin()
    keeper.command(party.id, "resign", seat_id=1)
    return party


def test_a_companion_has_their_own_seat_tree_and_line(server):
    circle = Circle(server)
    ada, bo = circle.guests
    kim = circle.companion(bo)
    assert bo.post(f"{circle.path}/companions", {"name": " kIM"}) == {"guest": kim, "name": "Kim"}
    bo.call("PATCH", f"{circle.path}/companions/{kim}", {"species": "maple"})
    party = win_for(circle, bo, "KIM")
    fields = "name", "guest", "member", "species"
    assert tuple(map(party.view()["seats"][1].get, fields)) == ("Kim", bo.id, kim, "maple")
    assert circle.results() == {"Kim": (1, 1), "Bo": (1, 0), "Ada": (0, 0)}
    assert [guest.get(f"/tables/{party.id}/group")["companions"] for guest in (ada, bo)] == [
        [],
        [{"guest": kim, "name": "Kim"}],
    ]
    assert circle.shared_table(ada).view()["seats"][1]["member"] is None, "she keeps no Kim"
    elsewhere = bo.post("/tables", {"seats": 2})["id"]
    bo.command(elsewhere, "add_seat", name="Kim")
    assert bo.view(elsewhere)["seats"][1]["member"] is None


def test_only_their_keeper_speaks_for_them_and_they_are_no_admin(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    kim, lou, invite = circle.companion(bo), circle.companion(bo, "Lou"), circle.invite()
    path, place = f"{circle.path}/companions/{kim}", f"{circle.path}/members/{kim}"
    for other in (ada, cy):
        assert refusal(other.call, "PATCH", path, {"name": "X"}) == "not_their_keeper"
        assert refusal(link_for, circle, other, kim) == "not_their_keeper"
    assert refusal(link_for, circle, ada, bo.id) == "not_their_keeper"
    assert refusal(bo.call, "PATCH", path, {"name": "lou"}) == "companion_name_taken"
    assert refusal(bo.call, "PATCH", path, {}) == "invalid_request"
    assert bo.call("PATCH", path, {"name": "KIM"})["name"] == "KIM"
    assert refusal(ada.call, "PATCH", place, {"admin": True}) == "needs_own_device"
    assert refusal(cy.call, "DELETE", place) == "not_an_admin"
    bo.call("DELETE", place)
    ada.call("DELETE", f"{circle.path}/members/{lou}")
    assert (exists(server, kim), exists(server, lou), circle.invite()) == (False, False, invite)


def test_limits_hold_when_taps_come_at_once(server, monkeypatch):
    circle = Circle(server)
    ada, bo = circle.guests
    with ThreadPoolExecutor(4) as pool:
        assert len({*pool.map(circle.companion, [bo] * 4)}) == 1
        codes = [*pool.map(lambda name: refusal(circle.companion, ada, name), "WXYZ")]
    assert (codes.count(None), codes.count("too_many_companions")) == (MAX_COMPANIONS, 1)
    monkeypatch.setattr(membership, "MAX_MEMBERS", 6)
    assert refusal(circle.companion, bo, "Zed-full") == "group_full"
    assert not server.sql("SELECT 1 FROM guests WHERE name = 'Zed-full'")


def test_they_go_with_their_keeper_and_inherit_no_group(server):
    circle = Circle(server, 1)
    ada, bo = circle.admin, server.guest("Bo")
    kim = circle.companion(ada)
    link = link_for(circle, ada, kim)
    server.clock.offset += 1
    bo.post(f"/group-invites/{circle.invite()}")
    lou = circle.companion(bo, "Lou")
    ada.call("DELETE", f"{circle.path}/members/{ada.id}")
    assert {m["name"]: m["admin"] for m in bo.get(circle.path)["members"]} == {
        "Bo": True,
        "Lou": False,
    }
    assert refusal(server.client().post, "/links", link) == "unknown_link"
    bo.call("DELETE", f"{circle.path}/members/{bo.id}")
    assert refusal(bo.get, circle.path) == "unknown_group"
    assert not exists(server, kim)
    assert not exists(server, lou)


def test_moving_to_a_device_ends_the_keepers_power(server):
    circle = Circle(server)
    bo, kim = circle.guests[1], circle.companion(circle.guests[1])
    party = win_for(circle, bo)
    first, link = link_for(circle, bo, kim), link_for(circle, bo, kim)
    assert refusal(server.client().post, "/links", first) == "unknown_link"

    page = {"origin": server.url, "cookie": f"{COOKIE}={bo.token}"}
    switch = refusal(server.client().call, "POST", "/links", link, headers=page)
    merge = refusal(bo.post, "/links", link | {"merge": True})
    assert {switch, merge, refusal(bo.post, "/links/preview", link)} == {"own_screen"}
    assert keepers(circle)["Kim"] == "Bo"

    own = server.client(server.client().post("/links", link)["token"])
    assert (own.get("/me")["id"], keepers(circle)["Kim"]) == (kim, None)
    assert [table["id"] for table in own.get("/me/tables")["tables"]] == [party.id]
    assert refusal(server.client().post, "/links", link) == "unknown_link"
    assert refusal(link_for, circle, bo, kim) == "not_their_keeper"
    assert refusal(bo.call, "DELETE", f"{circle.path}/members/{kim}") == "not_an_admin"
    bo.call("DELETE", "/me")
    wait_for(lambda: not exists(server, bo.id))
    assert own.get(f"{circle.path}/members/{kim}")["wins"] == 1


def test_a_device_that_has_a_guest_brings_its_games(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    kim = circle.companion(bo)
    win_for(circle, bo)
    circle.duel(cy, ada)
    cy.post("/links", link_for(circle, bo, kim) | {"merge": True})
    assert keepers(circle) == {"Ada": None, "Bo": None, "Kim": None}
    assert circle.results()["Kim"] == (2, 2)


def test_signing_a_device_out_cancels_the_links_that_it_may_have_made(server):
    circle = Circle(server, 1)
    link = link_for(circle, circle.admin, circle.companion(circle.admin))
    circle.admin.call("DELETE", "/me/other-devices")
    assert refusal(server.client().post, "/links", link) == "unknown_link"


def test_they_follow_their_keepers_place(server):
    circle = Circle(server)
    bo, phone, again = circle.guests[1], server.guest("Phone"), server.guest("Bo again")
    kim = circle.companion(bo)
    win_for(circle, bo)
    bo.post("/links", link_of(phone) | {"merge": True})
    assert keepers(circle)["Kim"] == "Phone"
    link = link_for(circle, phone, kim)
    circle.give_place(phone, to=again)
    assert keepers(circle)["Kim"] == "Bo again"
    assert refusal(server.client().post, "/links", link) == "unknown_link"
    win_for(circle, again)
    assert circle.results()["Kim"] == (2, 2)


def test_a_companions_own_place_can_be_given_to_a_device(server):
    circle = Circle(server)
    kim, own = circle.companion(circle.guests[1]), server.guest("Kimberly")
    party = win_for(circle, circle.guests[1])
    own.post(f"{circle.path}/claim")
    circle.admin.post(f"{circle.path}/claims/{own.id}", {"member": kim})
    assert keepers(circle) == {"Ada": None, "Bo": None, "Kimberly": None}
    assert (circle.results()["Kimberly"], exists(server, kim)) == ((1, 1), False)
    own.call("DELETE", "/me")
    wait_for(lambda: not exists(server, own.id))
    assert [seat["name"] for seat in party.view()["seats"]] == ["Bo", "Former player"]


@pytest.mark.slow
def test_a_keepers_deletion_leaves_no_name_of_any_companion(new_database, tmp_path):
    with ServerThread(new_database()) as server:
        circle = Circle(server)
        bo, again = circle.guests[1], server.guest("Bo again")
        kept, removed = (circle.companion(bo, name) for name in ("Zed-1", "Zed-2"))
        for name in ("Zed-1", "Zed-2"):
            win_for(circle, bo, name)
        bo.call("DELETE", f"{circle.path}/members/{removed}")
        circle.give_place(bo, to=again)
        again.call("PATCH", f"{circle.path}/companions/{kept}", {"name": "Zed-3"})
        again.command(circle.shared_table(again, "Zed-3").id, "chat", text="Hello", seat_id=2)
        link_for(circle, again, kept)
        again.call("DELETE", "/me")
        wait_for(lambda: not exists(server, again.id))
        assert keepers(circle) == {"Ada": None}
        assert "none damaged" in succeed(server.database_url, "verify")
        assert "Zed-" not in json.dumps(everything_in(server.database_url, tmp_path))


@pytest.mark.slow
def test_the_operator_can_delete_a_companion_alone(server):
    circle = Circle(server, 1)
    kim, party = circle.companion(circle.admin), win_for(circle, circle.admin)
    succeed(server.database_url, "delete-guest", kim, "--yes")
    server.advance()
    assert keepers(circle) == {"Ada": None}
    assert [seat["name"] for seat in party.view()["seats"]] == ["Ada", "Former player"]


@pytest.mark.slow
def test_a_link_and_the_keepers_leaving_at_once_end_one_way_or_the_other(pair):
    circle = Circle(pair[0], 1)
    for _ in range(10):
        bo = pair[0].guest("Bo")
        bo.post(f"/group-invites/{circle.invite()}")
        link = link_for(circle, bo, kim := circle.companion(bo))
        with ThreadPoolExecutor(2) as pool:
            moving = pool.submit(refusal, pair[1].client().post, "/links", link)
            pool.submit(bo.call, "DELETE", f"{circle.path}/members/{bo.id}").result()
        member = kim in {member["guest"] for member in circle.read()["members"]}
        outcome = moving.result(), member, exists(pair[0], kim)
        assert outcome in ((None, True, True), ("unknown_link", False, False))


def split(circle, *guests):
    made = circle.admin.post(f"{circle.path}/split", {"guests": guests})["tables"]
    return [circle.admin.view(table) | {"id": table} for table in made]


def test_a_split_seats_a_chosen_companion_at_their_keepers_screen(server):
    circle = Circle(server, 4)
    ada, bo, *_ = circle.guests
    kim, lou, ids = (
        circle.companion(ada),
        circle.companion(bo, "Lou"),
        [g.id for g in circle.guests],
    )
    assert refusal(split, circle, *ids[2:], ada.id, kim, lou) == "needs_own_device"
    tables = split(circle, *ids, kim, lou)
    shared = {s["member"]: (t, s) for t in tables for s in t["seats"] if s["member"]}
    assert sum(len(table["seats"]) for table in tables) == 6
    assert {member: (s["guest"], s["held"]) for member, (_, s) in shared.items()} == {
        kim: (ada.id, False),
        lou: (bo.id, True),
    }
    for table in tables:
        for guest in circle.guests:
            if any(seat["guest"] == guest.id and seat["held"] for seat in table["seats"]):
                guest.post(f"/tables/{table['id']}/join")
    assert ada.view(shared[lou][0]["id"])["status"] == "playing"


def test_a_split_leaves_nobody_alone(server):
    circle = Circle(server)
    family = [circle.companion(circle.admin, name) for name in "XYZ"]
    assert refusal(split, circle, *family, *(guest.id for guest in circle.guests)) == "left_alone"
