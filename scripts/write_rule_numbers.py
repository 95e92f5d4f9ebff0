"""Write the client's numbers.js files from the engine: python -m scripts.write_rule_numbers"""

import json
from collections.abc import Iterable
from pathlib import Path

import photosynthesis as ps
from photosynthesis import _forest, _pieces, bots
from photosynthesis.bots import _features, _habits, _layout, _levels, _network, _player

TARGET = Path(__file__).parents[1] / "static/rules/numbers.js"
BOTS_TARGET = TARGET.parents[1] / "bots/numbers.js"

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
    return _module(constants, '/** @typedef {import("./types.js").Piece} Piece */')


def _turned_spaces(sun: int) -> list[str]:
    indexes = _layout.INDEXES
    for _ in range(sun):
        indexes = _layout.TURNED[indexes]
    return [ps.SPACES[at] for at in indexes.argsort()]


def bots_source() -> str:
    styles = {
        level: {"newcomer": style.newcomer, "turns": style.turns}
        for level, style in _levels.STYLES.items()
        if not style.effort
    }
    weights = {
        count: f"weights/{_network.file_name(count, master=False)}"
        for count in _pieces.PLAYER_COUNTS
    }
    flags = {
        "stock": _features.STOCK_BIT.tolist(),
        "available": _features.AVAILABLE_BIT.tolist(),
        "holdings": _features._HOLDINGS_BITS,
        "order": _features.ORDER_BIT,
        "shade_blocks": _features.SHADE_BLOCKS_BIT,
        "last_light": _features.LAST_LIGHT_BIT,
        "calendar": _features._CALENDAR_BITS,
    }
    numbers = "held spendable income pieces leaves ready prospect lit_seeds worth"
    habits = "piece_points income_points leaf_points forgets_the_sun craves_seeds clings_to_trees"
    constants = [
        (
            "STYLES",
            "The levels that do not look ahead, weakest first.",
            "Record<string, {newcomer: number, turns: number}>",
            styles,
        ),
        ("WEIGHTS", "By the number of players.", "Record<number, string>", weights),
        (
            "TURNED_SPACES",
            "For each sun, the spaces as they are read once the forest is turned to it.",
            "",
            [_turned_spaces(sun) for sun in range(_layout.SUNS)],
        ),
        (
            "FLAGS",
            "Where flags start. `holdings` and `calendar` are how many there are.",
            "",
            flags,
        ),
        (
            "NUMBERS",
            "Where a seat's numbers start.",
            "",
            {name: getattr(_features, name.upper()) for name in numbers.split()},
        ),
        ("SEAT_UNITS", "What each of them is divided by.", "", _features._SEAT_UNITS),
        ("SHARED_UNITS", "", "", _features._SHARED_UNITS),
        ("PLACING", "", "", _layout.PLACING),
        ("STAGE", "The network's upper layers, by the rounds left.", "", _network.STAGE.tolist()),
        ("STAGES", "", "", _network.STAGES),
        ("OUTPUT_POINTS", "", "", _network.OUTPUT_POINTS),
        ("RIVALRY", "", "", _network.RIVALRY),
        ("TIE_BREAK", "", "", _network._TIE_BREAK),
        ("OPENING_NOISE", "", "", _player._OPENING_NOISE),
        (
            "NEWCOMER",
            "What a newcomer values, and how often each lapse colours a turn.",
            "",
            {name: getattr(_habits, f"_{name.upper()}") for name in habits.split()},
        ),
    ]
    return _module(constants)


def _module(constants: Iterable[tuple[str, str, str, object]], *typedefs: str) -> str:
    """A constant is its name, a note, its type and its value."""
    parts = [_HEADER, *typedefs]
    for name, note, kind, value in constants:
        if comment := " ".join(filter(None, [note, kind and f"@type {{{kind}}}"])):
            parts.append(f"/** {comment} */")
        parts.append(f"export const {name} = {json.dumps(value)};")
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    TARGET.write_text(source())
    BOTS_TARGET.write_text(bots_source())
