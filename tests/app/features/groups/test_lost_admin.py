"""When a group's only admin has lost their browser, the other members can agree."""

from tests.support.clients import refusal
from tests.support.groups import Circle, GroupSocket


def agree(circle, voter, asker, member=None):
    return refusal(
        voter.post, f"{circle.path}/claims/{asker.id}", {"member": (member or circle.admin).id}
    )


def test_most_of_the_others_give_the_admins_place_back(server):
    circle, again = Circle(server, 4), server.guest("Ada")
    ada, bo, cy, di = circle.guests
    circle.duel(ada, bo)
    again.post(f"{circle.path}/claim")
    assert again.get("/me/groups")["claims"][0]["id"] == circle.id
    assert agree(circle, bo, again, cy) == "not_an_admin"
    with GroupSocket(ada, circle.id) as socket:
        socket.until_here(ada)
        assert agree(circle, bo, again) == "admin_is_here"
    with GroupSocket(di, circle.id) as socket:
        socket.until_here(di)
    assert [agree(circle, bo, again) for _ in range(2)] == [None, None]
    (claim,) = cy.get(circle.path)["admin_claims"]
    assert (claim["agreed"], claim["needed"]) == ([bo.id], 2)
    agree(circle, cy, again)
    circle.admin = again
    assert [each["guest"] for each in circle.read()["members"] if each["admin"]] == [again.id]
    assert (circle.results()["Ada"], refusal(ada.get, circle.path)) == ((1, 1), "not_a_member")


def test_one_member_cannot_outvote_the_rest_with_new_browsers(server):
    circle, usurper = Circle(server, 3), server.guest("Ada")
    server.advance(days=1, minutes=1)
    puppets = [server.guest() for _ in range(3)]
    for puppet in puppets:
        puppet.post(f"/group-invites/{circle.invite()}")
    usurper.post(f"{circle.path}/claim")
    assert {agree(circle, puppet, usurper) for puppet in puppets} == {"not_an_admin"}
    assert agree(circle, circle.guests[1], usurper) is None
    assert refusal(usurper.get, circle.path) == "not_a_member"


def test_a_no_stays_for_the_asker_to_see(server):
    circle, asker = Circle(server), server.guest("Eve")
    for guest in (asker, circle.guests[1]):
        guest.post(f"{circle.path}/claim")
        circle.admin.post(f"{circle.path}/claims/{guest.id}", {"member": None})
    assert asker.get(f"{circle.path}/claim") == {"waiting": False, "refused": True}
    assert (circle.read()["claims"], circle.guests[1].get(circle.path)["own_claim"]) == (
        [],
        "refused",
    )
    asker.call("DELETE", f"{circle.path}/claim")
    assert asker.get("/me/groups")["claims"] == []


def test_only_someone_who_has_a_table_open_is_at_a_table(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    party = circle.table(bo, cy)
    with bo.socket(party.id) as playing:
        playing.until_present(bo)
        with GroupSocket(ada, circle.id) as socket:
            assert socket.until_here(ada)["at_tables"] == [bo.id]
