"""The page's reading of puzzles, held against the engine and the server."""

import json
import random

import pytest

import photosynthesis as ps
from photosynthesis_server.features.practice.puzzles import collection, solves
from photosynthesis_server.platform import DAY
from tests.support.node import run_module
from tests.support.practice import PUZZLES

FILE = "../app/photosynthesis_server/features/practice/puzzles.json"


def in_page(expression, **given):
    constants = "".join(f"const {name} = {json.dumps(value)};" for name, value in given.items())
    return run_module(f"""
        import {{ readFileSync }} from "node:fs";
        import * as clues from "./practice/clues.js";
        import * as page from "./practice/puzzles.js";
        const {{ puzzles }} = JSON.parse(readFileSync("{FILE}"));
        const end = (puzzle, solution) => page.solutionGames({{ ...puzzle, solution }}).at(-1);
        {constants}
        console.log(JSON.stringify({expression}));
    """)


def after(puzzle, line):
    """As the last turn leaves it."""
    state, solver = ps.State.from_dict(puzzle["game"]), puzzle["game"]["turn"]
    for action in line[:-1]:
        state = state.play(action)
        while state.turn != solver:
            state = state.play("end")
    return state


def any_line(puzzle, chance):
    line = []
    while line.count("end") < puzzle["turns"]:
        line.append(str(chance.choice(after(puzzle, [*line, "end"]).legal_actions())))
    return line


@pytest.fixture(scope="module")
def tries():
    """Each puzzle's solution, obvious line and one at random, as the page judges them."""
    chance = random.Random(1)
    lines = [[each["solution"], each["obvious"], any_line(each, chance)] for each in PUZZLES]
    judged = in_page(
        """puzzles.map((puzzle, at) => lines[at].map((line) => {
            const solved = page.reached(puzzle, end(puzzle, line)) >= puzzle.target;
            return solved ? null : clues.missOf(puzzle, line, end(puzzle, line));
        }))""",
        lines=lines,
    )
    return [
        (puzzle, line, miss)
        for puzzle, own, misses in zip(PUZZLES, lines, judged, strict=True)
        for line, miss in zip(own, misses, strict=True)
    ]


def test_the_page_calls_solved_what_the_engine_does(tries):
    assert [miss is None for *_, miss in tries] == [solves(p, line) for p, line, _ in tries]


def earned(state, space):
    piece = state.board.get(space)
    lit = piece and space not in state.shaded(state.next_sun)
    return ["seed", "small", "medium", "tall"].index(piece.piece) if lit else 0


def turns_on(line, space):
    return {line[:at].count("end") + 1 for at, action in enumerate(line) if action.endswith(space)}


def holds(puzzle, line, code, count, space=None, turn=None, **_):
    solver, solution = puzzle["game"]["turn"], puzzle["solution"]
    tried, best = after(puzzle, line), after(puzzle, solution)
    had, could = tried.players[solver], best.players[solver]
    more_light = could.light - had.light == count
    match code:
        case "shadow":
            own = tried.board[space].seat == solver
            return own and (earned(tried, space), earned(best, space)) == (0, count)
        case "more":
            own = best.board[space].seat == solver
            return own and earned(best, space) - earned(tried, space) == count
        case "unshaded":
            rivals = tried.board[space].seat != solver
            return rivals and (earned(tried, space), earned(best, space)) == (count, 0)
        case "standing":
            return f"collect {space}" in set(solution) - set(line)
        case "order":
            return f"collect {space}" in line and sum(could.tokens) > sum(had.tokens)
        case "timing":
            return more_light and turn in turns_on(solution, space) - turns_on(line, space)
        case "needless":
            return more_light and turn in turns_on(line, space) - turns_on(solution, space)
        case "bought":
            return more_light


def test_what_a_wrong_try_is_told_is_true(tries):
    missed = [(puzzle, line, miss) for puzzle, line, miss in tries if miss]
    assert len(missed) >= len(PUZZLES)
    wrong = [
        (puzzle["id"], line, miss)
        for puzzle, line, miss in missed
        if miss["count"] <= 0 or not holds(puzzle, line, **miss)
    ]
    assert wrong == []
    assert all("space" in miss or miss["code"] == "bought" for *_, miss in missed)


def test_the_hints_are_of_the_solution():
    hints = in_page("puzzles.map((puzzle) => [clues.outline(puzzle), clues.keyStep(puzzle)])")
    for puzzle, (outline, key) in zip(PUZZLES, hints, strict=True):
        verbs = [action.split()[0] for action in puzzle["solution"]]
        counts = {verb: verbs.count(verb) for verb in {*verbs} - {"buy", "end"}}
        solver = puzzle["game"]["players"][puzzle["game"]["turn"]]
        if puzzle["solution"].count("buy tall") > solver["stock"]["tall"]:
            counts["rebuy"] = 1
        assert {step["verb"]: step["count"] for step in outline} == counts
        assert key["turn"] in turns_on(puzzle["solution"], key["space"])


def test_the_page_and_the_server_have_the_same_puzzle_each_day():
    times = [day * DAY + within for day in range(20_800, 21_400) for within in (0, DAY - 1)]
    ids = in_page("times.map((time) => page.ofTheDay(puzzles, time).id)", times=times)
    assert ids == [*map(collection().of_the_day, times)]
    assert len(set(ids[: 2 * 365])) == 365


def test_solving_more_leads_to_harder_puzzles_and_at_last_to_all():
    def climb(hints):
        return in_page(
            """(() => {
                const solves = [];
                for (let next; (next = page.nextPuzzle(puzzles, solves, 0)); )
                    solves.push({ puzzle: next.id, grade: next.grade, hints });
                return solves;
            })()""",
            hints=hints,
        )

    solved = climb(hints=2)
    assert [each["grade"] for each in solved[:25]] == sorted([1, 2, 3, 4, 5] * 5)
    assert sorted(each["puzzle"] for each in solved) == sorted(p["id"] for p in PUZZLES[1:])
    assert {each["grade"] for each in climb(hints=3)[:25]} == {1}
