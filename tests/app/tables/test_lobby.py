import pytest

from tests.support.games import SETUP
from tests.support.tables import ADA, BO, PureTable


@pytest.fixture
def lobby():
    """Ada has seat 1 and Bo seat 2, of four."""
    return PureTable(2, start=False, seats=4)


def test_the_host_sets_the_options_and_can_start_with_empty_seats(lobby):
    for options in ({"rules": {"revolutions": 4}}, {"rules": {"last_light": True}, "seats": 3}):
        lobby.command(ADA, "configure", options=options)
    lobby.command(ADA, "start")
    game = lobby.view["game"]
    assert game["rules"] == {"revolutions": 4, "shade_blocks": False, "last_light": True}
    assert len(game["players"]) == 2
    assert lobby.refusal(ADA, "start") == "already_started"
    assert lobby.refusal(ADA, "configure", options={"hints": True}) == "already_started"


def test_a_game_needs_two_and_seats_cannot_be_taken_from_under_people():
    assert PureTable(1, start=False).refusal(ADA, "start") == "too_few_players"
    three = PureTable(3, start=False)
    assert three.refusal(ADA, "configure", options={"seats": 2}) == "seats_in_use"


def test_seated_order_is_the_lobbys_and_the_host_can_change_it(lobby):
    lobby.command(ADA, "move_seat", seat_id=2, position=0)
    lobby.command(ADA, "start")
    assert lobby.seats("name") == ["Bo", "Ada"]


def test_random_order_deals_the_seats():
    # Forty deals all alike would come once in 10^12 runs.
    assert {PureTable(order="random").seats("name")[0] for _ in range(40)} == {"Ada", "Bo"}


def test_players_choose_a_free_species_and_rename_themselves(lobby):
    assert lobby.refusal(BO, "set_seat", seat_id=2, species="oak") == "species_taken"
    assert lobby.refusal(BO, "set_seat", seat_id=1, name="X") == "not_your_seat"
    lobby.command(BO, "set_seat", seat_id=2, species="Maple", name="Ada")
    assert lobby.seats("name", "species") == [("Ada", "oak"), ("Ada", "maple")]


def test_the_host_adds_and_removes_bots(lobby):
    lobby.command(ADA, "add_bot", level=" Expert")
    assert lobby.seats("name", "bot", "guest")[2] == ("Expert bot", "expert", None)
    lobby.command(ADA, "remove", seat_id=3)
    assert lobby.seats("name") == ["Ada", "Bo"]


def test_one_screen_holds_several_seats_beside_a_remote_friend(lobby):
    lobby.command(ADA, "add_seat", name="Cy")
    lobby.command(ADA, "start")
    lobby.play(*SETUP[:3])
    assert lobby.seats("guest") == [ADA.id, BO.id, ADA.id]
    assert lobby.view["game"]["board"]["d1"]["seat"] == 2


def test_leaving_frees_the_seat_and_passes_the_hosts_role_on(lobby):
    lobby.command(ADA, "leave")
    assert (lobby.seats("name"), lobby.view["host"]) == (["Bo"], BO.id)
    lobby.command(BO, "leave")
    assert (lobby.seats("name"), lobby.view["host"]) == ([], None)
    lobby.join(ADA)
    assert lobby.view["host"] == ADA.id
