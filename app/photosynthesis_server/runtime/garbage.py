"""Moves wait while Python collects garbage, so collections are short, and long ones are rare."""

import gc
import sys

YOUNG_SECONDS = 0.1
OLD_SECONDS = 60
# Python's small allocations, of about 100 bytes each.
SPARE_BLOCKS = 1_500_000
_NEVER = 2**31 - 1


def settle() -> None:
    """What is loaded by now lives for good, and full collections are left to `OldGarbage`."""
    gc.freeze()
    gc.set_threshold(2_500, 2, _NEVER)


async def collect_young() -> None:
    """Python counts new objects less freed ones, so while tables come and go it waits too long."""
    gc.collect(1)


class OldGarbage:
    """A full collection walks every socket and table and seldom finds much, so it awaits a need."""

    def __init__(self) -> None:
        self._blocks_in_use = sys.getallocatedblocks()

    async def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > 2 * self._blocks_in_use + SPARE_BLOCKS:
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
