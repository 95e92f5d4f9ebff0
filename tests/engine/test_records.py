import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import photosynthesis as ps
from tests.support.games import conformance_game
from tests.support.strategies import JSON, paths_in, put

ACTIONS = conformance_game(2)
CLEAN = {
    "format": 1,
    "players": ["Zoë", "木 🌳"],
    "rules": {"revolutions": 3, "shade_blocks": False, "last_light": False},
    "actions": ACTIONS[:8],
    "result": {"reason": "resigned", "winners": [1], "replaced": [0]},
}
TEXT = json.dumps(CLEAN, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        {**CLEAN, "result": None},
        {**CLEAN, "result": {"reason": "abandoned", "winners": []}},
        {**CLEAN, "actions": ACTIONS, "result": {"reason": "completed", "winners": [0]}},
    ],
    ids=["resigned", "unfinished", "abandoned", "completed"],
)
def test_a_record_comes_back_as_it_was(data):
    record = ps.Record.from_dict(data)
    assert ps.Record.from_json(record.to_json()).to_dict() == data
    assert len(record.states()) == len(data["actions"]) + 1


def test_a_whole_game_needs_no_result_and_no_rules():
    record = ps.Record.from_dict({"format": 1, "players": ["A", "B"], "actions": ACTIONS})
    assert record.result == ps.Result("completed", (0,))


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        "\ufeff" + TEXT,
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n\n {TEXT} \n",
        json.dumps(
            {**CLEAN, "actions": [f"  {a.upper().replace(' ', '  ')} " for a in ACTIONS[:8]]}
        ),
        json.dumps({**CLEAN, "players": [" Zoë", "木 🌳 "], "site": "x"}),
        json.dumps(put(CLEAN, ["rules", "house_rule"], 1)),
        re.sub(r'"[a-z0-9_ ]+"', lambda text: text[0].upper(), TEXT),
    ],
    ids=range(11),
)
def test_a_record_opens_as_people_save_it(saved):
    assert ps.Record.from_json(saved).to_dict() == CLEAN


def test_a_name_keeps_its_spaces_and_words():
    names = ["Ada\u00a0B", "TRUE ```"]
    saved = json.dumps({**CLEAN, "players": names}, ensure_ascii=False).encode()
    assert list(ps.Record.from_json(saved).players) == names


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "record_not_json", "line 1, column 1"),
        (TEXT[:-1], "record_not_json", "not JSON"),
        (TEXT.encode("cp1252", "replace"), "record_encoding", "Save it as UTF-8"),
        (" " * (ps.MAX_RECORD_BYTES + 1), "record_too_large", "256 KiB"),
        ("[" * 100_000, "invalid_record", "nested too deeply"),
        ("[]", "invalid_record", "must be a JSON object"),
        ({"format": 3}, "newer_format", "format 3, from a newer version"),
        ({"format": "one"}, "invalid_record", '"format" must be a number from 1 to 2'),
        ({"players": ["Ada"]}, "invalid_record", "2 to 4 names"),
        ({"players": ["Ada", " "]}, "invalid_record", "none of them empty"),
        ({"rules": {"revolutions": 9}}, "invalid_record", "revolutions must be 2, 3 or 4"),
        ({"actions": "place a1"}, "invalid_record", '"actions" must be a list'),
        ({"result": {"reason": "completed", "winners": [0]}}, "invalid_record", "does not match"),
        ({"result": {"reason": "resigned", "winners": [2]}}, "invalid_record", "not in the game"),
        (
            {"actions": ["place a1", "place a1"]},
            "invalid_record_action",
            'Action 2, "place a1", cannot be played: There is already a piece on a1.',
        ),
        ({"actions": ["place a1", "place z9"]}, "invalid_record_action", 'Action 2, "place z9"'),
    ],
    ids=range(16),
)
def test_a_bad_record_names_the_cause(content, code, cause):
    with pytest.raises(ps.InvalidRecord, match=cause) as refused:
        ps.Record.from_json(json.dumps(CLEAN | content) if isinstance(content, dict) else content)
    assert refused.value.code == code


@given(st.sampled_from(paths_in(CLEAN)), JSON)
def test_any_damage_is_refused_or_leaves_a_record(path, value):
    try:
        record = ps.Record.from_json(json.dumps(put(CLEAN, path, value)))
    except ps.InvalidRecord:
        return
    assert ps.Record.from_json(record.to_json()) == record


def refused(**changes):
    with pytest.raises(ps.InvalidRecord) as caught:
        ps.Record.from_json(json.dumps(CLEAN | changes))
    return caught.value.message


def test_an_error_never_speaks_python():
    said = []
    for path in paths_in(CLEAN):
        for value in (None, True, [None], {"a": False}):
            try:
                ps.Record.from_json(json.dumps(put(CLEAN, path, value)))
            except ps.InvalidRecord as error:
                said.append(f"{error.message} {error.details}")
    assert said
    assert [text for text in said if re.search("None|True|False", text)] == []


def test_a_wrong_value_is_shown_as_it_was_written():
    assert refused(actions=[None]).startswith('Action 1, "null", cannot be played')
    assert refused(rules={"revolutions": None}).endswith("revolutions must be 2, 3 or 4, not null.")
    assert refused(rules={"last_light": "ja"}).endswith('must be true or false, not "ja".')


@pytest.mark.parametrize(
    ("actions", "reason", "winners", "how"),
    [
        (ACTIONS[:4], "completed", [0], 'it says "completed", but they stop in round 1 of 18'),
        (ACTIONS, "resigned", [0], 'it says "resigned", but they play the game to its end'),
        (ACTIONS, "completed", [1], r"are \[1\], but the scores \[\d+, \d+\] make them \[0\]"),
        (ACTIONS[:4], "resigned", [], "after a resignation they are all seats but one"),
        (ACTIONS[:4], "abandoned", [1], "an abandoned game has none"),
    ],
    ids=range(5),
)
def test_a_result_that_does_not_match_says_how(actions, reason, winners, how):
    assert re.search(how, refused(actions=actions, result={"reason": reason, "winners": winners}))


@pytest.mark.parametrize(
    ("written", "read"),
    [([" Poplar", "OAK"], ("poplar", "oak")), (["oak"], ()), (["oak", 1], ()), ("oak", ())],
)
def test_species_are_kept_and_never_stop_a_game_from_opening(written, read):
    record = ps.Record.from_dict(CLEAN | {"species": written})
    assert record.species == read
    assert ps.Record.from_json(record.to_json()) == record


@pytest.mark.parametrize(
    ("written", "read"),
    [([None, "strong"], (None, "strong")), ([1, "\ud800"], ()), (["former"], ()), ("no", ())],
)
def test_who_had_no_name_is_kept_and_never_stops_a_game_from_opening(written, read):
    record = ps.Record.from_dict(CLEAN | {"unnamed": written})
    assert record.unnamed == read
    assert ps.Record.from_json(record.to_json()) == record
