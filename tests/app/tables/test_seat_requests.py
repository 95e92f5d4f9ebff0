"""Asking the table for a seat: after a lost cookie, or on arriving late."""

import pytest

from photosynthesis_server.tables import events
from tests.support.tables import ADA, BO, CY, EVE, PureTable


def shared_screen():
    """Ada hosts Bo, and Kid has seat 3, at her screen."""
    table = PureTable(start=False, seats=3)
    table.command(ADA, "add_seat", name="Kid")
    return table


def on_offer(table):
    return [(request["seat_ids"], request["host"]) for request in table.view["requests"]]


def owners_and_host(table):
    return table.seats("guest"), table.view["host"]


@pytest.mark.parametrize(("online", "voter"), [({ADA.id}, ADA), ({BO.id}, ADA), ({BO.id}, BO)])
@pytest.mark.parametrize(
    ("asked", "says", "gives"),
    [
        ({"name": "Kid"}, ([3], False), (["ada", "bo", "eve"], "ada")),
        ({"name": "Ada"}, ([1], True), (["eve", "bo", "ada"], "eve")),
        ({"name": "Kid", "all_seats": True}, ([3, 1], True), (["eve", "bo", "eve"], "eve")),
    ],
)
def test_a_request_gives_what_it_says_whoever_agrees(online, voter, asked, says, gives):
    table = shared_screen()
    table.online = online
    table.command(EVE, "ask_seat", **asked)
    assert on_offer(table) == [says]
    table.answer(voter)
    assert owners_and_host(table) == gives


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize("connects_later", [False, True])
def test_a_connected_players_seat_takes_their_own_yes(start, connects_later):
    table = PureTable(start=start)
    table.online = {ADA.id} if connects_later else {ADA.id, BO.id}
    table.command(EVE, "ask_seat", seat_id=2)
    table.online.add(BO.id)
    for _ in range(2):
        table.answer(ADA)
        assert table.view["requests"][0]["voters"] == [ADA.id, BO.id]
    table.answer(BO)
    assert table.seats("guest") == [ADA.id, EVE.id]


def test_once_the_owner_has_gone_the_yes_can_be_said_again():
    table = PureTable()
    table.command(EVE, "ask_seat", seat_id=2)
    table.answer(ADA)
    table.online.remove(BO.id)
    table.answer(ADA)
    assert table.seats("guest") == [ADA.id, EVE.id]


def test_asking_for_more_starts_a_new_vote():
    table = shared_screen()
    table.command(EVE, "ask_seat", seat_id=3)
    first = table.table.requests.open[0].id
    table.command(EVE, "ask_seat", seat_id=3, all_seats=True)
    assert table.refusal(BO, "answer", request_id=first, agree=True) == "unknown_request"


def test_a_request_does_not_grow_while_it_is_open():
    table = PureTable(start=False, seats=3)
    table.command(EVE, "ask_seat", seat_id=2, all_seats=True)
    table.command(BO, "add_seat", name="Kid")
    table.command(ADA, "make_host", guest=BO.id)
    table.online.remove(BO.id)
    table.answer(ADA)
    assert owners_and_host(table) == (["ada", "eve", "bo"], "bo")


def test_a_role_that_was_not_asked_for_passes_to_someone_else():
    table = PureTable()
    table.command(ADA, "make_host", guest=BO.id)
    table.command(EVE, "ask_seat", seat_id=1)
    table.command(BO, "make_host", guest=ADA.id)
    table.online.remove(ADA.id)
    table.answer(BO)
    assert owners_and_host(table) == (["eve", "bo"], "bo")


def test_a_request_loses_the_role_with_its_owner_and_lapses_with_one_of_its_seats():
    table = shared_screen()
    table.command(EVE, "ask_seat", seat_id=1, all_seats=True)
    table.command(ADA, "make_host", guest=BO.id)
    assert on_offer(table) == [([1, 3], False)]
    table.command(ADA, "leave", seat_id=3)
    assert on_offer(table) == []


