"""A group's tables: opening them, listing them, and hearing of them."""

import pytest

from photosynthesis_server.features.lobbies.lists import PAGE
from tests.support.clients import refusal
from tests.support.groups import Circle, GroupSocket
from tests.support.push import PushService
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def test_members_sit_down_with_no_invite_and_the_options_are_kept(server):
    circle = Circle(server)
    ada, bo = circle.guests
    party = circle.table(bo, start=False, seats=3, spectators=False, pace={"kind": "live"})
    bo.command(party.id, "configure", options={"rules": {"revolutions": 4}})
    options = circle.read()["options"]
    assert options == party.view()["options"] | {"hints": None}
    assert ada.get("/me/groups")["groups"][0]["lobbies"] == 1
    assert refusal(server.guest().post, f"/tables/{party.id}/join") == "invite_needed"
    ada.post(f"/tables/{party.id}/join")
    for guest in circle.guests:
        guest.post(f"/tables/{party.id}/leave")
    assert circle.read("/tables")["tables"] == []
    ada.post("/tables", options | {"group": circle.id})


def test_the_list_shows_no_forest_of_a_game_that_may_not_be_watched(server):
    circle = Circle(server, 3)
    ada, bo, cy = circle.guests
    circle.table(bo, cy, spectators=False).begin()
    [listed] = ada.get(f"{circle.path}/tables")["tables"]
    assert [field for field in listed if "forest" in field] == []
    assert len(bo.get("/me/tables")["tables"][0]["forest"]["board"]) == 4


@pytest.mark.slow
def test_pages_have_every_table_once_the_open_ones_first(server):
    circle = Circle(server)
    finished = [circle.duel(*circle.guests).id for _ in range(PAGE + 1)]
    lobby = circle.table(circle.admin, start=False).id
    first = circle.read("/tables")
    second = circle.read("/tables", cursor=first["next"])
    listed = [table["id"] for page in (first, second) for table in page["tables"]]
    assert (listed, second["next"]) == ([lobby, *reversed(finished)], None)
    assert [table["id"] for table in circle.read("/tables", only="open")["tables"]] == [lobby]
    assert circle.read("/tables", only="Finished", cursor="")["tables"][0]["id"] == finished[-1]
    assert refusal(circle.read, "/tables", cursor="x") == "invalid_request"


def test_every_process_tells_who_is_here_and_of_each_change(pair):
    one, other = pair
    circle = Circle(one)
    ada, bo = circle.guests
    with GroupSocket(bo.at(other), circle.id) as socket:
        with GroupSocket(ada, circle.id):
            socket.until_here(ada, bo)
        version = socket.until_here(bo)["version"]
        for change in (
            lambda: circle.table(ada, start=False),
            lambda: circle.duel(ada, bo),
            lambda: ada.call("PATCH", circle.path, {"name": "Elms"}),
            lambda: ada.call("PATCH", "/me", {"name": "Ida"}),
        ):
            change()
            before, version = version, circle.read()["version"]
            assert before < version
            socket.until_version(version)


@pytest.mark.slow
def test_a_new_table_is_pushed_to_the_members_who_want_that(new_database):
    with ServerThread(new_database()) as server, PushService() as service:
        circle = Circle(server, 5)
        ada, bo, cy, *_ = circle.guests
        service.serve(server).subscribe(ada, cy, server.guest("Stranger"))
        service.subscribe(bo, language="de")
        cy.call("PUT", f"{circle.path}/notifications", {"notify": False})
        assert cy.get(circle.path)["notify"] is False

        def only_push():
            pushed = service.next()
            wait_for(lambda: not server.sql("SELECT 1 FROM outbox"))
            assert service.received.empty()
            return pushed.browser, *map(pushed.content.get, ("title", "body", "url"))

        circle.table(ada, start=False)
        text = "Ada hat einen Tisch eröffnet. Spiel mit!"
        assert only_push() == ("Bo", "Tuesday foresters", text, f"/g/{circle.id}")

        ada.post("/tables", {"seats": 2, "bots": ["casual"], "start": True, "group": circle.id})
        bo.post(f"{circle.path}/split", {"guests": [guest.id for guest in circle.guests]})
        browser, _, text, _ = only_push()
        assert (browser, text[:19], "Ada" in text) == ("Ada", "A table is set for ", True)
