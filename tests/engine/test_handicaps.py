"""The two house rules: extra light for a seat, and the short game."""

import json
import math

import pytest

import photosynthesis as ps

SET_UP = ("place a1", "place g4", "place d1", "place d7")


def passing(state):
    """The states of a game in which nobody does anything after the set-up."""
    states = [state]
    while states[-1].turn is not None:
        action = SET_UP[len(states) - 1] if states[-1].phase == "setup" else "end"
        states.append(states[-1].play(action))
    return states


def emptied(state):
    data = state.to_dict()
    for player in data["players"]:
        player.update(light=0, score=0)
    return ps.State.from_dict(data)


@pytest.mark.parametrize("handicap", range(ps.MAX_HANDICAP + 1))
def test_each_round_brings_its_share_of_the_handicap(handicap):
    state, gained = ps.new_game(2, ps.Rules(last_light=True), (0, handicap)), []
    while state.turn is not None:
        before = emptied(state)
        state = before.play(SET_UP[len(before.board)] if before.phase == "setup" else "end")
        if state.dawned_since(before):
            assert state.players[0].light == state.income()[0]
            gained.append(state.players[1].light - state.income()[1])
            assert before.extra_light() == (0, gained[-1])
    shares = [math.ceil(handicap * r / 6) - math.ceil(handicap * (r - 1) / 6) for r in range(1, 19)]
    assert gained == [*shares, 0]


def test_extra_light_can_be_seen_coming():
    opening = ps.new_game(2, handicaps=(2, 9))
    coming = [opening.extra_light(ahead) for ahead in range(1, 7)]
    assert coming == [(1, 2), (0, 1), (0, 2), (1, 1), (0, 2), (0, 1)]
    assert passing(opening)[4].extra_light(3) == (1, 1)


def test_the_limit_applies_to_the_sum():
    states = passing(ps.new_game(2, handicaps=(0, 36)))
    before = next(state for state in states if any(state.spill()))
    light, earned = before.players[1].light, before.income(before.next_sun)[1]
    assert light + earned <= 20
    assert before.spill() == (0, light + earned + 6 - 20)
    assert max(player.light for state in states for player in state.players) == 20


@pytest.mark.parametrize("none", [None, (), (0, 0), [0, 0]])
def test_a_game_without_handicaps_shows_none(none):
    state = ps.new_game(2, handicaps=none)
    assert state == ps.new_game(2)
    assert state.handicaps == (0, 0)
    assert "handicaps" not in state.to_dict()


def test_handicaps_are_part_of_a_state():
    plain, state = ps.new_game(2), ps.new_game(2, handicaps=[0, 9])
    assert state != plain
    assert state.to_dict() == {**plain.to_dict(), "handicaps": [0, 9]}
    assert plain.patch_to(state) == [{"op": "add", "path": "", "value": state.to_dict()}]
    assert str(state).endswith("B: 0 light, 0 points, handicap 9")


@pytest.mark.parametrize("wrong", [(9,), (0, 0, 0), (0, 37), (-1, 0), (0, 1.0), (0, True), "09", 9])
def test_wrong_handicaps_are_refused(wrong):
    with pytest.raises(ps.InvalidState, match="2 whole numbers from 0 to 36"):
        ps.new_game(2, handicaps=wrong)
    with pytest.raises(ps.InvalidState, match="2 whole numbers from 0 to 36"):
        ps.State.from_dict({**ps.new_game(2).to_dict(), "handicaps": wrong})
    with pytest.raises(ps.InvalidRecord, match='"handicaps" must be a whole number from 0 to 36'):
        ps.Record.from_dict({"format": 2, "players": ["A", "B"], "handicaps": wrong, "actions": []})


def test_the_short_game_has_twelve_rounds():
    *_, last = passing(ps.new_game(2, ps.Rules(revolutions=2)))
    assert (last.phase, last.round, last.revolution) == ("over", 12, 2)


@pytest.mark.parametrize(
    ("revolutions", "handicaps", "number"),
    [(3, (), 1), (4, (0, 0), 1), (2, (), 2), (3, (0, 9), 2), (2, (4, 0), 2)],
)
def test_only_a_record_that_needs_it_has_the_second_format(revolutions, handicaps, number):
    rules, actions = ps.Rules(revolutions=revolutions), tuple(map(ps.Action.parse, SET_UP))
    record = ps.Record(players=("A", "B"), rules=rules, handicaps=handicaps, actions=actions)
    written = json.loads(record.to_json())
    assert (written["format"], "handicaps" in written) == (number, any(handicaps))
    assert ps.Record.from_json(record.to_json()) == record
    assert record.states()[-1] == passing(ps.new_game(2, rules, handicaps))[4]
