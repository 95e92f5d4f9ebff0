"""Puzzles, practice games and reviews for tests."""

import json

from photosynthesis_server.features.practice.puzzles import collection
from tests.support.games import conformance_game

PUZZLES = collection().in_order


def puzzle_with(goal, turns=1):
    return next(each for each in PUZZLES if (each["goal"], each["turns"]) == (goal, turns))


def daily(server):
    return collection().find(collection().of_the_day(server.clock()))


def solve(guest, puzzle, **fields):
    body = {"actions": puzzle["solution"], **fields}
    return guest.call("PUT", f"/me/puzzles/{puzzle['id']}", body)


def practice_game(id="a-game-of-this-browser", players=2, **fields):
    record = {"format": 1, "players": ["?"] * players, "actions": conformance_game(players)}
    return {"id": id, "seat": 1, "level": "casual", "record": record, **fields}


def turning_point(seat, round, ply):
    turns = {"played": ["end"], "better": ["buy seed", "end"]}
    return {"seat": seat, "round": round, "ply": ply, "points_lost": 3, "chance_lost": 0.1, **turns}


def store_review(server, table, *turning_points):
    review = {"curve": [], "mistakes": [], "turning_points": turning_points, "best_turns": []}
    server.sql(
        "INSERT INTO reviews (table_id, requested_at, review) "
        f"VALUES ('{table}', 0, '{json.dumps(review, separators=(',', ': '))}')"
    )
