"""The browser's bots, in Node, as bots that the engine can play with."""

import contextlib
import json
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import photosynthesis as ps
from photosynthesis.bots._levels import STYLES

LEVELS = [level for level, style in STYLES.items() if not style.effort]


class Twin(NamedTuple):
    node: subprocess.Popen[str]
    level: str
    seed: int

    def choose_turn(self, state: ps.State) -> list[ps.Action]:
        assert self.node.stdin
        assert self.node.stdout
        question = {"game": state.to_dict(), "level": self.level, "seed": self.seed}
        print(json.dumps(question), file=self.node.stdin, flush=True)
        return [*map(ps.Action.parse, json.loads(self.node.stdout.readline()))]


@contextlib.contextmanager
def twins() -> Iterator[Callable[[str, int], Twin]]:
    """What makes a bot from a level and a seed, as `bots.create` does."""
    command = ["node", str(Path(__file__).with_name("player.js"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
        yield lambda level, seed: Twin(node, level, seed)
