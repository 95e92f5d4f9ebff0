"""The forest's geometry.

A set of spaces is an int with one bit a space. Rows are eight bits apart and at most seven wide,
so a step in any direction is one shift, and a step off the edge lands on no space.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType

from ._errors import MalformedAction, quote

Spaces = int

_RADIUS = 3
_ROW_BITS = 8

_INDEX = {
    f"{letter}{place + 1}": row * _ROW_BITS + max(0, _RADIUS - row) + place
    for row, letter in enumerate("abcdefg")
    for place in range(7 - abs(_RADIUS - row))
}

SPACES = tuple(_INDEX)
BIT = {name: 1 << index for name, index in _INDEX.items()}
NAME = {bit: name for name, bit in BIT.items()}
FOREST: Spaces = sum(NAME)


def unknown_space(name: object) -> MalformedAction:
    word = quote(name)
    return MalformedAction(
        "unknown_space", f'"{word}" is not a space. Spaces run from a1 to g4.', word=word
    )


def read_space(name: str) -> str:
    """A space's name, from any letter case."""
    if (space := str(name).strip().lower()) not in BIT:
        raise unknown_space(name)
    return space


def distance(start: str, end: str) -> int:
    """The fewest steps between two spaces."""
    start_row, start_column = divmod(_INDEX[read_space(start)], _ROW_BITS)
    end_row, end_column = divmod(_INDEX[read_space(end)], _ROW_BITS)
    down, across = end_row - start_row, end_column - start_column
    return max(abs(down), abs(across), abs(down + across))


LEAVES: Mapping[str, int] = MappingProxyType({name: 4 - distance(name, "d4") for name in SPACES})
EDGE: Spaces = sum(BIT[name] for name in SPACES if LEAVES[name] == 1)

# WITHIN[space][steps]: every space at most that many steps away.
WITHIN = {
    BIT[name]: tuple(
        sum(BIT[other] for other in SPACES if distance(name, other) <= steps) for steps in range(4)
    )
    for name in SPACES
}

SUN_CORNERS = ("a1", "a4", "d7", "g4", "g1", "d1")
_RAY = tuple((_INDEX["d4"] - _INDEX[corner]) // _RADIUS for corner in SUN_CORNERS)


def behind(spaces: Spaces, sun: int) -> Spaces:
    """The spaces one step further from the sun."""
    ray = _RAY[sun]
    return (spaces << ray if ray > 0 else spaces >> -ray) & FOREST


def each(spaces: Spaces) -> Iterator[Spaces]:
    """The spaces one at a time, in reading order."""
    while spaces:
        first = spaces & -spaces
        yield first
        spaces ^= first


# A move changes few of a position's sets, so the others are asked for again.
@lru_cache(maxsize=4096)
def names(spaces: Spaces) -> tuple[str, ...]:
    return tuple(NAME[space] for space in each(spaces))
