"""The other end of a `ProcessPool`. Calls and their answers travel as pickles.

The process ends with its input, so it never outlives a server that was killed.
"""

import contextlib
import os
import pickle
import signal
import sys

import photosynthesis as ps

from ..errors import GameRefusal, Refusal

LENGTH_BYTES = 4


def report_progress(done: int, total: int) -> None:
    write("progress", done / total)


def write(kind: str, value: object) -> None:
    content = pickle.dumps((kind, value))
    sys.stdout.buffer.write(len(content).to_bytes(LENGTH_BYTES) + content)
    sys.stdout.flush()


def answer_calls() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Low enough that moves get nine tenths of a contended core, yet no job starves.
        os.nice(10)
    with contextlib.suppress(BrokenPipeError, EOFError):
        while True:
            task, arguments = pickle.load(sys.stdin.buffer)
            try:
                write("answer", task(*arguments))
            except (ps.GameError, Refusal) as error:
                refusal = error if isinstance(error, Refusal) else GameRefusal(error)
                write("refusal", {"status": refusal.status, **refusal.to_dict()})
