"""Who sits with whom, and who plays first."""

import random
from collections import Counter

import pytest

from photosynthesis_server.features.groups.seating import Meetings, by_rotation, even_tables
from photosynthesis_server.platform import Guest
from photosynthesis_server.tables.openings import Player


def players(count):
    return [Player(Guest(str(n), str(n)), str(n)) for n in range(count)]


def evenings(count, rounds, seed):
    dice, games = random.Random(seed), []
    for _ in range(rounds):
        tables = by_rotation(players(count), Meetings(games), dice)
        games += [[player.owner for player in table] for table in tables]
    return games


def test_tables_are_even_and_as_few_as_will_do():
    sizes = {count: [*map(len, even_tables(players(count)))] for count in range(3, 21)}
    assert [sizes[n] for n in range(3, 10)] == [[3], [4], [3, 2], [3, 3], [4, 3], [4, 4], [3, 3, 3]]
    assert all(max(each) - min(each) <= 1 and sum(each) == n for n, each in sizes.items())


@pytest.mark.parametrize("seed", range(3))
def test_nine_people_meet_each_other_once_in_four_rounds(seed):
    assert Counter(Meetings(evenings(9, 4, seed)).met.values()) == {1: 36}


@pytest.mark.parametrize("count", [3, 4, 6, 8, 12])
def test_everyone_plays_first_about_as_often(count):
    first = Counter(game[0] for game in evenings(count, 12, seed=count))
    assert len(first) == count
    assert max(first.values()) - min(first.values()) <= (0 if count <= 4 else 2)


def test_a_shared_screen_stays_together():
    people = [*players(6), Player(Guest("kim", "Kim"), "0")]
    for seed in range(20):
        tables = by_rotation(people, Meetings([["0", "kim"]] * 5), random.Random(seed))
        assert sorted(sum(player.owner == "0" for player in table) for table in tables) == [0, 2]
