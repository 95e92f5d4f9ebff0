"""What the tutorial says, held against the engine."""

import re

import pytest

import photosynthesis as ps
from tests.support.messages import TRANSLATIONS, phrases
from tests.support.node import run_module

RIVAL, LEARNER = 0, 1
WORDS = {"one": 1, "two": 2, "three": 3}


@pytest.fixture(scope="module")
def tutorial():
    return run_module("""
        import { LESSONS } from "./learn/lessons.js";
        console.log(JSON.stringify({ lessons: LESSONS }));
    """)


def light(state, lesson):
    placed = state.play("place a1")
    assert placed.income()[LEARNER] == 2
    earned = [ps.Occupant(LEARNER, piece).height for piece in ("small", "medium", "tall")]
    return [sum(each.seat == LEARNER for each in placed.board.values()), *earned]


def shadows(state, lesson):
    oaks = {space: each.height for space, each in state.board.items() if each.seat == LEARNER}
    assert [space for space in state.shaded() if space in oaks] == [lesson["answer"]]
    assert (oaks["e3"], state.board["e2"]) == (2, ps.Occupant(RIVAL, "small"))
    assert "e3" in state.shadows()["e2"]
    assert state.income()[LEARNER] == sum(oaks.values()) - oaks[lesson["answer"]]
    # "One at least as tall", and "one corner" below, are counted with the figures.
    return [1]


def dial(state, lesson):
    assert (state.board["d4"].seat, state.shaded()) == (LEARNER, ("d4",))
    assert "d4" not in state.shaded(state.sun + lesson["looks"])
    return [(state.next_sun - state.sun) % 6, state.round + lesson["looks"]]


def sun(state, lesson):
    after = state.play("end")
    held, earned = state.players[LEARNER].light, after.income()[LEARNER]
    assert after.players[LEARNER].light == held + earned > held
    assert after.leader != state.leader
    return [ps.MAX_LIGHT]


def plant(state, lesson):
    after = state.play("plant c2 d4")
    assert all(after.income(sun) == state.income(sun) for sun in range(6))
    assert {ps.distance("c2", space) for space in state.reach("c2")} == {1, 2}
    return [state.cost("plant c2 d4")]


def grow(state, lesson):
    after = state.play("grow d3")
    assert after.income(state.next_sun)[LEARNER] == state.income(state.next_sun)[LEARNER] + 1
    assert after.shadows()["d3"]
    return [state.cost(f"grow {space}") for space in ("d3", "a1", "c2")]


def once(state, lesson):
    action = f"grow {lesson['answer']}"
    assert state.cost(action) <= state.players[LEARNER].light
    with pytest.raises(ps.IllegalAction) as refused:
        state.play(action)
    assert refused.value.code == "space_used"
    return [len(state.used)]


def buy(state, lesson):
    before, after = state.players[LEARNER], state.play("buy medium").players[LEARNER]
    # The second is "as one step".
    return [after.available["medium"] - before.available["medium"], 1]


def block(state, lesson):
    now = state.income(state.next_sun)
    # Any oak can grow.
    incomes = [
        state.play(f"grow {space}").income(state.next_sun)
        for space, oak in state.board.items()
        if oak.seat == LEARNER
    ]
    (then,) = [income for income in incomes if income[RIVAL] < now[RIVAL]]
    # From the left, shadows run along the rows.
    assert state.shadows(state.next_sun)["d3"] == ("d4",)
    return [then[LEARNER] - now[LEARNER], now[RIVAL] - then[RIVAL]]


def collect(state, lesson):
    assert state.token("c3") > state.token("g2")
    return [state.cost("collect c3"), 1, *state.play("collect c3").players[LEARNER].tokens]


def score(state, lesson):
    over = state.play("end").play("end") if state.leader == LEARNER else state.play("end")
    assert (over.phase, over.winners) == ("over", (LEARNER,))
    player = over.players[LEARNER]
    return [over.round, over.revolution, player.light // (player.score - sum(player.tokens))]


CHECKS = [light, shadows, dial, sun, plant, grow, once, buy, block, collect, score]


def text_of(language, name):
    messages = phrases(language)
    return " ".join(messages[f"tutorial.{name}.{part}"] for part in ("text", "task", "after"))


def test_no_lesson_speaks_of_buying_or_shows_prices_before_it_is_taught(tutorial):
    for lesson in tutorial["lessons"][: CHECKS.index(buy)]:
        assert lesson.get("shows") != "hand"
        assert not re.search("buy|bought|stock|price", text_of("en", lesson["name"]))
        assert not re.search("kauf|Vorrat|Preis", text_of("de", lesson["name"]))


def test_every_lesson_is_checked(tutorial):
    assert [each["name"] for each in tutorial["lessons"]] == [each.__name__ for each in CHECKS]


@pytest.mark.parametrize("check", CHECKS)
def test_a_lessons_claims_and_figures_are_the_engines(tutorial, check):
    """A check asserts what the lesson claims, and returns its figures in the order of its text."""
    name, lesson = check.__name__, tutorial["lessons"][CHECKS.index(check)]
    english = text_of("en", name)
    written = re.findall(r"\b(?:\d+|one|two|three)\b", english.lower())
    figures = [WORDS.get(each) or int(each) for each in written]
    assert figures == check(ps.State.from_dict(lesson["game"]), lesson)
    digits_and_spaces = re.compile(r"\b[a-g]?\d+\b")
    for translated in (text_of(language, name) for language in TRANSLATIONS):
        assert digits_and_spaces.findall(translated) == digits_and_spaces.findall(english)
