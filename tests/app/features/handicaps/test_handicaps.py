"""Handicaps that the host sets."""

import pytest

import photosynthesis as ps
from tests.support.clients import Party, refusal
from tests.support.games import SETUP


def handicapped(server, **options):
    party = Party(server, start=False, **options)
    party.host.command(party.id, "set_seat", seat_id=2, handicap=9)
    return party


def handicaps(guest, table):
    return {seat["name"]: seat["handicap"] for seat in guest.view(table)["seats"]}


def test_only_the_host_sets_one_and_only_in_the_lobby(server):
    party = handicapped(server)
    ada, bo = party.guests
    assert refusal(bo.command, party.id, "set_seat", seat_id=2, handicap=36) == "not_host"
    assert refusal(ada.command, party.id, "set_seat", seat_id=2, handicap=1, name="X") == (
        "not_your_seat"
    )
    for wrong in (37, -1, 1.5, "many"):
        assert refusal(ada.command, party.id, "set_seat", seat_id=2, handicap=wrong) == (
            "invalid_request"
        )
    party.start()
    assert refusal(ada.command, party.id, "set_seat", seat_id=2, handicap=0) == "already_started"
    assert handicaps(bo, party.id) == {"Ada": 0, "Bo": 9}


@pytest.mark.parametrize("order", ["seated", "random"])
def test_it_goes_with_its_seat_into_the_order_of_play(server, order):
    party = handicapped(server, order=order)
    party.host.command(party.id, "move_seat", seat_id=2, position=0)
    party.start()
    view = party.play(*SETUP).view()
    his = [seat["name"] == "Bo" for seat in view["seats"]]
    assert view["game"]["handicaps"] == [9 * each for each in his]
    assert view["log"][-1]["extra"] == [2 * each for each in his]
    assert [player["light"] for player in view["game"]["players"]] == [
        trees + extra
        for trees, extra in zip(view["log"][-1]["light"], view["log"][-1]["extra"], strict=True)
    ]


def test_records_branches_and_rematches_carry_it(server):
    party = handicapped(server, rules={"revolutions": 2})
    party.start()
    party.begin()
    ada = party.host
    ada.command(party.id, "resign")
    record = ada.get(f"/tables/{party.id}/record")
    assert (record["format"], record["handicaps"]) == (2, [0, 9])
    assert ps.Record.from_dict(record).states()[-1].to_dict() == party.view()["game"]
    assert [row["handicap"] for row in party.view()["results"]] == [0, 9]

    opened = ada.post("/records", record)["id"]
    assert ada.view(opened)["game"] == party.view()["game"]
    body = {"actions": list(SETUP), "seat": 1, "level": "casual"}
    branch = ada.post(f"/tables/{opened}/branches", body)["id"]
    assert handicaps(ada, branch) == {"Casual bot": 0, "Ada": 9}
    assert ada.view(party.rematch())["game"]["handicaps"] == [9, 0]


def test_a_best_score_says_that_it_had_one(server):
    party = handicapped(server, rules={"revolutions": 2})
    party.start()
    party.play(*SETUP, *["end"] * 24)
    assert [guest.get("/me/results")["best_handicap"] for guest in party.guests] == [0, 9]


def test_a_table_without_any_is_as_it_was(server):
    party = Party(server).play(*SETUP)
    view, record = party.view(), party.host.get(f"/tables/{party.id}/record")
    assert "handicaps" not in view["game"] | record
    assert "extra" not in view["log"][-1]
    assert record["format"] == 1


def test_a_rematch_whose_handicaps_are_changed_waits_for_its_host(server):
    party = Party(server)
    ada, bo = party.guests
    ada.command(party.id, "resign")
    ada.command(party.id, "play_again")
    following = party.view()["rematch"]
    ada.command(following, "set_seat", seat_id=2, handicap=36)
    bo.command(party.id, "play_again")
    assert ada.view(following)["status"] == "lobby"
