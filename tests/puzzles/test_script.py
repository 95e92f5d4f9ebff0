"""`python -m scripts.puzzles`."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from scripts.puzzles import obvious, store
from scripts.puzzles.search import TooLarge, prove
from scripts.puzzles.task import Task
from tests.puzzles.plain import PUZZLES, best, reached
from tests.support.positions import drawn, forest

NOTHING_AVAILABLE = {"seed": 0, "small": 0, "medium": 0, "tall": 0}


def run(*arguments):
    command = [sys.executable, "-m", "scripts.puzzles", *map(str, arguments)]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def seed_before_a_tree():
    """The next sun stands at d7, so the seed pays only if d6 outgrows it."""
    picture = forest(d7="A0", d6="A1", e4="A1", a1="B1")
    return Task(drawn(picture, round=8, light=8, available=NOTHING_AVAILABLE), "light")


def test_the_proof_counts_turns_by_the_forest_that_they_leave():
    proof = prove(seed_before_a_tree(), 1000)
    assert proof.first_turns == {
        (): 2,
        ("d6",): 3,
        ("d7",): 2,
        ("e4",): 3,
        ("d6", "d7"): 4,
        ("d7", "e4"): 3,
    }
    assert (proof.solution.value, proof.ways) == (4, 1)
    with pytest.raises(TooLarge):
        prove(seed_before_a_tree(), 3)


def test_ties_are_broken_each_way_and_at_random():
    task = seed_before_a_tree()
    assert {line.value for line in obvious.greedy_lines(task)} == {2, 3, 4}
    assert obvious.luck(task, 4) == Fraction(1, 2)


@pytest.mark.parametrize("light", [2, 4, 5])
def test_what_the_proof_leaves_out_does_not_help_over_three_turns(light):
    picture = forest(a1="A2", b1="B1", a3="B2", b3="B1", c2="B1", c1="B0", c3="B0")
    state = drawn(
        picture, round=16, turn=0, light=light, available={**NOTHING_AVAILABLE, "seed": 1}
    )
    solution = prove(Task(state, "score"), 10_000).solution
    puzzle = {"game": state.to_dict(), "goal": "score", "turns": 3}
    assert best(puzzle) == (solution.value, len(solution.actions))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda puzzle: {}, None),
        (lambda puzzle: {"target": puzzle["target"] - 1}, "another target"),
        (lambda puzzle: {"grade": puzzle["grade"] % 5 + 1}, "another grade"),
        (lambda puzzle: {"id": "aaaaaaaa"}, "another id"),
        (lambda puzzle: {"solution": puzzle["obvious"]}, "another solution"),
        (lambda puzzle: {"obvious": puzzle["solution"]}, "obvious line"),
        (lambda puzzle: {"obvious": ["end", "end"]}, "number of turns"),
        (lambda puzzle: {"obvious": ["place a1", "end"]}, "Set-up is over"),
        (
            lambda puzzle: {"game": seed_before_a_tree().start.to_dict(), "obvious": ["end"]},
            "no puzzle",
        ),
    ],
)
def test_the_check_finds_what_is_wrong(change, fault):
    found = store.fault(PUZZLES[0] | change(PUZZLES[0]))
    assert fault in found if fault else found is None


def test_the_check_names_a_wrong_puzzle_and_fails(tmp_path):
    file = tmp_path / "puzzles.json"
    file.write_text(json.dumps({"puzzles": [PUZZLES[0], PUZZLES[1] | {"target": 99}]}))
    done = run("--check", "--file", file)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        f"{PUZZLES[1]['id']}: A new proof gives another target.",
        "Proved 1 of 2 puzzles.",
    ]


@pytest.mark.slow
def test_the_stored_puzzles_are_what_the_script_makes_of_their_positions():
    assert {store.fault(puzzle) for puzzle in PUZZLES[::7]} == {None}


@pytest.mark.slow
def test_too_few_games_write_nothing(tmp_path):
    done = run("--count", 2, "--games", 1, "--file", tmp_path / "puzzles.json")
    assert done.returncode == 2
    assert "hold only" in done.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_the_number_of_processes_changes_nothing(tmp_path):
    """The bots round differently on other machines, so the stored file cannot be the measure."""
    files = {processes: tmp_path / f"{processes}.json" for processes in (1, 3)}
    for processes, file in files.items():
        done = run("--count", 3, "--games", 25, "--processes", processes, "--file", file)
        assert done.returncode == 0, done.stderr
    assert files[1].read_text() == files[3].read_text()
    puzzles = store.read(files[1])
    assert [puzzle["goal"] for puzzle in puzzles] == ["light", "lead", "score"]
    assert all(reached(puzzle, puzzle["solution"]) == puzzle["target"] for puzzle in puzzles)
