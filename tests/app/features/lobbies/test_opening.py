"""A table is opened whole, and once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.guests.opening import MAX_KEY
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.waiting import wait_for

AGAINST_BOTS = {"seats": 3, "bots": ["Beginner", "beginner"], "start": True}
RECORD = {"format": 1, "players": ["A", "B"], "actions": SETUP}
BRANCH = {"actions": SETUP, "seat": 0, "level": "beginner"}


def tables_of(guest):
    return [table["id"] for table in guest.get("/me/tables")["tables"]]


def test_one_request_seats_bots_and_starts_the_game(server):
    ada = server.guest()
    table = ada.post("/tables", AGAINST_BOTS)["id"]
    view = ada.view(table)
    assert (view["status"], view["host"], view["options"]["hints"]) == ("playing", ada.id, True)
    assert sorted(seat["bot"] or "" for seat in view["seats"]) == ["", "beginner", "beginner"]
    wait_for(lambda: ada.get("/me/tables")["tables"][0]["your_turn"], "the bots to play")


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"seats": 2}, "table_full"),
        ({"bots": []}, "too_few_players"),
        ({"bots": ["wizard"]}, "invalid_request"),
    ],
)
def test_a_refused_part_leaves_no_table_and_uses_up_no_key(server, wrong, code):
    ada = server.guest()
    assert refusal(ada.post, "/tables", AGAINST_BOTS | wrong, key="one") == code
    assert tables_of(ada) == []
    assert [ada.post("/tables", AGAINST_BOTS, key="one")["id"]] == tables_of(ada)


def test_a_request_that_is_sent_again_gets_the_same_table(server):
    party, bo = Party(server, hints=True), server.guest("Bo")
    requests = {"/tables": {"seats": 2}, "/records": RECORD, f"/tables/{party.id}/branches": BRANCH}
    for path, body in requests.items():
        first = party.host.post(path, body, key=path)
        assert party.host.post(path, body, key=path) == first
        others = party.host.post(path, body, key=f"{path}2"), bo.post(path, body, key=path)
        assert len({table["id"] for table in (first, *others, bo.post(path, body))}) == 4
    nobody = server.client()
    assert nobody.post("/records", RECORD, key="k") == nobody.post("/records", RECORD, key="k")


def test_a_key_serves_one_request_only(server):
    ada = server.guest()
    ada.post("/tables", {"seats": 2}, key="one")
    assert refusal(ada.post, "/tables", {"seats": 3}, key="one") == "key_reused"
    assert refusal(ada.post, "/records", RECORD, key="one") == "key_reused"
    assert refusal(ada.post, "/tables", {"seats": 2}, key="k" * (MAX_KEY + 1)) == "invalid_request"


def send_at_once(copies):
    with ThreadPoolExecutor(len(copies)) as pool:
        answers = pool.map(lambda each: each.post("/tables", {"seats": 2}, key="one"), copies)
        return sorted({answer["id"] for answer in answers})


def test_copies_that_arrive_at_once_open_one_table(server):
    ada = server.guest()
    assert len(opened := send_at_once([ada] * 6)) == 1
    assert tables_of(ada) == opened


@pytest.mark.slow
def test_copies_that_reach_two_processes_open_one_table(pair):
    ada = pair[0].guest()
    assert len(opened := send_at_once([ada.at(server) for server in pair * 3])) == 1
    assert tables_of(ada) == opened


def test_sending_it_again_does_not_give_a_removed_host_the_new_invite(server):
    ada, bo = server.guest(), server.guest("Bo")
    table = ada.post("/tables", {"seats": 2}, key="one")
    bo.post(f"/invites/{table['invite']}")
    ada.command(table["id"], "make_host", guest=bo.id)
    bo.command(table["id"], "remove", guest=ada.id)
    assert refusal(ada.post, "/tables", {"seats": 2}, key="one") == "not_seated"
