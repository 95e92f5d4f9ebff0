"""A process that thinks: a job a line on standard input, and its answer a line on standard output.

It ends with its input, so it never outlives a server that was killed.
"""

import contextlib
import json
import os
import signal
import sys
from typing import Any

import photosynthesis as ps
from photosynthesis import bots


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Low enough that moves get nine tenths of a contended core, yet a busy host starves no bot.
        os.nice(10)
    with contextlib.suppress(BrokenPipeError):
        for line in sys.stdin.buffer:
            job = json.loads(line)
            _write({"answer": _review(job) if "record" in job else _turn(job)})


def _turn(job: dict[str, Any]) -> dict[str, Any]:
    state = ps.State.from_dict(job["game"])
    actions = bots.create(job["level"], seed=job.get("seed")).choose_turn(state)
    reasons = bots.explain(state, actions) if job.get("explain") else []
    return {"actions": [*map(str, actions)], "reasons": [reason.to_dict() for reason in reasons]}


def _review(job: dict[str, Any]) -> dict[str, Any]:
    record = ps.Record.from_dict(job["record"])
    review = bots.review(record, progress=lambda done, total: _write({"progress": done / total}))
    return review.to_dict()


def _write(message: dict[str, Any]) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    main()
