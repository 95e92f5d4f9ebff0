"""The levels. This needs no NumPy, so a program can list them without loading that."""

from typing import NamedTuple


class Effort(NamedTuple):
    """Counts bound the search, so it is the same on every run."""

    depth: int  # turns to look ahead
    lines: int  # lines that go on at each depth
    replies: int  # turns tried from each line


class Style(NamedTuple):
    newcomer: float  # the share of its judgement that is a newcomer's
    turns: int  # the width of its beam
    effort: Effort | None = None
    master: bool = False  # whether it has the network that also sees pairs of pieces


# Weakest first.
STYLES = {
    "beginner": Style(newcomer=1, turns=1),
    "novice": Style(newcomer=0.965, turns=1),
    "apprentice": Style(newcomer=0.83, turns=1),
    "amateur": Style(newcomer=0.76, turns=2),
    "hobbyist": Style(newcomer=0.68, turns=2),
    "casual": Style(newcomer=0.6, turns=2),
    "practised": Style(newcomer=0.51, turns=2),
    "skilled": Style(newcomer=0.385, turns=3),
    "strong": Style(newcomer=0, turns=4),
    "seasoned": Style(newcomer=0, turns=4, effort=Effort(depth=1, lines=3, replies=2)),
    "veteran": Style(newcomer=0, turns=8, effort=Effort(depth=3, lines=8, replies=2)),
    "expert": Style(newcomer=0, turns=24, effort=Effort(depth=8, lines=48, replies=3)),
    "master": Style(newcomer=0, turns=32, effort=Effort(10, lines=128, replies=3), master=True),
}
