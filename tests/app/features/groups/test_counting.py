"""How each kind of game counts, with no server."""

import itertools
import random

import orjson
from openskill.models import PlackettLuce

from photosynthesis_server.features.groups.progress import progress_of
from photosynthesis_server.features.groups.tally import MAX_CHART_POINTS, count_game, standings_of
from photosynthesis_server.tables.results import Result

NAMES = {"ada": "Ada", "bo": "Bo", "cy": "Cy", "di": "Di"}


def outcome(**scores):
    places = [1 + sum(other > score for other in scores.values()) for score in scores.values()]
    return [
        Result(seat, guest, place, place == 1, score, True, None, True, None, telling=True)
        for seat, ((guest, score), place) in enumerate(zip(scores.items(), places, strict=True))
    ]


def standings(*games):
    tally = {}
    for number, game in enumerate(games):
        count_game(tally, f"table {number}", number, game, {})
    answer = standings_of(tally, NAMES)
    return {row["guest"]: row for row in answer["standings"]}, answer["records"]


def test_figures_and_records():
    rows, records = standings(
        outcome(ada=70, bo=50),
        outcome(ada=61, bo=61, cy=40),
        outcome(bo=80, cy=75, ada=30),
        outcome(cy=200),
    )
    fields = "games", "wins", "mean_score", "best_score", "ahead"
    assert {guest: tuple(map(row.get, fields)) for guest, row in rows.items()} == {
        "ada": (3, 2, 53.7, 70, {"bo": 1, "cy": 1}),
        "bo": (3, 2, 63.7, 80, {"cy": 2, "ada": 1}),
        "cy": (2, 0, 57.5, 75, {"ada": 1}),
        "di": (0, 0, None, None, {}),
    }
    assert [tuple(map(record.get, ("kind", "guest", "value", "table"))) for record in records] == [
        ("score", "bo", 80, "table 2"),
        ("margin", "ada", 20, "table 0"),
        ("streak", "bo", 2, "table 2"),
    ]


def test_ratings_are_openskills_and_provisional_at_first():
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in NAMES], ranks=[2, 1, 4, 3])
    rows, _ = standings(outcome(ada=3, bo=4, cy=1, di=2))
    expected = [round(1000 + 40 * (rating.mu - 25)) for (rating,) in teams]
    assert [rows[guest]["rating"] for guest in NAMES] == expected
    assert rows["bo"]["provisional"]
    rows, _ = standings(*[outcome(ada=1, bo=2), outcome(ada=2, bo=1)] * 5)
    assert [rows[guest]["provisional"] for guest in NAMES] == [False, False, True, True]


def test_a_better_place_always_gains_more_and_a_shared_one_the_same():
    for scores in itertools.product(range(4), repeat=4):
        rows, _ = standings(outcome(**dict(zip(NAMES, scores, strict=True))))
        for one, other in itertools.combinations(zip(scores, NAMES, strict=True), 2):
            lead = rows[one[1]]["rating"] - rows[other[1]]["rating"]
            assert (lead > 0, lead < 0) == (one[0] > other[0], one[0] < other[0]), scores


def test_a_provisional_rating_ranks_below_the_settled_ones():
    rows, _ = standings(*[outcome(ada=1, bo=2), outcome(ada=2, bo=1)] * 5, outcome(cy=2, ada=1))
    assert rows["cy"]["rating"] > rows["bo"]["rating"]
    assert [*rows] == ["bo", "ada", "cy", "di"]


def test_the_chart_keeps_the_highest_and_the_lowest_rating():
    tally, dice, ratings = {}, random.Random(1), []
    for number in range(300):
        count_game(tally, "table", number, outcome(ada=dice.random(), bo=0.5), {})
        row = standings_of(tally, {"ada": "Ada"})["standings"][0]
        ratings.append(row["rating"])
        assert {min(ratings), max(ratings)} <= {rating for _, rating in row["ratings"]}
        assert row["ratings"] == sorted({(at, ratings[at]) for at, _ in row["ratings"]})


def test_a_tally_stays_small_and_goes_on_alike_from_storage():
    whole, stored = {}, {}
    for number in range(300):
        game = outcome(ada=number % 7, bo=number % 5)
        for tally in (whole, stored):
            count_game(tally, "table", number, game, {})
        stored = orjson.loads(orjson.dumps(stored))
        row = standings_of(whole, {"ada": "Ada"})["standings"][0]
        assert row["ratings"][-1] == (number, row["rating"])
        assert min(number + 1, MAX_CHART_POINTS // 2 - 1) <= len(row["ratings"]) <= MAX_CHART_POINTS
    assert orjson.dumps(whole) == orjson.dumps(stored)


def helped(game, **handicaps):
    return [row._replace(handicap=handicaps.get(row.guest, 0)) for row in game]


def tally_of(*games):
    tally = {}
    for number, game in enumerate(games):
        count_game(tally, f"table {number}", number, game, {})
    return tally


def test_records_say_who_had_a_handicap_and_a_streak_says_its_highest():
    _, records = standings(
        helped(outcome(ada=50, bo=40), ada=30),
        helped(outcome(bo=90, ada=80), ada=12),
        helped(outcome(ada=60, bo=40), ada=9),
        outcome(ada=50, bo=40),
    )
    fields = "kind", "guest", "handicap", "rival_handicap"
    assert [tuple(map(record.get, fields)) for record in records] == [
        ("score", "bo", 0, 12),
        ("margin", "ada", 9, 0),
        ("streak", "ada", 9, 0),
    ]


def test_without_ratings_the_order_is_by_wins_and_then_by_fewer_games():
    tally = tally_of(
        *[outcome(bo=9, cy=1)] * 2, *[outcome(cy=9, bo=1)] * 2, *[outcome(di=9, bo=1)] * 2
    )
    rows = standings_of(tally, NAMES, rated=False)["standings"]
    assert [row["guest"] for row in rows] == ["di", "cy", "bo", "ada"]
    assert {(row["rating"], row["provisional"], *row["ratings"]) for row in rows} == {(None, False)}


def test_a_handicap_is_against_the_strongest_member_at_the_time():
    first = outcome(ada=70, bo=56)
    assert progress_of(tally_of(first), "bo", [*NAMES])["handicap"] is None
    tally = tally_of(first, helped(outcome(ada=70, bo=70), bo=4), *[outcome(cy=120, ada=40)] * 2)
    handicap = progress_of(tally, "bo", [*NAMES])["handicap"]
    assert handicap == {"now": 5, "against": "cy", "course": [(0, 2), (1, 3), (3, 5)]}
    without_cy = progress_of(tally, "ada", ["ada", "bo"])["handicap"]
    assert (without_cy["now"], without_cy["against"]) == (1, "bo")
    assert progress_of(tally, "di", [*NAMES])["handicap"] is None


def test_a_members_charts_do_not_grow_with_the_history():
    tally = tally_of(*(helped(outcome(ada=80, bo=n % 70), bo=5) for n in range(200)))
    page = progress_of(orjson.loads(orjson.dumps(tally)), "bo", [*NAMES])
    times = [time for time, _ in page["handicap"]["course"]]
    assert (times[0], times[-1], len(times) <= MAX_CHART_POINTS) == (0, 199, True)
    assert page["scores"] == [[n, n % 70] for n in range(200 - MAX_CHART_POINTS, 200)]
