import json
import re
from pathlib import Path

import pytest

import photosynthesis as ps
from photosynthesis import bots
from tests.engine.bots.positions import play, records
from tests.support.positions import drawn, forest

OPENED = play(ps.new_game(), "place a1,place a2,place g1,place d7")


def details(state, actions):
    return {reason.code: reason.details for reason in bots.explain(state, actions)}


def turns():
    for record in records():
        states, start = record.states(), 0
        for end, action in enumerate(record.actions, 1):
            if action.verb in ("place", "end"):
                yield states[start], record.actions[start:end], states[end]
                start = end


def test_growing_is_explained_by_the_light_that_it_earns():
    first = bots.explain(OPENED, ["grow g1", "end"])[0]
    assert first.to_dict() == {
        "code": "more_light",
        "message": "+2 light over the next two rounds",
        "details": {"light": 2, "rounds": 2},
    }


def test_shade_counts_the_light_taken_from_rivals():
    # With the sun at d1, a medium tree on a1 reaches a3, which a small one does not.
    state = play(ps.new_game(), "place a1,place a3,place g1,place d7")
    assert details(state, ["grow a1"])["shade_rivals"] == {"light": 1, "rounds": 6}


def test_light_that_would_spill_is_not_counted_as_a_gain():
    def gains(light):
        state = drawn(forest(d4="A1", d5="A3", g1="A3"), round=17, light=light)
        return details(state, ["grow d4"]).get("more_light")

    assert (gains(5), gains(20)) == ({"light": 1, "rounds": 1}, None)


@pytest.mark.parametrize(("turn", "taken"), [(0, 0), (1, 1)])
def test_shade_takes_nothing_from_a_rival_who_is_left_with_20(turn, taken):
    """Seat 1 leads this round, so seat 0 can still spend after it."""
    own, rival = "AB"[turn], "BA"[turn]
    pieces = forest(a1=f"{own}1", c3=f"{rival}1")
    state = drawn(pieces, round=12, turn=turn)
    assert state.play("grow a1").income(state.next_sun)[1 - turn] == 0
    found = details(state, ["grow a1"]).get("shade_rivals", {"light": 0})
    assert found["light"] == taken


def test_passing_is_explained_by_the_light_saved():
    assert details(OPENED, ["end"]) == {"save_light": {"light": 2, "next": 4}}


def test_light_that_will_spill_is_not_called_saved():
    state = drawn(forest(a4="A3", g4="A3"), round=7, light=18)
    assert details(state, ["end"]) == {"save_light": {"light": 14, "next": 20}}


def test_a_turn_uses_no_more_light_than_it_spends():
    state = drawn(forest(a4="A3", g4="A3"), round=7, light=20)
    assert state.spill()[0] - state.play("collect g4").spill()[0] > 4
    assert details(state, ["collect g4"])["avoid_waste"]["light"] == 4


@pytest.mark.parametrize(("round_number", "code"), [(14, "claim_space"), (15, "tie_break")])
def test_leaves_are_a_reason_only_for_a_seed_that_can_still_score(round_number, code):
    state = drawn(forest(c3="A1"), round=round_number, light=1)
    assert list(details(state, ["plant c3 d4"])) == [code]


def with_handicaps(state, *handicaps):
    return ps.State.from_dict(state.to_dict() | {"handicaps": list(handicaps)})


def test_the_light_that_is_promised_for_the_next_turn_has_the_handicaps():
    state = with_handicaps(OPENED, 13, 0)
    promised = details(state, ["end"])["save_light"]["next"]
    assert promised == play(state, "end,end").players[0].light == 4 + 2


def test_trees_gain_nothing_where_extra_light_fills_the_limit():
    state = drawn(forest(d4="A1", d5="A3", g1="A3"), round=17, light=12)
    assert "more_light" in details(state, ["grow d4"])
    found = details(with_handicaps(state, 36, 0), ["grow d4"])
    assert "more_light" not in found
    assert found["avoid_waste"] == {"light": 1, "limit": 20}


def test_a_starting_tree_is_explained_by_its_income():
    assert details(ps.new_game(), ["PLACE A1"]) == {"setup_income": {"space": "a1", "light": 6}}


def test_every_turn_has_a_documented_reason_and_points_come_first():
    manual = (Path(__file__).parents[3] / "docs" / "bots.md").read_text()
    section = manual.split("## Reasons")[1].split("\n## ")[0]
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE))
    seen = set()
    for state, turn, after in turns():
        reasons = bots.explain(state, turn)
        tokens = [sum(each.players[state.turn].tokens) for each in (state, after)]
        if tokens[1] > tokens[0]:
            assert reasons[0].details == {"points": tokens[1] - tokens[0]}
        assert reasons
        for reason in reasons:
            seen.add(reason.code)
            assert all(f"`{name}`" in rows[reason.code] for name in reason.details)
            assert json.loads(json.dumps(reason.to_dict()))["details"] == reason.details
    assert seen | {"tie_break"} == set(rows) - {"code"}


@pytest.mark.parametrize(
    ("state", "actions", "code"),
    [
        (OPENED, ["end", "end"], "not_one_turn"),
        (OPENED, ["collect a1"], "not_tall"),
        (ps.new_game(), [], "not_one_turn"),
        (records()[0].states()[-1], ["end"], "game_over"),
    ],
)
def test_only_one_legal_turn_can_be_explained(state, actions, code):
    with pytest.raises(ps.IllegalAction) as caught:
        bots.explain(state, actions)
    assert caught.value.code == code
