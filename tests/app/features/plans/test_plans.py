"""A plan is its owner's alone, and may be played when their time runs out."""

import pytest

from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.waiting import wait_for


def keep(party, guest, *actions, seat=1, **fields):
    plan = {"round": 1, "actions": actions, **fields}
    return guest.call("PUT", f"/tables/{party.id}/plans/{seat}", plan)


def plans_of(party, guest):
    return [plan["actions"] for plan in guest.get(f"/tables/{party.id}/plans")["plans"]]


def test_it_follows_its_player_and_nobody_else_can_read_it(server):
    party, heir = Party(server).play(*SETUP), server.guest("Heir")
    ada, bo = party.guests
    before = party.host.get(f"/tables/{party.id}")
    keep(party, bo, " Plant G4  f4 ")
    assert party.host.get(f"/tables/{party.id}")["version"] == before["version"]
    phone = server.client(
        server.client().post("/links", {"secret": bo.post("/me/links")["secret"]})["token"]
    )
    assert [plans_of(party, guest) for guest in (phone, ada, heir)] == [[["plant g4 f4"]], [], []]
    assert refusal(keep, party, ada, "grow g4") == "not_your_seat"
    assert refusal(keep, party, bo, "grow g4", round=0) == "stale_step"
    assert (refusal(keep, party, bo, "end"), refusal(keep, party, bo, "dance")) == (
        "invalid_request",
        "unknown_verb",
    )

    heir.command(party.id, "ask_seat", seat_id=2)
    bo.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    assert [plans_of(party, guest) for guest in (heir, bo)] == [[], []]
    ada.command(party.id, "resign")
    assert server.sql(f"SELECT 1 FROM plans WHERE table_id = '{party.id}'") == []


@pytest.mark.parametrize(
    ("plan", "begun", "played"),
    [
        ({"actions": ["plant g4 f4"], "on_timeout": True}, [], ["plant g4 f4", "end"]),
        ({"actions": ["plant g4 f4"]}, [], ["end"]),
        ({"actions": ["plant g4 f4"], "on_timeout": True, "round": 2}, [], ["end"]),
        ({"actions": ["plant g4 f4", "grow d7"], "on_timeout": True}, [], ["end"]),
        ({"actions": ["plant g4 f4"], "on_timeout": True}, ["plant d7 d6"], ["end"]),
    ],
    ids=["chosen", "not chosen", "for another round", "spoiled", "turn begun otherwise"],
)
def test_only_a_whole_plan_that_was_chosen_for_it_is_played_on_a_timeout(
    server, plan, begun, played
):
    party = Party(server, pace={"kind": "slow", "hours": 1}).play(*SETUP)
    bo = party.guests[1]
    bo.call("PUT", f"/tables/{party.id}/plans/1", {"round": 1, **plan})
    step = party.play("end", *begun).view()["step"]
    server.advance(minutes=60)
    wait_for(lambda: party.view()["step"] > step, "the turn to run out")
    entry = party.view()["log"][-1]
    assert (entry["actions"], "planned" in entry) == (played, len(played) > 1)
    assert ("timeout" in entry) != ("planned" in entry)
    assert refusal(bo.command, party.id, "ask_takeback", step=step + 1) == "too_late"


def test_a_plan_buys_what_it_lacks(server):
    party = Party(server, pace={"kind": "slow", "hours": 1})
    party.play(*SETUP, "plant a1 b2", "plant d1 d2", "end")
    keep(party, party.host, "plant a1 a2", seat=0, round=2, on_timeout=True)
    step = party.play("end", "end").view()["step"]
    server.advance(minutes=60)
    wait_for(lambda: party.view()["step"] > step, "the turn to run out")
    assert party.view()["log"][-1]["actions"] == ["buy seed", "plant a1 a2", "end"]
