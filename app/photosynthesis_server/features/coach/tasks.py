"""What other processes do for this feature."""

from typing import Any

import photosynthesis as ps
from photosynthesis import bots

from ...platform.compression import Body
from ...platform.jobs.worker import report_progress


def assessment(record: dict[str, Any], turn: list[str]) -> dict[str, Any]:
    return bots.assess(ps.Record.from_dict(record).states()[-1], turn).to_dict()


def chances(game: ps.State) -> Body:
    return Body.of_json({"round": game.round, "turn": game.turn, "chances": bots.chances(game)})


def review(record: ps.Record) -> dict[str, Any]:
    return bots.review(record, progress=report_progress).to_dict()
