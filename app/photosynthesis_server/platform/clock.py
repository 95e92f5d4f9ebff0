"""The time, as something that tests can replace."""

import time
from collections.abc import Callable
from typing import NamedTuple

Clock = Callable[[], int]

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# Machines' clocks differ and are corrected by this much all the time.
_SLACK = SECOND
# A clock that is ahead of its machine's runs at this pace, and so loses an hour in four days.
_PACE_WHILE_AHEAD = 0.99


class Outage(NamedTuple):
    began: int
    ended: int


def system_clock() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


class SteadyClock:
    """The machine's time, except that it carries on when the machine's clock is set back.

    So nothing that keeps a time, from a game's clock to a rate limit, needs to allow for that.
    """

    def __init__(self, machine: Clock, seconds: Callable[[], float] = time.monotonic) -> None:
        # Of the machine's clock, as of the last reading.
        self.ahead = 0
        self.machine = machine
        self._seconds = seconds
        self._time: float = machine()
        self._read_at = seconds()

    def __call__(self) -> int:
        machine, read_at = self.machine(), self._seconds()
        if self.ahead or machine < self._time - _SLACK:
            passed = (read_at - self._read_at) * SECOND
            self._time = max(machine, self._time + passed * _PACE_WHILE_AHEAD)
        else:
            self._time = machine
        now = int(self._time)
        self._read_at, self.ahead = read_at, now - machine
        return now

    def is_behind(self, moment: int) -> bool:
        return self() < moment - _SLACK

    def skip_to(self, moment: int) -> None:
        """For a process that has started since the machine's clock was set back."""
        skipped = max(0, moment - self())
        self._time += skipped
        self.ahead += skipped
