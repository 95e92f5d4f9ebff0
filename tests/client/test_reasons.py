"""The coach gives only reasons that are true, and that favour the better turn."""

import json
import random
import re
from pathlib import Path

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis.bots import _analysis
from photosynthesis.bots._levels import Effort
from tests.client.claims import AtOnce, check_card
from tests.client.coach import call, mixed_game
from tests.support.messages import phrases
from tests.support.positions import drawn, forest

EMPTY_REASON = Path(__file__).parents[1] / "engine/data/empty-reason.json"
WHOLE_SENTENCES = re.compile(r"(?!.*(undefined|NaN|\b(why|line)\.\w))[^{}]+\.")


def worded(area):
    return {key.split(".")[1] for key in phrases() if key.startswith(f"{area}.")}


def any_turn(state, rng):
    turn = []
    while not turn or not turn[-1].ends_turn:
        turn.append(rng.choice(state.legal_actions()))
        state = state.play(turn[-1])
    return [*map(str, turn)]


def trials_of(record, rng):
    """Each played turn against two that Try again might be given, both ways round."""
    states, start = record.states(), 0
    for end, action in enumerate(record.actions, 1):
        if action.ends_turn:
            state, turn = states[start], [*map(str, record.actions[start:end])]
            for other in (any_turn(state, rng), any_turn(state, rng)):
                yield from [(state, turn, other), (state, other, turn)]
            start = end


def check_trials(tmp_path, seeds):
    trials = [each for seed in seeds for each in trials_of(mixed_game(seed), random.Random(seed))]
    cases = [[state.to_dict(), better, worse] for state, better, worse in trials]
    found = call(tmp_path, "reasons", "whyBetter", cases)
    for trial, reasons in zip(trials, found, strict=True):
        for why in reasons:
            AtOnce(*trial).check(why)
    return {why["code"]: case for case, all_ in zip(cases, found, strict=True) for why in all_}


def test_every_reason_between_two_turns_is_true(tmp_path):
    assert len(check_trials(tmp_path, [0, 3])) > 10


@pytest.mark.slow
def test_every_kind_of_reason_is_true_in_many_games_and_has_words(tmp_path):
    examples = check_trials(tmp_path, range(24))
    assert {*examples} == worded("why")
    for language in ("en", "de"):
        for text in call(tmp_path, "words", "turnReason", [*examples.values()], language):
            assert WHOLE_SENTENCES.fullmatch(text)


def test_a_turn_that_only_does_the_same_on_a_poorer_space_has_no_reason(tmp_path):
    state = drawn(forest(b1="A1", g4="B1"), round=2, turn=0, light=1).to_dict()
    edge, inner = ["plant b1 c1", "end"], ["plant b1 c2", "end"]
    cases = [[state, edge, inner], [state, edge, edge], [state, inner, edge]]
    assert call(tmp_path, "words", "turnReason", cases) == [
        "",
        "",
        "It claims c2, with 2 leaves, rather than c1, with 1.",
    ]


def test_a_card_with_no_reason_gives_way_to_the_next(tmp_path):
    """As an earlier release stored them, with no lines."""
    games = [drawn(forest(b1="A1", g4="B1"), round=2, turn=0, light=1).to_dict()] * 5
    edge, inner = ["plant b1 c1", "end"], ["plant b1 c2", "end"]
    sound = [{"seat": 0, "ply": ply, "played": edge, "better": inner} for ply in range(1, 5)]
    empty = {"seat": 0, "ply": 0, "played": inner, "better": edge}
    review = {"turning_points": [empty, *sound]}
    assert call(tmp_path, "costly", "costlyTurns", [[review, 0, games]]) == [sound[:3]]
    assert call(tmp_path, "words", "costlyReason", [[games[0], empty]]) == [None]


def check_review(tmp_path, record, review):
    """Each turning point with what was found for it, and its text."""
    states, mistakes = record.states(), review["turning_points"]
    cases = [[states[each["ply"]].to_dict(), each] for each in mistakes]
    found = call(tmp_path, "costly", "explanation", cases)
    english, german = (
        call(tmp_path, "words", "costlyReason", cases, each) for each in ("en", "de")
    )
    for mistake, card, *texts in zip(mistakes, found, english, german, strict=True):
        if card:
            check_card(states[mistake["ply"]], mistake, card)
        assert all(WHOLE_SENTENCES.fullmatch(text) if card else text is None for text in texts)
    return [*zip(mistakes, found, english, strict=True)]


@pytest.mark.slow
def test_the_cards_of_many_reviews_are_true_and_a_weak_player_has_three(tmp_path, monkeypatch):
    monkeypatch.setattr(_analysis, "_EFFORT", Effort(depth=1, lines=4, replies=2))
    later = set()
    for record in map(mixed_game, range(6)):
        cards = check_review(tmp_path, record, bots.review(record).to_dict())
        later |= {why["code"] for _, card, _ in cards if card for why in card["later"]}
        scores = [player.score for player in record.states()[-1].players]
        weakest = scores.index(min(scores))
        assert sum(bool(card) for each, card, _ in cards if each["seat"] == weakest) >= 3
    assert later >= {"result", "light", "tall"}


def test_a_line_says_what_it_has_brought_by_its_last_round(tmp_path):
    start = drawn(forest(c3="A2", g1="B1"), round=7, turn=0, light=7, available={"tall": 1})
    mistake = {"played": ["end"], "better": ["buy seed", "end"]}
    mistake |= {"after_played": ["end"] * 5}
    mistake |= {"after_better": ["end", "end", "grow c3", "end", "collect c3", "end", "end"]}
    case = [start.to_dict(), mistake]
    check_card(start, mistake, *call(tmp_path, "costly", "explanation", [case]))
    assert call(tmp_path, "words", "costlyReason", [case]) == [
        "With strong play from here, by the end of round 9: 19 points in tokens instead of 0."
    ]


def test_a_little_light_does_not_explain_a_great_loss(tmp_path):
    start = drawn(forest(c3="A2", g1="B1"), round=7, turn=0, light=7, available={"tall": 1})
    mistake = {"played": ["end"], "better": ["grow c3", "end"], "after_played": ["end"] * 5}
    mistake |= {"after_better": ["end", "end", "collect c3", "end", "end", "end"]}
    cases = [[start.to_dict(), mistake | {"points_lost": lost}] for lost in (2, 17)]
    small, great = call(tmp_path, "costly", "explanation", cases)
    assert (small["later"], great["later"][0]["code"]) == ([], "tokens")


@pytest.mark.slow
def test_a_poorer_space_is_no_reason_and_a_starting_tree_is_explained_by_what_follows(tmp_path):
    whole = ps.Record.from_dict(json.loads(EMPTY_REASON.read_text()))
    record = ps.Record(players=whole.players, rules=whole.rules, actions=whole.actions[:14])
    cards = check_review(tmp_path, record, bots.review(record).to_dict())
    (text,) = [text for each, _, text in cards if "plant b1 c1" in each["better"]]
    assert "claims" not in (text or "")
    assert any(card and card["later"] for each, card, _ in cards if each["ply"] < 4)
