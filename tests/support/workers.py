"""A stand-in for a pool's process."""

import sys


def answering(*messages):
    """The command of one that writes a message after each call, and then falls silent."""
    script = f"""
import pickle, sys
from photosynthesis_server.platform.jobs.worker import write
for message in {messages!r}:
    pickle.load(sys.stdin.buffer)
    write(*message)
sys.stdin.buffer.read()
"""
    return sys.executable, "-c", script
