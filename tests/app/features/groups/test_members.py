"""Making a group, joining and leaving it, roles, and getting a place back."""

import pytest

from photosynthesis_server.features.groups import claims, membership
from tests.app.features.admin.support import everything_in, succeed
from tests.support.clients import Party, refusal
from tests.support.devices import link_of
from tests.support.games import opening
from tests.support.groups import Circle, GroupSocket
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def roles(guest, circle):
    return {member["name"]: member["admin"] for member in guest.get(circle.path)["members"]}


def test_a_group_is_made_once_and_joined_by_its_code_as_people_type_it(server):
    ada, bo = server.guest("Ada"), server.guest("Bo")
    made = ada.post("/groups", {"name": "  Die  Birken 🌳 "}, key="once")
    assert ada.post("/groups", {"name": "  Die  Birken 🌳 "}, key="once") == made
    assert refusal(ada.post, "/groups", {"name": "Elms"}, key="once") == "key_reused"
    assert refusal(ada.post, "/groups", {"name": " "}) == "name_empty"
    assert refusal(ada.post, "/groups", {"name": "x" * 61}) == "name_too_long"
    for code in (made["invite"], made["invite"].lower().replace("-", " ")):
        assert bo.post(f"/group-invites/{code}") == {"id": made["id"]}
    group = bo.get(f"/groups/{made['id'].upper()}")
    assert (group["name"], len(group["members"])) == ("Die Birken 🌳", 2)
    assert [each["id"] for each in bo.get("/me/groups")["groups"]] == [made["id"]]
    assert (
        refusal(bo.get, "/groups/%00") == refusal(bo.get, f"/groups/{'a' * 20}") == "unknown_group"
    )


def test_someone_who_is_removed_is_shut_out_and_the_invite_changes(server):
    circle = Circle(server)
    (ada, bo), old = circle.guests, circle.invite()
    lobby = circle.table(ada, start=False)
    with GroupSocket(bo, circle.id) as socket:
        socket.until_here(bo)
        ada.call("DELETE", f"{circle.path}/members/{bo.id}")
        assert socket.closing() == (4403, "not_a_member")
    assert refusal(bo.post, f"/group-invites/{old}") == "unknown_invite"
    assert refusal(bo.post, f"/tables/{lobby.id}/join") == "invite_needed"
    assert bo.get(f"/tables/{lobby.id}/group")["group"] is None
    assert circle.id not in str(bo.view(lobby.id))


