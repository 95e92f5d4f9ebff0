"""The file that the server reads."""

import json
from pathlib import Path
from typing import Any

import photosynthesis as ps

from .puzzle import Puzzle, draft
from .task import Task

FILE = Path(__file__).parents[2] / "app/photosynthesis_server/features/practice/puzzles.json"


def write(file: Path, puzzles: list[Puzzle]) -> None:
    lines = [json.dumps(puzzle.to_dict(), separators=(",", ":")) for puzzle in puzzles]
    file.write_text('{"puzzles":[\n' + ",\n".join(lines) + "\n]}\n")


def read(file: Path) -> list[dict[str, Any]]:
    return list(json.loads(file.read_text())["puzzles"])


def fault(stored: dict[str, Any]) -> str | None:
    """What a new proof finds wrong. Bots do not play again, as they vary between machines."""
    if stored["obvious"][-1:] != ["end"] or stored["obvious"].count("end") != stored["turns"]:
        return "Its obvious line has another number of turns."
    try:
        task = Task(ps.State.from_dict(stored["game"]), stored["goal"])
        obvious = task.play(tuple(map(ps.Action.parse, stored["obvious"])))
    except ps.GameError as error:
        return str(error)
    if not (puzzle := draft(task)):
        return "Its position makes no puzzle."
    if not puzzle.obvious.value <= obvious.value < puzzle.solution.value:
        return "Its obvious line is worse than the greedy one, or reaches the target."
    proved = puzzle._replace(obvious=obvious).to_dict()
    wrong = [name for name in proved if proved[name] != stored.get(name)]
    return f"A new proof gives another {' and '.join(wrong)}." if wrong else None
