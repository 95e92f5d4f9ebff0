import pytest

from photosynthesis_server.features.groups.ratings import Skill, after_game

EQUALS = [Skill(), Skill()]


def gains(places, handicaps):
    return [skill.mu - Skill().mu for skill in after_game(EQUALS, places, handicaps)]


def test_a_win_with_a_handicap_earns_less_and_a_win_against_one_earns_more():
    helped, plain, hindered = (gains([1, 2], each)[0] for each in ([9, 0], [0, 0], [0, 9]))
    assert 0 < helped < plain < hindered


def test_only_the_difference_between_handicaps_counts():
    assert gains([1, 2], [14, 5]) == pytest.approx(gains([1, 2], [9, 0]))


def test_a_shared_win_lowers_the_rating_of_the_one_with_the_handicap():
    helped, other = gains([1, 1], [9, 0])
    assert helped < 0 < other


def test_people_who_win_in_turn_are_rated_in_the_order_of_their_handicaps():
    skills, places = [Skill()] * 3, [1, 2, 3]
    for _ in range(30):
        skills, places = after_game(skills, places, [12, 0, 5]), [*places[1:], places[0]]
    weakest, strongest, middle = (skill.rating for skill in skills)
    assert weakest + 100 < middle < strongest - 100
