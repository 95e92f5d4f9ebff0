"""The review's figures and the coach's reasons, held against the engine."""

import json
import re

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.features.records.replay import replay_of
from tests.support.games import CONFORMANCE, SHORT_WITH_HANDICAPS, record_of
from tests.support.node import STATIC, run_module
from tests.support.positions import drawn, forest


def call(tmp_path, module, function, cases):
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    return run_module(f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from "./review/{module}.js";
        const cases = JSON.parse(readFileSync({json.dumps(str(tmp_path / "cases.json"))}));
        console.log(JSON.stringify(cases.map((each) => {function}(...each))));
    """)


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


def after(state, turn):
    for action in turn:
        state = state if action == "end" else state.play(action)
    return state


def holds(why, start, better, worse):
    """Whether the engine bears out a reason."""
    seat, space = start.turn, why.get("space")

    def gain(measure):
        return measure(better) - measure(worse)

    def kept(state, rounds):
        """Whoever has no further turn before the next sun can only be filled up to 20."""
        shares = zip(state.income(start.sun + rounds), start.extra_light(rounds), strict=True)
        income, waiting = [*map(sum, shares)], set()
        while rounds == 1 and state.phase == "play" and state.round == start.round:
            state = state.play("end")
            waiting |= {state.turn} if state.round == start.round else set()
        dawn = rounds == 1 and start.phase == "play"
        full = [dawn and each not in waiting for each in range(len(income))]
        saved = [each.light * counts for each, counts in zip(better.players, full, strict=True)]
        return [min(earned, 20 - light) for earned, light in zip(income, saved, strict=True)]

    def ahead(measure):
        assert why["count"] <= start.rules.rounds - start.round + start.rules.last_light
        return gain(lambda state: sum(measure(kept(state, n + 1)) for n in range(why["count"])))

    def own(state):
        return state.players[seat]

    def pieces(state):
        standing = sum(each.seat == seat for each in state.board.values())
        return standing + sum(own(state).available.values()) + sum(own(state).stock.values())

    def final_light(state):
        while state.turn is not None:
            state = state.play("end")
        return own(state).score - sum(own(state).tokens)

    def stands(*heights):
        height, other = better.board[space].height, worse.board.get(space)
        ahead = not other or other.height < height
        return ahead and height in heights and why["count"] == ps.LEAVES[space]

    return {
        "tokens": lambda: why["count"] == gain(lambda state: sum(own(state).tokens)),
        "light": lambda: why["light"] == ahead(lambda income: income[seat]),
        "shade": lambda: why["light"] == ahead(lambda income: income[seat] - sum(income)),
        "standing": lambda: stands(3) and space not in worse.board,
        "tall": lambda: stands(3) and start.board[space].height == 2,
        "nearer": lambda: stands(1, 2),
        "claim": lambda: stands(0),
        "final_light": lambda: why["count"] == gain(final_light),
        "waste": lambda: why["light"] == -gain(lambda state: state.spill()[seat]),
        "keeps": lambda: why["light"] == gain(lambda state: own(state).light),
        "spares": lambda: why["count"] == gain(pieces),
        "ready": lambda: gain(lambda state: own(state).available[why["piece"]]) > 0,
        "later": lambda: gain(lambda state: sum(own(state).tokens)) <= 0,
    }[why["code"]]()


def test_every_reason_of_the_coach_is_true_and_has_words(games, tmp_path):
    players = bots.create("strong", 1), bots.create("beginner", 1)
    trials = []
    for state in [state for states, _ in games for state in states[:-1:6]]:
        one, other = ([*map(str, bot.choose_turn(state))] for bot in players)
        trials += [(state, one, other), (state, other, one)]
    for round_number, better, worse in (
        (5, ["buy seed", "end"], ["end"]),
        (18, ["end"], ["buy seed", "buy seed", "buy seed", "end"]),
    ):
        trials.append(
            (drawn(forest(a1="A1", g4="B1"), round=round_number, light=20), better, worse)
        )
    for turn in (0, 1):
        full = drawn(forest(a1=f"{'AB'[turn]}1", c3=f"{'BA'[turn]}1", g1="A3"), round=12, turn=turn)
        trials.append((full, ["grow a1", "end"], ["end"]))
    for light in range(10, 20):
        near_the_limit = drawn(forest(a1="A1", g4="B1"), round=6, light=light).to_dict()
        start = ps.State.from_dict(near_the_limit | {"handicaps": [36, 0]})
        trials.append((start, ["grow a1", "end"], ["end"]))
    cases = [[state.to_dict(), better, worse] for state, better, worse in trials]
    found = call(tmp_path, "difference", "whyBetter", cases)
    for (state, better, worse), reasons in zip(trials, found, strict=True):
        assert 1 <= len(reasons) <= 2
        for why in reasons:
            assert holds(why, state, after(state, better), after(state, worse)), (
                why,
                better,
                worse,
            )
            assert why.get("light", 1) > 0 < why.get("count", 1)
    worded = re.findall(r'"why\.(\w+)"', (STATIC / "messages/en/review.js").read_text())
    assert {why["code"] for reasons in found for why in reasons} == {*worded}
