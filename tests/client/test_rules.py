"""The page's copy of the rules, held against the engine."""

import itertools
import random
import re
import shutil
import subprocess
from pathlib import Path

import orjson
import pytest

import photosynthesis as ps
from photosynthesis_server.features.positions.describe import describe
from scripts import write_rule_numbers
from tests.support.games import CONFORMANCE, SHORT_WITH_HANDICAPS, record_of
from tests.support.positions import drawn, forest
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

RULES = write_rule_numbers.TARGET.parent
VARIANTS = [
    (players, ps.Rules(revolutions=revolutions, shade_blocks=blocks, last_light=last))
    for players, revolutions, blocks, last in itertools.product(
        (2, 3, 4), (2, 3, 4), (False, True), (False, True)
    )
]
# Players who only chose at random would seldom raise a tall tree.
EAGERNESS = {"place": 1, "collect": 8, "grow": 30, "buy": 5, "plant": 1, "end": 1}


def ask_page(question, inputs, script="answer_positions.js"):
    command = ["node", Path(__file__).with_name(script), question]
    lines = b"\n".join(map(orjson.dumps, inputs))
    answers = subprocess.check_output(command, input=lines, timeout=PATIENCE)
    return map(orjson.loads, answers.splitlines())


def seeded_game(chance, players, rules):
    """About half have handicaps."""
    handicaps = [chance.randint(0, ps.MAX_HANDICAP) for _ in range(players)]
    return played_out(chance, ps.new_game(players, rules, chance.choice([None, handicaps])))


def played_out(chance, opening):
    states = [opening]
    while actions := states[-1].legal_actions():
        (action,) = chance.choices(actions, [EAGERNESS[action.verb] for action in actions])
        states.append(states[-1].play(action))
    return states


def rare_positions():
    """Empty stacks and every way to break a tie, which seeded play seldom reaches."""
    trees = forest(d4="A3", a1="A3", g1="B1")
    for taken in ({1: 9}, {1: 9, 2: 7, 3: 5}, {3: 5}):
        yield drawn(trees, taken=taken)
    for picture in (trees, forest(a1="A1", g1="B1")):
        yield drawn(picture, round=18, turn=0).play("end")
        yield drawn(picture, round=18, turn=0)


def seeded_positions(chance, games, each):
    for players, rules in VARIANTS * games:
        states = seeded_game(chance, players, rules)
        last_placing = 2 * players - 1
        yield from (states[chance.randrange(last_placing)], states[last_placing], *states[-2:])
        yield from chance.sample(states[last_placing + 1 : -2], each - 4)


def any_actions(chance, state):
    """Well formed, and mostly illegal."""
    spaces = [*state.board, *state.used, *chance.sample(ps.SPACES, 4)]
    return [
        "end",
        f"buy {chance.choice(ps.PIECES)}",
        *(f"{verb} {chance.choice(spaces)}" for verb in ("place", "grow", "collect") * 2),
        *(f"plant {chance.choice(spaces)} {chance.choice(ps.SPACES)}" for _ in range(4)),
    ]


def engine_verdict(state, action):
    try:
        state.play(action)
    except ps.IllegalAction as error:
        refusal = {"code": error.code, "details": error.details}
    else:
        refusal = None
    return {"cost": state.cost(action), "refusal": refusal}


def engine_position(state):
    """The route's answer. The page has words of its own, and the next game in place of a patch."""
    position = orjson.loads(orjson.dumps(describe(state)))
    for barred in position["barred"]:
        del barred["message"]
    for offer in position["offers"]:
        after = state
        for action in offer["actions"]:
            after = after.play(action)
        del offer["ops"]
        offer["after"] = after.to_dict()
    return position


def codes_in(*files):
    found = r'(?:\bno\(|IllegalAction\(\s*|\? | : )"([a-z]+_[a-z_]+|shaded)"'
    return {code for file in files for code in re.findall(found, file.read_text())}


@pytest.mark.parametrize(
    ("games", "each"),
    [pytest.param(1, 11, id="396"), pytest.param(4, 37, id="5328", marks=pytest.mark.slow)],
)
def test_the_page_answers_as_the_engine_does(games, each):
    chance = random.Random(games)
    states = [*seeded_positions(chance, games, each), *rare_positions()]
    asked = [{"game": state.to_dict(), "tried": any_actions(chance, state)} for state in states]
    codes, keys = set(), set()
    for state, question, answer in zip(states, asked, ask_page("position", asked), strict=True):
        assert answer["position"] == engine_position(state), state
        assert answer["tried"] == [engine_verdict(state, a) for a in question["tried"]], state
        assert answer["extra"] == [[*state.extra_light(n)] for n in range(1, 7)], state
        codes |= {verdict["refusal"]["code"] for verdict in answer["tried"] if verdict["refusal"]}
        codes |= {barred["code"] for barred in answer["position"]["barred"]}
        keys.add((state.rules, state.handicaps, answer["key"]))

    assert len(keys) == len(set(states))
    covered = {(len(state.players), state.rules, state.phase) for state in states}
    assert len(covered) == len(VARIANTS) * len(("setup", "play", "over"))
    with_handicaps = {state.rules.revolutions for state in states if any(state.handicaps)}
    assert with_handicaps == {2, 3, 4}
    assert codes == codes_in(RULES / "legality.js", RULES / "position.js")
    assert codes == codes_in(Path(ps.__file__).with_name("_legality.py"))


@pytest.mark.slow
def test_the_page_writes_the_log_that_a_table_does_and_undoes_by_it(tmp_path):
    games = [CONFORMANCE[0], CONFORMANCE[7], SHORT_WITH_HANDICAPS]
    views, asked = [], []
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        guest = server.guest()
        for game in games:
            fields = record_of(game).to_dict()
            views.append(guest.get(f"/tables/{guest.post('/records', fields)['id']}")["view"])
            asked.append(game | {"acts": [[action] for action in game["actions"]]})
    for game, view, answer in zip(games, views, ask_page("game", asked), strict=True):
        assert (answer["game"], answer["log"]) == (view["game"], view["log"])
        assert answer["undone"] == record_of(game).states()[-2].to_dict()
        (served,) = ask_page("position", [{"game": view["game"], "tried": []}])
        assert answer["key"] == served["key"]


def test_the_numbers_are_the_engines():
    stale = "run `python -m scripts.write_rule_numbers`"
    assert write_rule_numbers.TARGET.read_text() == write_rule_numbers.source(), stale


def test_the_rules_import_nothing_else():
    for file in RULES.glob("*.js"):
        assert all(
            re.fullmatch(r"\./\w+\.js", i) for i in re.findall(r'from "(.*)";', file.read_text())
        )
