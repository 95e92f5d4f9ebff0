"""Points, the table, its tie-break, and what each still needs."""

import itertools
import random

import pytest

from photosynthesis_server.features.seasons.league import Game, outlooks, table_of
from photosynthesis_server.features.seasons.points import points_of
from photosynthesis_server.tables.results import results_of
from tests.support.tables import BO, PureTable


def placed(*places):
    """A finished game's results. A place of None is a bot's first."""
    table = PureTable().begin()
    table.command(BO, "resign")
    row = results_of(table.table)[0]
    return [
        row._replace(guest=place and "abcd"[seat], place=place or 1, counts=bool(place))
        for seat, place in enumerate(places)
    ]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), [6, 0]),
        ((1, 2, 3), [6, 3, 0]),
        ((1, 2, 3, 4), [6, 4, 2, 0]),
        ((1, 1, 3, 4), [5, 5, 2, 0]),
        ((1, 2, 2), [6, 1.5, 1.5]),
        ((1, 1, 1, 1), [3, 3, 3, 3]),
        ((2, 3, None), [6, 0]),
    ],
)
def test_every_table_gives_three_points_on_average(places, points):
    found = points_of(placed(*places), {}, walkovers=True)
    assert [found[guest] for guest in sorted(found)] == points


def test_a_game_against_bots_alone_gives_none():
    assert points_of(placed(1, None), {}, walkovers=True) == {}


def order(*games, best=None):
    played = [Game(str(number), number, points) for number, points in enumerate(games, 1)]
    return "".join(line.guest for line in table_of(played, "abz", best))


def test_only_the_best_rounds_count():
    games = {"a": 6, "b": 4}, {"a": 0, "b": 4}, {"b": 4}
    assert (order(*games), order(*games, best=1)) == ("baz", "abz")


def test_the_tie_break_in_its_stated_order():
    wins = {"a": 3, "x": 6}, {"a": 3, "x": 6}, {"b": 6, "x": 0}
    meeting = {"a": 2, "b": 4, "x": 6}, {"a": 4, "x": 6}, {"b": 2, "x": 6}
    all_points = {"a": 4, "x": 6}, {"b": 4, "x": 6}, {"b": 2, "x": 6}
    first = {"b": 6, "x": 0}, {"a": 6, "x": 0}
    assert {order(*wins), order(*meeting), order(*all_points, best=1), order(*first)} == {"baz"}


def test_someone_who_has_played_for_nothing_is_above_those_who_have_not_played():
    assert order({"z": 0, "x": 6}) == "zab"


@pytest.mark.parametrize("seed", range(40))
def test_sure_and_out_hold_however_the_last_round_goes(seed):
    dice, guests = random.Random(seed), "abcd"
    games = [
        Game(str(n), n, dict(zip(dice.sample(guests, 4), (6, 4, 2, 0), strict=True)))
        for n in range(1, 5)
    ]
    best, places = dice.choice([2, 3, None]), dice.choice([1, 2])
    lines = table_of(games, guests, best)
    told, before = (
        outlooks(lines, places, dict.fromkeys(guests, 1)),
        {e.guest: e.points for e in lines},
    )
    for finish in itertools.permutations(guests):
        last = Game("5", 5, dict(zip(finish, (6, 4, 2, 0), strict=True)))
        for place, line in enumerate(table_of([*games, last], guests, best)):
            state, needed, _ = told[line.guest]
            if state == "sure" or (needed and line.points - before[line.guest] >= needed):
                assert place < places
            assert state != "out" or place >= places