def test_a_request_of_the_first_release_gives_one_seat_and_the_rest_can_be_asked_for():
    table = shared_screen()
    table.online.remove(ADA.id)
    table.append(events.Asked(events.NewRequest("seat", "Eve", 3, owner_away=True)), EVE)
    table.answer(BO)
    assert owners_and_host(table) == (["ada", "bo", "eve"], "ada")
    assert table.refusal(EVE, "ask_seat", seat_id=2) == "already_seated"
    assert table.refusal(BO, "ask_seat", seat_id=1) == "already_seated"
    table.command(EVE, "ask_seat", seat_id=1)
    table.answer(BO)
    assert owners_and_host(table) == (["eve", "bo", "eve"], "eve")
    assert table.table.own_seat(EVE.id).name == "Ada"


def test_a_lost_seat_is_not_asked_for_where_only_its_absent_owner_could_agree():
    table = PureTable(1, start=False)
    table.command(ADA, "add_bot", level="casual")
    assert table.refusal(EVE, "ask_seat", seat_id=1, lost=True) is None
    table.online.clear()
    assert table.refusal(CY, "ask_seat", seat_id=1, lost=True) == "nobody_to_ask"
    assert table.refusal(CY, "ask_seat", seat_id=2, lost=True) is None
    assert table.refusal(CY, "ask_seat", seat_id=1) is None


@pytest.mark.parametrize("typed", ["zoe", "Z O Ë", "\uff3a\uff4f\uff45", "Zo\u2060ë"])
def test_a_seat_is_found_by_its_name_as_people_see_it(typed):
    table = PureTable()
    table.command(BO, "set_seat", seat_id=2, name="Zoë")
    table.command(EVE, "ask_seat", name=typed)
    assert on_offer(table) == [([2], False)]


def test_a_seats_owner_can_settle_a_request_for_it_alone():
    table = PureTable(3)
    for agree, owner in ((False, ADA), (True, EVE)):
        table.command(EVE, "ask_seat", name="Ada")
        table.answer(ADA, agree=agree)
        assert (table.seats("guest")[0], table.view["requests"]) == (owner.id, [])
        table.wait(minutes=10)


def test_a_late_arrival_takes_a_bots_seat_and_hints_can_then_be_turned_off():
    table = PureTable(1, start=False)
    table.command(ADA, "add_bot", level="casual")
    table.command(ADA, "start")
    table.command(CY, "ask_seat", seat_id=2)
    table.answer(ADA)
    assert (table.seats("name", "bot")[1], table.view["options"]["hints"]) == (("Cy", None), True)
    table.command(ADA, "configure", options={"hints": False})
    assert table.view["options"]["hints"] is False


def test_a_lost_seat_comes_back_when_the_host_agrees_in_the_open():
    table, move = PureTable(3).play("place a1"), {"step": 1, "actions": ["place a2"]}
    table.online.remove(BO.id)
    table.command(EVE, "ask_seat", name=" BO ")
    (request,) = table.view["requests"]
    assert (request["name"], request["voters"]) == ("Eve", [ADA.id])
    assert table.refusal(EVE, "act", **move) == "not_seated"
    assert table.refusal(EVE, "answer", request_id=request["id"], agree=True) == "not_seated"
    assert table.refusal(CY, "answer", request_id=request["id"], agree=True) == "not_a_voter"

    table.answer(ADA)
    assert table.refusal(BO, "act", **move) == "not_seated"
    assert table.refusal(EVE, "act", **move) is None


def test_the_hosts_seat_takes_all_the_other_players():
    table = PureTable(3)
    table.online.remove(ADA.id)
    table.command(EVE, "ask_seat", seat_id=1)
    assert table.view["requests"][0]["voters"] == [BO.id, CY.id]
    for voter, host in ((BO, ADA), (CY, EVE)):
        table.answer(voter)
        assert table.view["host"] == host.id


def test_a_seat_is_never_given_against_a_voter_or_because_they_left():
    table = PureTable()
    table.command(EVE, "ask_seat", name="Bo")
    table.answer(ADA, agree=False)
    table.command(EVE, "ask_seat", name="Ada")
    table.command(BO, "leave")
    assert [request["voters"] for request in table.view["requests"]] == [[ADA.id]]
    assert EVE.id not in table.seats("guest")


def test_the_rest_of_a_screen_can_still_be_asked_for_after_its_owner_has_merged():
    table = shared_screen()
    table.command(EVE, "ask_seat", seat_id=3)
    table.answer(BO)
    table.append(events.Merged(ADA.id, into=CY.id))
    assert table.refusal(EVE, "ask_seat", seat_id=1) is None
