import pytest

from tests.support.clients import Party, refusal
from tests.support.games import SETUP


@pytest.fixture
def lobby(server):
    return Party(server, 2, start=False, seats=4)


def names(party):
    return [seat["name"] for seat in party.view()["seats"]]


def test_the_host_sets_the_options_and_can_start_with_empty_seats(lobby):
    for options in ({"rules": {"revolutions": 4}}, {"rules": {"last_light": True}, "seats": 3}):
        lobby.host.command(lobby.id, "configure", options=options)
    lobby.start()
    game = lobby.view()["game"]
    assert game["rules"] == {"revolutions": 4, "shade_blocks": False, "last_light": True}
    assert len(game["players"]) == 2
    assert refusal(lobby.start) == "already_started"
    assert (
        refusal(lobby.host.command, lobby.id, "configure", options={"hints": True})
        == "already_started"
    )


def test_a_game_needs_two_and_seats_cannot_be_taken_from_under_people(server):
    assert refusal(Party(server, 1, start=False).start) == "too_few_players"
    three = Party(server, 3, start=False)
    assert (
        refusal(three.host.command, three.id, "configure", options={"seats": 2}) == "seats_in_use"
    )


def test_seated_order_is_the_lobbys_and_the_host_can_change_it(lobby):
    lobby.host.command(lobby.id, "move_seat", seat_id=lobby.seat_id(lobby.guests[1]), position=0)
    lobby.start()
    assert names(lobby) == ["Bo", "Ada"]


def test_random_order_deals_the_seats(server):
    host, firsts = server.guest(), set()
    # Forty deals all alike would come once in 10^12 runs.
    for _ in range(40):
        table = host.post("/tables", {"seats": 2})["id"]
        host.command(table, "add_seat", name="Bo")
        host.post(f"/tables/{table}/start")
        firsts.add(host.view(table)["seats"][0]["name"])
        if len(firsts) == 2:
            break
    assert firsts == {"Ada", "Bo"}


def test_players_choose_a_free_species_and_rename_themselves(lobby):
    bo = lobby.guests[1]
    seat, hosts = lobby.seat_id(bo), lobby.seat_id(lobby.host)
    assert refusal(bo.command, lobby.id, "set_seat", seat_id=seat, species="oak") == "species_taken"
    assert refusal(bo.command, lobby.id, "set_seat", seat_id=hosts, name="X") == "not_your_seat"
    bo.command(lobby.id, "set_seat", seat_id=seat, species="Maple", name="Ada")
    assert [(s["name"], s["species"]) for s in lobby.view()["seats"]] == [
        ("Ada", "oak"),
        ("Ada", "maple"),
    ]


def test_the_host_adds_and_removes_bots(lobby):
    lobby.host.post(f"/tables/{lobby.id}/bots", {"level": " Expert"})
    bot = lobby.view()["seats"][2]
    assert (bot["name"], bot["bot"], bot["guest"]) == ("Expert bot", "expert", None)
    lobby.host.command(lobby.id, "remove", seat_id=bot["id"])
    assert names(lobby) == ["Ada", "Bo"]
    assert lobby.host.get(f"/tables/{lobby.id}/invite")["invite"] == lobby.invite


def test_one_screen_holds_several_seats_beside_a_remote_friend(lobby):
    lobby.host.command(lobby.id, "add_seat", name="Cy")
    lobby.start()
    lobby.play(*SETUP[:3])
    view = lobby.view()
    assert [seat["guest"] for seat in view["seats"]] == [g.id for g in (*lobby.guests, lobby.host)]
    assert view["game"]["board"]["d1"]["seat"] == 2


def test_leaving_frees_the_seat_and_passes_the_hosts_role_on(server, lobby):
    ada, bo = lobby.guests
    ada.post(f"/tables/{lobby.id}/leave")
    assert (names(lobby), lobby.view()["host"]) == (["Bo"], bo.id)
    bo.post(f"/tables/{lobby.id}/leave")
    assert (names(lobby), lobby.view()["host"]) == ([], None)
    ada.post(f"/invites/{lobby.invite}")
    assert lobby.view()["host"] == ada.id
