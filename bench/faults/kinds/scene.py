"""What a fault has to work with."""

import asyncio
import random
from dataclasses import dataclass, field
from typing import Any

from ..games import Lane
from ..servers import Server
from ..stage import Stage


@dataclass(slots=True)
class Scene:
    stage: Stage
    lanes: list[Lane]
    chance: random.Random
    # The longest that the database stays away, in seconds.
    outage: float
    # Checks that go on while later faults strike.
    lingering: list[asyncio.Task[Any]] = field(default_factory=list)
    # Seconds, by what was timed.
    timings: dict[str, list[float]] = field(default_factory=dict)

    def pick_servers(self) -> list[Server]:
        """The one to strike, and the other."""
        return self.chance.sample(self.stage.servers, 2)

    def note(self, what: str, seconds: float) -> None:
        self.timings.setdefault(what, []).append(seconds)
