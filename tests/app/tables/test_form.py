import itertools
import random

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.tables.form import (
    NEED_OF_EXPERIENCE,
    NEED_OF_LEVEL,
    Form,
    Showing,
    after_game,
    handicaps_for,
)


def handicaps(forms):
    return handicaps_for([form.need for form in forms])


def play(forms, scores, revolutions=3):
    return after_game([*map(Showing, forms, handicaps(forms), scores)], revolutions)


def test_the_strongest_gets_none_and_nobody_more_than_the_limit():
    assert handicaps_for([4.2, -3.0, 90.0, -2.8]) == [7, 0, ps.MAX_HANDICAP, 0]


def test_each_level_needs_less_than_the_one_below():
    assert tuple(NEED_OF_LEVEL) == bots.LADDER
    assert all(lower > higher for lower, higher in itertools.pairwise(NEED_OF_LEVEL.values()))
    assert NEED_OF_LEVEL["strong"] == 0


def test_someone_who_has_not_answered_starts_between_those_who_have():
    new, unknown, well = (Form.of_answer(answer).need for answer in ("new", None, "well"))
    assert new > unknown == NEED_OF_EXPERIENCE["some"] > well


def test_the_loser_needs_more_and_the_winner_as_much_less():
    loser, winner = play([Form(8, 3), Form(8, 3)], [60, 66])
    assert loser.need - 8 == pytest.approx(8 - winner.need)
    assert (loser.need > 8, loser.games, winner.games) == (True, 4, 4)


def test_an_evened_game_that_ends_level_moves_nothing():
    forms = play([Form(12, 2), Form(5, 0), Form(1, 30)], [70, 70, 70])
    assert [form.need for form in forms] == [12, 5, 1]


def test_a_level_game_without_the_handicap_that_was_due_lowers_the_need():
    weaker, _ = after_game([Showing(Form(12, 5), 0, 70), Showing(Form(2, 5), 0, 70)], 3)
    assert weaker.need < 12


def test_a_margin_counts_for_more_in_a_shorter_game():
    short, usual, long = (play([Form(8, 3)] * 2, [60, 63], length)[0].need for length in (2, 3, 4))
    assert short > usual > long > 8


def test_a_bots_need_stays_and_a_person_alone_with_it_moves_for_both():
    person, bot = Showing(Form(8, 9), 0, 60), Showing(Form(8, 9), 0, 64)
    halfway = after_game([person, bot], 3)[0].need - 8
    alone, stayed = after_game([person, bot._replace(is_person=False)], 3)
    assert (alone.need - 8, stayed) == (pytest.approx(2 * halfway, abs=0.02), bot.form)


def test_a_shorter_game_gives_less_and_a_level_result_there_moves_nothing():
    assert [handicaps_for([10, 0], length)[0] for length in (2, 3, 4)] == [6, 10, 13]
    level = after_game([Showing(Form(10, 5), 6, 40), Showing(Form(0, 5), 0, 40)], 2)
    assert [form.need for form in level] == [10, 0]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(("games", "most"), [(0, 4), (8, 2)])
def test_a_thrown_game_moves_every_handicap_little(seats, games, most):
    rng = random.Random(seats)
    for _ in range(200):
        forms = [Form(rng.uniform(0, 20), games) for _ in range(seats)]
        after = play(forms, [6] + [rng.randint(50, 150) for _ in forms[1:]], rng.randint(2, 4))
        shifts = [now - was for was, now in zip(handicaps(forms), handicaps(after), strict=True)]
        assert max(map(abs, shifts)) <= most


def test_eight_games_find_what_strangers_need():
    needs, forms = [14, 7, 3, 0], [Form()] * 4
    for _ in range(8):
        lights = zip(handicaps(forms), needs, strict=True)
        forms = play(forms, [60 + 4 * (given - needed) for given, needed in lights])
    assert handicaps(forms) == pytest.approx(needs, abs=1)