@pytest.mark.slow
def test_a_group_always_has_an_admin_and_goes_with_its_last_member(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    game = circle.duel(ada, bo)
    own = f"{circle.path}/members/{ada.id}"
    assert refusal(ada.call, "PATCH", own, {"admin": False}) == "last_admin"
    ada.call("DELETE", own)
    assert roles(cy, circle) == {"Bo": True, "Cy": False}
    bo.call("PATCH", f"{circle.path}/members/{cy.id}", {"admin": True})
    bo.call("PATCH", f"{circle.path}/members/{bo.id}", {"admin": False})
    assert roles(cy, circle) == {"Bo": False, "Cy": True}
    for guest in (bo, cy):
        guest.call("DELETE", f"{circle.path}/members/{guest.id}")
    assert refusal(cy.get, circle.path) == "unknown_group"
    ada.command(game.id, "play_again")


@pytest.mark.slow
def test_limits(server, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    monkeypatch.setattr(membership, "MAX_GROUPS", 1)
    monkeypatch.setattr(claims, "MAX_CLAIMS", 1)
    full, other, eve = Circle(server), Circle(server, 1), server.guest("Eve")
    assert refusal(eve.post, f"/group-invites/{full.invite()}") == "group_full"
    assert refusal(full.admin.post, f"/group-invites/{full.invite()}") is None
    assert refusal(full.admin.post, f"/group-invites/{other.invite()}") == "too_many_groups"
    assert refusal(full.admin.post, "/groups", {"name": "Elms"}) == "too_many_groups"
    for _ in range(2):
        eve.post(f"{full.path}/claim")
    assert refusal(other.admin.post, f"{full.path}/claim") == "too_many_claims"


def test_a_place_that_is_given_back_brings_this_groups_history_and_nothing_else(server):
    circle, heir = Circle(server), server.guest("Bo again")
    ada, bo = circle.guests
    game, elsewhere = circle.duel(bo, ada), bo.post("/groups", {"name": "Elms"})
    other_game = bo.post("/tables", {"seats": 2, "group": elsewhere["id"]})
    before = circle.read("/standings")["standings"][0]

    heir.post(f"{circle.path}/claim")
    assert (bo.get(circle.path)["claims"], refusal(heir.get, circle.path)) == ([], "not_a_member")
    assert circle.read()["claims"] == [{"guest": heir.id, "name": "Bo again"}]
    answer = f"{circle.path}/claims/{heir.id}"
    assert refusal(ada.post, answer, {"member": ada.id}) == "not_yourself"
    ada.post(answer, {"member": bo.id})
    assert refusal(ada.post, answer, {"member": bo.id}) == "unknown_request"

    after = heir.get(f"{circle.path}/standings")["standings"][0]
    assert after == before | {"guest": heir.id, "name": "Bo again"}
    assert refusal(bo.get, circle.path) == "not_a_member"
    assert refusal(heir.get, f"/groups/{elsewhere['id']}") == "not_a_member"
    assert heir.get("/me/tables")["tables"] == []
    assert {table["id"] for table in bo.get("/me/tables")["tables"]} == {game.id, other_game["id"]}

    circle.duel(heir, ada)
    circle.give_place(heir, to=server.guest("Bo once more"))
    assert circle.results() == {"Bo once more": (2, 2), "Ada": (2, 0)}


@pytest.mark.slow
def test_merged_members_are_one_with_the_higher_role_and_all_their_games(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    for winner, loser in ((ada, bo), (cy, bo), (ada, cy)):
        circle.duel(winner, loser)
    assert circle.results() == {"Ada": (2, 2), "Bo": (2, 0), "Cy": (2, 1)}
    ada.post("/links", link_of(cy) | {"merge": True})
    assert roles(bo, circle) == {"Cy": True, "Bo": False}
    # The game between the two has become one at a shared screen.
    assert circle.results() == {"Cy": (2, 2), "Bo": (2, 0)}


@pytest.mark.slow
def test_a_deleted_member_leaves_no_name_and_the_others_keep_their_figures(new_database, tmp_path):
    with ServerThread(new_database()) as server:
        circle = Circle(server)
        ada, bo = circle.guests
        ada.call("PATCH", "/me", {"name": "Zed"})
        circle.duel(bo, ada)
        before = circle.read("/standings")["standings"][0]
        with GroupSocket(ada, circle.id) as socket:
            socket.until_here(ada)
            ada.call("DELETE", "/me")
            assert socket.closing()[0] in (4401, 4403)
        wait_for(lambda: not server.sql(f"SELECT 1 FROM guests WHERE id = '{ada.id}'"))
        assert roles(bo, circle) == {"Bo": True}
        assert bo.get(f"{circle.path}/standings")["standings"] == [before | {"ahead": {}}]
        assert "Zed" not in str(everything_in(server.database_url, tmp_path))
        assert "none damaged" in succeed(server.database_url, "verify")


def test_a_run_of_games_comes_along_once_all_its_players_have_joined(server):
    party = Party(server, pace={"kind": "slow", "days": 3})
    ada, bo = party.guests
    body = {"name": "Ada and Bo", "table": party.id}
    assert refusal(ada.post, "/groups", body) == "not_finished"
    bo.command(party.begin().id, "resign")
    second = party.rematch()
    for guest, action in zip([bo, ada] * 3, opening(2), strict=True):
        guest.act(second, action)
    ada.command(second, "resign")
    assert refusal(server.guest().post, "/groups", body) == "not_seated"
    path = f"/groups/{ada.post('/groups', body)['id']}"
    party.rematch(second)
    assert ada.get(f"{path}/tables")["tables"] == []
    assert refusal(bo.get, path) == "not_a_member"
    assert bo.get(f"/tables/{second}/group")["group"]["member"] is False
    assert server.guest().get(f"/tables/{second}/group")["group"] is None

    # Bo has the same idea at the other table, and so joins.
    assert f"/groups/{bo.post('/groups', body | {'table': second})['id']}" == path
    statuses = [table["status"] for table in bo.get(f"{path}/tables")["tables"]]
    assert statuses == ["playing", "finished", "finished"]
    standings = bo.get(f"{path}/standings")["standings"]
    assert [(each["games"], each["wins"]) for each in standings] == [(2, 1), (2, 1)]
    assert bo.get(path)["options"]["pace"] == {"kind": "slow", "days": 3}


@pytest.mark.slow
def test_an_upgrade_brings_along_the_tables_that_were_waiting_to_be_looked_at(new_database):
    with ServerThread(new_database()) as server:
        party = Party(server)
        ada, bo = party.guests
        bo.command(party.id, "resign")
        group = ada.post("/groups", {"name": "Ada and Bo", "table": party.id})["id"]
        wait_for(lambda: not server.sql("SELECT 1 FROM outbox"))
        columns = "group_id, guest_id, admin, joined_at, notify"
        values = f"'{group}', '{bo.id}', FALSE, 0, FALSE"
        server.sql(f"INSERT INTO group_members ({columns}) VALUES ({values})")
    succeed(server.database_url, "rebuild")
    with ServerThread(server.database_url) as server:
        wait_for(lambda: server.client(bo.token).get(f"/groups/{group}/tables")["tables"])


@pytest.mark.slow
def test_a_game_is_no_way_back_into_its_group_for_someone_who_was_removed(server):
    party = Party(server)
    ada, bo = party.guests
    bo.command(party.id, "resign")
    body = {"name": "Ada and Bo", "table": party.id}
    group = ada.post("/groups", body)["id"]
    bo.post(f"/tables/{party.id}/group")
    ada.call("DELETE", f"/groups/{group}/members/{bo.id}")
    assert refusal(bo.post, f"/tables/{party.id}/group") == "group_invite_needed"
    assert refusal(bo.post, "/groups", body) == "group_invite_needed"
