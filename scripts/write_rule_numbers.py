"""Write static/rules/numbers.js from the engine: python -m scripts.write_rule_numbers"""

import json
from pathlib import Path

import photosynthesis as ps
from photosynthesis import _forest, _pieces, bots

TARGET = Path(__file__).parents[1] / "static/rules/numbers.js"

_HEADER = """\
// Written from the engine by `python -m scripts.write_rule_numbers`. Do not edit.
// biome-ignore-all format: generated
"""


def _behind(space: str, sun: int) -> str:
    return "".join(_forest.names(_forest.behind(_forest.BIT[space], sun)))


def _lines(sun: int) -> str:
    """The forest cut into the lines that the rays follow, each from the sun's side."""
    reached = {_behind(space, sun) for space in ps.SPACES}
    lines = [[space] for space in ps.SPACES if space not in reached]
    for line in lines:
        while following := _behind(line[-1], sun):
            line.append(following)
    side = _forest.SUN_CORNERS[sun - 1]
    lines.sort(key=lambda line: min(ps.distance(side, space) for space in line))
    return ",".join(" ".join(line) for line in lines)


def source() -> str:
    openings = {count: ps.new_game(count).to_dict() for count in _pieces.PLAYER_COUNTS}
    by_piece = "Record<Piece, number>"
    constants = [
        ("PIECES", "By height.", "Piece[]", ps.PIECES),
        ("LEAVES", "Every space, in reading order.", "Record<string, number>", dict(ps.LEAVES)),
        (
            "RAYS",
            "For each sun, the lines of spaces that its rays follow, side by side.",
            "string[]",
            [_lines(sun) for sun in range(len(_forest.SUN_CORNERS))],
        ),
        ("PRICES", "A full stock, cheapest first.", "Record<Piece, number[]>", dict(ps.PRICES)),
        ("FIRST_AVAILABLE", "", by_piece, openings[2]["players"][0]["available"]),
        (
            "FIRST_STACKS",
            "By the number of players, and then by leaves.",
            "Record<number, Record<string, number[]>>",
            {count: opening["stacks"] for count, opening in openings.items()},
        ),
        ("GROW_COSTS", "By height.", "", [*map(_pieces.grow_cost, range(_pieces.TALL))]),
        ("PLANT_COST", "", "", _pieces.PLANT_COST),
        ("COLLECT_COST", "", "", _pieces.COLLECT_COST),
        ("MAX_LIGHT", "", "", ps.MAX_LIGHT),
        ("MAX_HANDICAP", "", "", ps.MAX_HANDICAP),
        ("LIGHT_PER_POINT", "", "", _pieces.LIGHT_PER_POINT),
        ("STARTING_TREES", "", "", _pieces.STARTING_TREES),
        ("LADDER", "The bots, weakest first.", 'import("../api/types.js").Level[]', bots.LADDER),
    ]
    parts = [_HEADER, '/** @typedef {import("./types.js").Piece} Piece */']
    for name, note, kind, value in constants:
        if comment := " ".join(filter(None, [note, kind and f"@type {{{kind}}}"])):
            parts.append(f"/** {comment} */")
        parts.append(f"export const {name} = {json.dumps(value)};")
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    TARGET.write_text(source())
