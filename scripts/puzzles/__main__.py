"""Write the practice page's puzzles: python -m scripts.puzzles"""

import itertools
import json
from pathlib import Path

import typer

from .games import turn_starts
from .puzzle import make_puzzle
from .task import GOALS, Task

FILE = Path(__file__).parents[2] / "app/photosynthesis_server/features/practice/puzzles.json"


def main(count: int = 30, seed: int = 2027) -> None:
    found = {goal: [] for goal in GOALS}
    for number in itertools.count():
        wanted = [goal for goal in GOALS if len(found[goal]) < count / len(GOALS)]
        if not wanted:
            break
        for state in turn_starts(seed, number):
            for goal in list(wanted):
                task = Task(state, goal)
                if state.round < 18 and task.turns <= 3 and (puzzle := make_puzzle(task)):
                    found[goal].append(puzzle)
                    wanted.remove(goal)
                    break
    days = itertools.chain(*zip(*found.values(), strict=True))
    lines = [json.dumps(puzzle.to_dict(), separators=(",", ":")) for puzzle in days]
    FILE.write_text('{"puzzles":[\n' + ",\n".join(lines) + "\n]}\n")


if __name__ == "__main__":
    typer.run(main)
