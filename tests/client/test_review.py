"""The review's figures, held against the engine."""

import pytest

from photosynthesis_server.features.records.replay import replay_of
from tests.client.coach import call
from tests.support.games import CONFORMANCE, SHORT_WITH_HANDICAPS, record_of


@pytest.fixture(scope="module")
def games():
    records = [*map(record_of, [*CONFORMANCE[:8], SHORT_WITH_HANDICAPS])]
    return [(record.states(), replay_of(record)["rounds"]) for record in records]


def test_a_round_opens_at_the_position_whose_score_the_chart_shows(games, tmp_path):
    cases = [[rounds, len(states) - 1] for states, rounds in games]
    found = call(tmp_path, "figures", "roundEnds", cases)
    for (states, rounds), ends in zip(games, found, strict=True):
        scores = [[player.score for player in states[ply].players] for ply in ends]
        assert scores == [each["score"] for each in rounds]


def test_the_shading_table_adds_up_to_the_light_lost(games, tmp_path):
    thirds = {"score": [0] * 3, "lost_to_shade": [1, 0, 0], "shading": [[0.33, 0, 0]] * 3}
    cases = [[thirds], *(rounds for _, rounds in games)]
    found = call(tmp_path, "figures", "lightLost", [[rounds] for rounds in cases])
    for rounds, table in zip(cases, found, strict=True):
        for victim, shares in enumerate(table):
            assert sum(shares) == sum(each["lost_to_shade"][victim] for each in rounds)
            for caster, share in enumerate(shares):
                assert abs(share - sum(each["shading"][caster][victim] for each in rounds)) < 1


def test_the_chances_end_on_the_result(tmp_path):
    rounds = [{"ply": 4}, {"ply": 8}]
    curve = [{"ply": ply, "chances": [p, 1 - p]} for ply, p in [(4, 0.5), (8, 1), (10, 0.9)]]
    cases = [[rounds, curve, winners] for winners in ([1], [0, 1], [])]
    assert call(tmp_path, "figures", "chancesByRound", cases) == [
        [[100, 0], last] for last in ([0, 100], [50, 50], [90, 10])
    ]
