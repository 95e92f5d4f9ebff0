"""One run: games, a seeded schedule of faults, and the audit."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..postgres import Cluster
from .audit import Audit, read_logs
from .games import Lane
from .kinds import KINDS
from .kinds.scene import Scene
from .servers import PRODUCT
from .stage import open_stage
from .waiting import Broken, until, waiting_for


@dataclass(frozen=True, slots=True)
class Plan:
    faults: int
    seed: int
    kinds: Sequence[str] = tuple(KINDS)
    # Games at a time, and the mean seconds that a player thinks.
    tables: int = 4
    pace: float = 0.1
    # The longest that the database stays away or a socket stalls, in seconds.
    outage: float = 2
    program: Sequence[str] = PRODUCT

    def schedule(self) -> list[str]:
        """Every kind once in a shuffled order, again and again."""
        chance, kinds = random.Random(self.seed), list[str]()
        while len(kinds) < self.faults:
            kinds += chance.sample(self.kinds, len(self.kinds))
        return kinds[: self.faults]


@dataclass(slots=True)
class Outcome:
    audit: Audit = field(default_factory=Audit)
    # For each fault that struck, by kind, the seconds until every game had moved again.
    recoveries: dict[str, list[float]] = field(default_factory=dict)
    timings: dict[str, list[float]] = field(default_factory=dict)
    missed: int = 0
    put_off: int = 0
    seconds: float = 0


async def fault_run(
    plan: Plan, cluster: Cluster, progress: Callable[[str], object] = lambda _: None
) -> Outcome:
    """Stops striking at the first broken promise, and audits what there is by then."""
    outcome, began = Outcome(), time.monotonic()
    async with open_stage(cluster, plan.program) as stage:
        lanes = [Lane(stage, number, plan.seed, plan.pace) for number in range(plan.tables)]
        scene = Scene(stage, lanes, random.Random(plan.seed), plan.outage, timings=outcome.timings)
        try:
            async with stage.playing():
                games = [stage.spawn(lane.play()) for lane in lanes]
                await _recovery(lanes, began)
                for number, kind in enumerate(plan.schedule(), 1):
                    seconds = await _strike(scene, kind, outcome)
                    outcome.recoveries.setdefault(kind, []).append(seconds)
                    progress(f"{number}/{plan.faults} {kind}: recovered in {seconds:.1f} s")
                for lane in lanes:
                    lane.hurry()
                await asyncio.gather(*games, *scene.lingering)
        except* Broken as broken:
            outcome.audit.problems += map(str, broken.exceptions)
        outcome.audit.check_logs(await read_logs(stage.database), stage.ledger)
        for server in stage.servers:
            outcome.audit.check_output(server.output(), stage.ledger.secrets)
        outcome.put_off = sum(command.put_off for command in stage.ledger.commands)
    outcome.seconds = time.monotonic() - began
    return outcome


async def _strike(scene: Scene, kind: str, outcome: Outcome) -> float:
    async with waiting_for(f"{kind} to strike"):
        while (lifted := await KINDS[kind](scene)) is None:
            outcome.missed += 1
            await asyncio.sleep(0.1)
    seconds = await _recovery(scene.lanes, lifted)
    await scene.stage.await_readiness()
    return seconds


async def _recovery(lanes: Sequence[Lane], since: float) -> float:
    """The seconds until every game has acknowledged a command that was first sent afterwards."""
    await until(lambda: all(lane.first_ack_after(since) for lane in lanes), "play to resume")
    return max((lane.first_ack_after(since) or since for lane in lanes), default=since) - since
