import pytest

from photosynthesis_server.tables.events import Merged
from tests.support.tables import ADA, BO, CY, DI, EVE, PureTable


def merge(game, guest, into):
    game.append(Merged(guest.id, into.id))


@pytest.mark.parametrize(("gone", "kept"), [(ADA, BO), (BO, ADA)])
def test_both_seats_and_the_hosts_role_stay_and_the_survivors_seat_is_their_own(gone, kept):
    game = PureTable(3)
    merge(game, gone, kept)
    assert game.seats("guest") == [kept.id, kept.id, CY.id]
    assert (game.table.host, game.table.own_seat(kept.id).name) == (kept.id, kept.name)
    game.play("place a1", "place g4")


def test_a_merge_does_not_make_a_table_newer():
    game = PureTable()
    before = game.table.updated_at
    game.wait(days=1)
    merge(game, BO, EVE)
    assert game.table.updated_at == before


def test_a_mute_and_a_removal_follow_the_guest():
    game = PureTable(3)
    game.command(ADA, "mute", guest=BO.id)
    game.command(ADA, "remove", guest=CY.id)
    merge(game, BO, DI)
    merge(game, CY, EVE)
    assert (game.table.guests.muted, game.table.guests.removed) == ({DI.id}, {EVE.id})
    assert game.seats("guest") == [ADA.id, DI.id, None]


@pytest.mark.parametrize(("gone", "kept"), [(BO, CY), (CY, BO)])
def test_a_removal_costs_no_other_seat_and_gives_none_back(gone, kept):
    game = PureTable(3)
    game.command(ADA, "remove", guest=CY.id)
    merge(game, gone, kept)
    assert (game.seats("guest"), game.table.guests.removed) == ([ADA.id, kept.id, None], set())


def test_a_host_is_not_muted_by_a_merge():
    game = PureTable(3)
    game.command(ADA, "mute", guest=BO.id)
    merge(game, BO, ADA)
    assert game.table.guests.muted == set()


def test_requests_and_votes_follow_the_guest():
    game = PureTable(3)
    game.command(ADA, "ask_abandon")
    game.answer(BO)
    merge(game, ADA, DI)
    merge(game, BO, EVE)
    (request,) = game.view["requests"]
    assert (request["guest"], request["agreed"]) == (DI.id, [EVE.id])
    game.answer(CY)
    assert game.table.ending.result.reason == "abandoned"


def test_a_merge_grants_no_request():
    game = PureTable()
    game.command(ADA, "ask_abandon")
    merge(game, BO, ADA)
    assert (game.table.requests.open, game.table.status) == ((), "playing")


def test_asking_for_ones_own_seat_lapses_and_two_requests_become_one():
    game = PureTable()
    for guest in (CY, DI, EVE):
        game.command(guest, "ask_seat", seat_id=2)
    merge(game, CY, BO)
    merge(game, DI, EVE)
    assert [(request.guest, request.name) for request in game.table.requests.open] == [
        (EVE.id, "Eve")
    ]
