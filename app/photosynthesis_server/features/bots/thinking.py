"""What a bot's process does."""

import time
from typing import Any

import photosynthesis as ps
from photosynthesis import bots


def choose(state: ps.State, level: str, explain: bool, until: float) -> dict[str, Any]:
    """A turn that is explained is a hint, and is the same each time."""
    # The monotonic clock is the machine's, so the server's reading holds here.
    bot = bots.create(level, 0 if explain else None, seconds=until - time.monotonic())
    actions = bot.choose_turn(state)
    reasons = bots.explain(state, actions) if explain else []
    return {"actions": [*map(str, actions)], "reasons": [reason.to_dict() for reason in reasons]}
