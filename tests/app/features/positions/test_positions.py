import base64
import json

import jsonpatch
import pytest

import photosynthesis as ps
from photosynthesis_server.features.positions.routes import Position
from tests.support.clients import refusal
from tests.support.games import CONFORMANCE, play
from tests.support.positions import drawn, forest


def encoded(game):
    return base64.urlsafe_b64encode(json.dumps(game).encode()).decode().rstrip("=")


@pytest.fixture
def describe(server):
    return lambda state: server.client().get("/position", game=encoded(state.to_dict()))


def by_action(entries):
    return {entry["action"]: entry for entry in entries}


def test_offers_are_the_legal_actions_and_lead_where_the_engine_does(describe):
    game = CONFORMANCE[4]
    for length in (0, 7, 60, 200, len(game["actions"]) - 1, len(game["actions"])):
        state = play(game["actions"][:length], game["players"], **game["rules"])
        position = describe(state)
        assert Position.model_validate(position).model_dump(exclude_unset=True) == position
        alone = [offer["action"] for offer in position["offers"] if len(offer["actions"]) == 1]
        assert sorted(alone) == sorted(map(str, state.legal_actions()))
        for offer in position["offers"]:
            after = state
            for action in offer["actions"]:
                after = after.play(action)
            assert jsonpatch.apply_patch(state.to_dict(), offer["ops"]) == after.to_dict()


def test_each_sun_has_its_shadows_and_income(describe):
    position = describe(drawn(forest(d1="A2", d3="B1"), round=5, turn=0, light=19))
    assert position["next_sun"] == 5
    assert position["suns"][5] == {
        "shadows": {"d1": ["d2", "d3"], "d3": ["d4"]},
        "shaded": ["d3"],
        "income": [2, 0],
    }
    assert [player["spill"] for player in position["players"]] == [1, 0]


def test_extra_light_is_beside_the_trees_and_counts_against_the_limit(describe):
    game = drawn(forest(d1="A2", g4="B1"), round=6, light=18, revolutions=2).to_dict()
    position = describe(ps.State.from_dict(game | {"handicaps": [9, 0]}))
    assert (position["rounds"], position["suns"][0]["income"]) == (12, [2, 1])
    assert [(each["extra"], each["spill"]) for each in position["players"]] == [(2, 2), (0, 0)]
    assert by_action(position["offers"])["buy seed"]["spill"] == 1


def test_an_offer_buys_what_it_needs_and_shows_its_consequences(describe):
    state = drawn(forest(d1="A2", d4="B1", g4="A3"), round=5, light=8)
    offers = by_action(describe(state)["offers"])
    grow, collect = offers["grow d1"], offers["collect g4"]
    assert (grow["actions"], grow["cost"], grow["lost"]) == (["buy tall", "grow d1"], 8, "medium")
    assert (grow["income"], grow["shaded"]) == ([6, 0], ["d4"])
    assert (collect["token"], collect["lost"], collect["income"]) == (14, None, [2, 1])


def test_what_is_barred_says_why_with_the_total_price(describe):
    barred = by_action(describe(drawn(forest(d1="A2"), light=6))["barred"])
    assert barred["grow d1"] == {
        "action": "grow d1",
        "cost": 7,
        "code": "not_enough_light",
        "message": "With the piece to buy, this takes 7 light; you have 6.",
        "details": {"verb": "grow", "piece": "tall", "cost": 7, "light": 6},
    }
    assert barred["plant d1 d7"]["code"] == "out_of_reach"


def test_it_can_be_cached_and_an_impossible_game_is_refused(server):
    game, nobody = ps.new_game().to_dict(), server.client()
    answer = nobody.request("GET", "/position", params={"game": encoded(game)})
    assert answer.headers["cache-control"] == "public, max-age=86400"
    assert refusal(nobody.get, "/position", game=encoded({**game, "sun": 3})) == "invalid_state"
    assert refusal(nobody.get, "/position", game="é") == "invalid_request"
