import contextlib
from itertools import permutations

import pytest

import photosynthesis as ps
from photosynthesis_server.features.practice.puzzles import solves
from photosynthesis_server.platform import DAY
from tests.support.clients import refusal
from tests.support.devices import link_of
from tests.support.groups import Circle
from tests.support.practice import PUZZLES, daily, puzzle_with, solve


def solved_by(guest):
    return [(s["puzzle"], s["tries"], s["hints"]) for s in guest.get("/me/puzzles")["solves"]]


def test_anyone_gets_the_puzzles_whole(server):
    assert server.client().get("/puzzles") == {"puzzles": PUZZLES}


def test_every_solution_solves_its_puzzle_and_no_obvious_line_does():
    assert all(solves(each, each["solution"]) for each in PUZZLES)
    assert not any(solves(each, each["obvious"]) for each in PUZZLES)


@pytest.mark.parametrize("change", [lambda line: line[:-1], lambda line: [*line, "end"]])
def test_a_line_has_the_puzzles_number_of_turns(change):
    assert not any(solves(each, change(each["solution"])) for each in PUZZLES)


def grows_twice(puzzle):
    line = puzzle["solution"]
    return len(line) <= 6 and sum(action.startswith("grow") for action in line) == 2


def test_any_way_to_the_target_counts():
    puzzle = next(each for each in PUZZLES if each["goal"] == "light" and grows_twice(each))
    *line, end = puzzle["solution"]
    ways = []
    for order in permutations(line):
        with contextlib.suppress(ps.IllegalAction):
            ways.append(solves(puzzle, [*order, end]))
    assert ways.count(True) > 1


def test_a_solve_is_kept_once_and_only_if_it_is_one(server):
    ada, puzzle = server.guest(), puzzle_with("lead")
    assert refusal(solve, ada, puzzle, actions=puzzle["obvious"]) == "not_solved"
    assert refusal(solve, ada, puzzle, actions=["jump", "end"]) == "unknown_verb"
    assert refusal(solve, ada, puzzle | {"id": "none"}) == "unknown_puzzle"
    assert solved_by(ada) == []
    solve(ada, puzzle | {"id": puzzle["id"].upper()}, tries=3, hints=1)
    solve(ada, puzzle, tries=1)
    assert solved_by(ada) == [(puzzle["id"], 3, 1)]


def test_a_group_sees_who_solved_the_days_puzzle_that_day(own_server):
    server = own_server
    circle, stranger = Circle(server, 4), server.guest()
    ada, bo, cy, di = circle.guests
    puzzle, version = daily(server), circle.read()["version"]
    solve(ada, puzzle, tries=4)
    solve(bo, puzzle, tries=1, hints=2)
    solve(cy, puzzle, tries=2, solved_at=server.clock() + 9 * DAY)
    solve(stranger, puzzle)
    solve(di, puzzle, tries=5, solved_at=server.clock() - 20 * DAY)

    def solvers():
        return [tuple(each.values()) for each in circle.read("/puzzle")["solvers"]]

    assert circle.read("/puzzle")["puzzle"] == puzzle["id"]
    assert solvers() == [(cy.id, 2, 0), (bo.id, 1, 2), (ada.id, 4, 0)]
    assert circle.read()["version"] == version + 3
    # Having met it weeks ago does not shut her out on its day.
    solve(di, puzzle)
    assert solvers()[0] == (di.id, 1, 0)
    server.advance(days=1)
    tomorrows = PUZZLES[(PUZZLES.index(puzzle) + 1) % len(PUZZLES)]
    assert circle.read("/puzzle") == {"puzzle": tomorrows["id"], "solvers": []}


def test_a_merge_keeps_the_solves_of_both(server):
    ada, phone = server.guest(), server.guest()
    todays = daily(server)
    both, one = [each for each in PUZZLES if each != todays][:2]
    solve(ada, both, tries=4)
    solve(ada, todays, tries=5, solved_at=server.clock() - 20 * DAY)
    for puzzle in (both, one, todays):
        solve(phone, puzzle)
    phone.post("/links", link_of(ada) | {"merge": True})
    assert set(solved_by(ada)) == {(both["id"], 4, 0), (one["id"], 1, 0), (todays["id"], 1, 0)}
