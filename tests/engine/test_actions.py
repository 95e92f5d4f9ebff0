import pytest

import photosynthesis as ps
from tests.support.games import play
from tests.support.positions import drawn, forest


def why_not(state, action):
    with pytest.raises(ps.IllegalAction) as refused:
        state.play(action)
    assert action not in map(str, state.legal_actions())
    return refused.value.code


def test_set_up_goes_round_twice_in_the_same_order_on_the_edge():
    state, turns = ps.new_game(3), []
    assert why_not(state, "place b2") == "not_on_edge"
    assert why_not(state, "end") == "must_place"
    for space in ("a1", "a2", "a3", "a4", "g1", "g2"):
        turns.append(state.turn)
        state = state.play(f"place {space}")
    assert turns == [0, 1, 2, 0, 1, 2]
    assert why_not(state, "place g3") == "setup_over"
    assert why_not(play(["place a1"]), "place a1") == "space_occupied"


@pytest.mark.parametrize(("piece", "prices"), ps.PRICES.items())
def test_buying_takes_the_cheapest_until_the_stock_is_empty(piece, prices):
    state = drawn(forest())
    for price in prices:
        assert state.cost(f"buy {piece}") == price
        after = state.play(f"buy {piece}")
        assert after.players[0].light == state.players[0].light - price
        assert after.players[0].available[piece] == state.players[0].available[piece] + 1
        state = after
    assert why_not(state, f"buy {piece}") == "out_of_stock"
    assert state.cost(f"buy {piece}") is None


def test_a_bought_piece_can_be_used_at_once():
    state = drawn(forest(d4="A2"))
    assert why_not(state, "grow d4") == "none_available"
    after = state.play("buy tall").play("grow d4")
    assert after.board["d4"] == ps.Occupant(0, "tall")
    assert after.players[0].light == 20 - 4 - 3


def test_a_seed_flies_as_far_as_its_tree_is_high_round_corners_and_over_pieces():
    state = drawn(
        """
              A2  B3  ..  ..
            B1  B1  ..  ..  ..
          ..  ..  ..  ..  ..  ..
        ..  ..  ..  ..  ..  ..  ..
          ..  ..  ..  ..  ..  ..
            ..  ..  ..  ..  ..
              ..  ..  ..  A0
        """
    )
    planted = [action.spaces[1] for action in state.legal_actions() if action.verb == "plant"]
    assert planted == ["a3", "b3", "c1", "c2", "c3"]
    assert why_not(state, "plant a1 a4") == "out_of_reach"
    assert why_not(state, "plant a1 b1") == "space_occupied"
    assert why_not(state, "plant a2 a3") == "not_your_piece"
    assert why_not(state, "plant g4 g3") == "not_a_tree"
    assert why_not(state, "plant d4 d5") == "space_empty"
    after = state.play("plant a1 c2")
    assert (after.board["c2"], after.players[0].light) == (ps.Occupant(0, "seed"), 19)


@pytest.mark.parametrize("height", [0, 1, 2])
def test_growing_costs_the_new_height(height):
    state = drawn(forest(d4=f"A{height}"), available={"tall": 1})
    after = state.play("grow d4")
    assert after.board["d4"].height == height + 1
    assert after.players[0].light == 20 - (height + 1)


def test_a_piece_returns_to_the_dearest_empty_slot():
    state = drawn(forest(d4="A1")).play("buy small").play("buy small").play("buy small")
    assert state.players[0].prices["small"] == (3,)
    assert state.play("grow d4").players[0].prices["small"] == (3, 3)


def test_a_piece_leaves_the_game_when_its_stock_is_full():
    before = drawn(forest(d4="A1"))
    after = before.play("grow d4")
    assert before.players[0].stock["small"] == after.players[0].stock["small"] == 4
    assert before.players[0].available["small"] == after.players[0].available["small"]


@pytest.mark.parametrize(
    ("players", "taken", "token"),
    [
        (3, {}, 22),
        (2, {}, 19),
        (3, {4: 3, 3: 2}, 18),
        (3, {4: 3, 3: 5}, 17),
        (2, {3: 5, 2: 7, 1: 8}, 12),
        (2, {3: 5, 2: 7, 1: 9}, None),
    ],
)
def test_collecting_pays_from_the_highest_stack_left_at_or_below(players, taken, token):
    state = drawn(forest(d4="A3"), players=players, taken=taken)
    after = state.play("collect d4")
    assert state.token("d4") == token
    assert after.players[0].tokens == ((token,) if token else ())
    assert (after.board, after.players[0].light, after.players[0].stock["tall"]) == ({}, 16, 2)


def test_an_empty_stack_never_pays_from_a_higher_one():
    assert drawn(forest(a1="A3"), taken={1: 9}).play("collect a1").players[0].tokens == ()


def test_only_a_tall_tree_is_collected_and_it_grows_no_more():
    state = drawn(forest(a1="A2", d4="A3"))
    assert why_not(state, "collect a1") == "not_tall"
    assert why_not(state, "grow d4") == "fully_grown"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("plant d3 c2", "grow d3"),
        ("plant d3 c2", "grow c2"),
        ("plant d3 c2", "plant d3 e2"),
        ("grow d3", "plant d3 c2"),
        ("plant d4 d5", "collect d4"),
        ("collect d4", "plant d3 d4"),
    ],
)
def test_a_space_takes_part_in_one_action_a_turn(first, second):
    assert why_not(drawn(forest(d3="A1", d4="A3")).play(first), second) == "space_used"


def test_the_next_player_can_replant_a_collected_space():
    state = drawn(forest(d4="A3", d5="B1")).play("collect d4")
    assert state.used == ("d4",)
    assert state.play("end").play("plant d5 d4").used == ("d4", "d5")


def test_a_refusal_says_what_is_missing():
    state = drawn(forest(d4="A2"), light=2, available={"tall": 1})
    with pytest.raises(ps.IllegalAction) as refused:
        state.play("grow d4")
    assert str(refused.value) == "Growing this tree takes 3 light; you have 2."
    assert refused.value.details == {"verb": "grow", "cost": 3, "light": 2}


SHADY = """
      ..  ..  ..  ..
    ..  ..  ..  ..  ..
  ..  ..  ..  ..  ..  A1
A3  A0  A1  A3  ..  ..  ..
  ..  ..  ..  ..  ..  ..
    ..  ..  ..  ..  ..
      ..  ..  ..  ..
"""


@pytest.mark.parametrize("action", ["grow d2", "grow d3", "plant d3 c2"])
def test_with_shade_blocks_a_shaded_piece_neither_grows_nor_seeds(action):
    assert action in map(str, drawn(SHADY, round=6).legal_actions())
    state = drawn(SHADY, round=6, shade_blocks=True)
    assert why_not(state, action) == "shaded"
    assert action in map(str, state.play("collect d1").legal_actions()), "judged as it stands"


def test_with_shade_blocks_collecting_in_shade_and_planting_into_it_stay_legal():
    state = drawn(SHADY, round=6, shade_blocks=True)
    assert "d6" in state.play("plant c6 d6").shaded()
    assert "d4" not in state.play("collect d4").board
