"""Finding people, tables and groups, acting on them, and the log of that."""

import json

from tests.app.features.admin.support import succeed
from tests.support.clients import Party, refusal
from tests.support.groups import Circle, GroupSocket
from tests.support.waiting import wait_for


def done(operator):
    actions = operator.get("/admin/actions")["actions"]
    return {(each["action"], each["name"], each["group"]) for each in actions}


def test_a_search_takes_names_and_links_as_people_have_them_and_shows_no_chat(server, operator):
    circle = Circle(server, name="Bäume am Dienstag")
    ada, bo = circle.guests
    bo.call("PATCH", "/me", {"name": "José"})
    table = circle.table(ada, bo)
    ada.command(table.id, "chat", text="between us")
    Party(server, start=False)

    (person,) = operator.get("/admin/guests", search=" JOSE ")["people"]
    assert (person["id"], person["groups"]) == (bo.id, ["Bäume am Dienstag"])
    assert (person["tables"], person["open_tables"], person["signed_in"]) == (1, 1, True)
    for search in ("jose", f"https://old.test/t/{table.id}."):
        (found,) = operator.get("/admin/tables", search=search)["tables"]
        assert (found["id"], [each["name"] for each in found["players"]]) == (
            table.id,
            ["Ada", "José"],
        )
    for search in ("baume", f"https://old.test/g/{circle.id}", circle.invite().lower()):
        assert [g["id"] for g in operator.get("/admin/groups", search=search)["groups"]] == [
            circle.id
        ]
    for search in ("%", "between", "\x00"):
        assert operator.get("/admin/guests", search=search) == {"people": [], "more": False}
    paths = ("guests", "tables", "groups", "status", "actions", "returns")
    assert "between us" not in json.dumps([operator.get(f"/admin/{each}") for each in paths])


def test_a_long_list_says_that_there_is_more(server, operator):
    for number in range(13):
        server.guest(f"No. {number}")
    found = operator.get("/admin/guests")
    assert (len(found["people"]), found["more"]) == (12, True)


def test_a_sign_in_link_works_once_for_a_week(server, operator):
    ada = server.guest()
    used, late = ({"secret": operator.post(f"/admin/guests/{ada.id}/link")["secret"]} for _ in "ab")
    server.advance(days=6)
    assert server.client().post("/links", used)["id"] == ada.id
    assert refusal(server.client().post, "/links", used) == "unknown_link"
    server.advance(days=1)
    assert refusal(server.client().post, "/links", late) == "unknown_link"
    assert ("made_link", "Ada", None) in done(operator)


def test_a_groups_admin_is_named_under_the_groups_own_rules(server, operator):
    def appoint(guest_id, admin):
        path = f"/admin/groups/{circle.id}/members/{guest_id}"
        return refusal(operator.call, "PATCH", path, {"admin": admin})

    circle = Circle(server)
    ada, bo = circle.guests
    assert appoint(ada.id, False) == "last_admin"
    assert appoint(circle.companion(bo, "Lou"), True) == "needs_own_device"
    assert appoint(server.guest().id, True) == "unknown_member"
    assert (appoint(bo.id, True), appoint(ada.id, False)) == (None, None)
    assert [each["name"] for each in circle.read()["members"] if each["admin"]] == ["Bo"]
    assert ("named_admin", "Bo", "Tuesday foresters") in done(operator)


def test_deleting_a_person_takes_their_name_from_the_game_and_from_the_log(server, operator):
    party = Party(server)
    bo = party.guests[1]
    operator.post(f"/admin/guests/{bo.id}/link")
    operator.call("DELETE", f"/admin/guests/{bo.id}")
    assert refusal(bo.get, "/me") == "bad_token"
    assert [each["name"] for each in operator.get("/admin/guests")["people"]] == ["Ada"]
    assert refusal(operator.call, "DELETE", f"/admin/guests/{bo.id}") == "unknown_guest"
    wait_for(
        lambda: {("made_link", None, None), ("deleted_guest", None, None)} < done(operator),
        "the erasure",
    )
    assert party.view()["seats"][1]["name"] != "Bo"


def test_deleting_a_group_leaves_its_games_and_deleting_a_table_closes_it(server, operator):
    circle = Circle(server)
    ada, bo = circle.guests
    circle.companion(bo, "Lou")
    ada.post(f"{circle.path}/season", {"rounds": 2})
    table = circle.table(ada, bo)
    with GroupSocket(bo, circle.id) as socket:
        socket.until_here(bo)
        operator.call("DELETE", f"/admin/groups/{circle.id}")
        assert socket.closing()[1] == "unknown_group"
    assert {each["name"] for each in operator.get("/admin/guests")["people"]} == {"Ada", "Bo"}
    ada.act(table.id, "place a1")
    operator.call("DELETE", f"/admin/tables/{table.id}")
    server.sweep()
    assert refusal(table.view) == "unknown_table"
    assert refusal(operator.call, "DELETE", f"/admin/tables/{table.id}") == "unknown_table"
    assert refusal(operator.call, "DELETE", f"/admin/groups/{circle.id}") == "unknown_group"
    assert {("deleted_group", None, None), ("deleted_table", None, None)} < done(operator)


def test_the_commands_are_in_the_same_log(server, operator):
    party = Party(server)
    succeed(server.database_url, "seat-links", "--public-url", "https://a.test")
    succeed(server.database_url, "delete-table", party.id, "--yes")
    succeed(server.database_url, "delete-guest", party.guests[1].id, "--yes")
    assert done(operator) == {
        ("signed_in", None, None),
        ("made_link", "Ada", None),
        ("made_link", None, None),
        ("deleted_table", None, None),
        ("deleted_guest", None, None),
    }
