"""Games that were opened elsewhere, and the group that they come into."""

from tests.support.clients import refusal
from tests.support.groups import Circle, GroupParty


def game_of(host, guest):
    party = GroupParty(None, [host], False, {})
    party.guests.append(guest)
    guest.post(f"/invites/{party.invite}")
    return party


def finished(winner, loser):
    party = game_of(winner, loser)
    party.start()
    loser.command(party.begin().id, "resign")
    return party


def add(circle, guest, party):
    return guest.post(f"{circle.path}/games", {"table": party.id})


def test_a_lobby_that_is_added_counts_and_a_finished_game_only_on_an_admins_word(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    lobby, won = game_of(bo, cy), finished(bo, cy)
    assert [each["id"] for each in bo.get(f"/tables/{won.id}/group")["could_join"]] == [circle.id]
    assert [add(circle, bo, party)["friendly"] for party in (lobby, won, won)] == [
        False,
        True,
        True,
    ]
    assert circle.results()["Bo"] == (0, 0)
    ada.call("PATCH", f"{circle.path}/games/{won.id}", {"friendly": False})
    assert add(circle, ada, finished(bo, ada)) == {"friendly": False}
    assert circle.results()["Bo"] == (2, 2)


def test_only_a_player_adds_a_game_of_two_members_that_no_other_group_has(server):
    circle, other = Circle(server, 3), Circle(server)
    ada, bo, cy = circle.guests
    for guest in (bo, cy):
        guest.post(f"/group-invites/{other.invite()}")
    assert refusal(add, circle, ada, finished(bo, cy)) == "not_seated"
    assert refusal(add, circle, bo, finished(bo, server.guest())) == "too_few_members"
    assert refusal(add, circle, bo, other.duel(bo, cy)) == "in_another_group"


def test_a_group_says_whom_its_first_game_waits_for_and_that_game_outlives_it(server):
    ada, bo = server.guest("Ada"), server.guest("Bo")
    party = finished(ada, bo)
    path = f"/groups/{ada.post('/groups', {'name': 'Elms', 'table': party.id})['id']}"
    assert ada.get(path)["awaited"] == [
        {"table": party.id, "players": [{"name": "Bo", "unnamed": None}]}
    ]
    ada.call("DELETE", f"{path}/members/{ada.id}")
    assert bo.get(f"/tables/{party.id}/group")["gone"]
    again = bo.post("/groups", {"name": "Oaks", "table": party.id})["id"]
    ada.post(f"/tables/{party.id}/group")
    assert [each["id"] for each in ada.get(f"/groups/{again}/tables")["tables"]] == [party.id]
