"""The time that a slow turn is not charged: its player's nights, and their days away."""

import heapq
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from ..platform import DAY, HOUR

NIGHT_BEGINS, NIGHT = 22 * HOUR, 10 * HOUR
# In a year, and in one game, whoever has its seat.
MOST_AWAY = 30 * DAY
MOST_ABSENCES = 60

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Rest:
    # How far their clocks are ahead of UTC, where nights are free. It is no zone, whose rules could
    # change under a stored log.
    offset: int | None = None
    # The earliest first.
    away: tuple[Span, ...] = ()

    def spans(self, since: int) -> Iterator[Span]:
        """By their beginnings. They may overlap, and the nights never end."""
        if self.offset is None:
            return iter(self.away)
        latest = since - (since + self.offset - NIGHT_BEGINS) % DAY
        nights = ((begins, begins + NIGHT) for begins in itertools.count(latest, DAY))
        return heapq.merge(self.away, nights)

    def runs_out(self, since: int, time: int) -> int:
        """When so much time has been charged."""
        for begins, ends in self.spans(since):
            if begins >= since + time:
                break
            if ends > since:
                since, time = ends, time - max(0, begins - since)
        return since + time

    def charged(self, since: int, until: int) -> int:
        time = 0
        for begins, ends in self.spans(since):
            if begins >= until:
                break
            time += max(0, begins - since)
            since = max(since, ends)
        return time + max(0, until - since)

    def away_with(self, planned: Span | None, now: int) -> tuple[Span, ...]:
        """What has passed stays. What is to come is as planned, as far as the allowance goes."""
        past = [(begins, min(ends, now)) for begins, ends in self.away if begins < now]
        if planned and len(past) <= MOST_ABSENCES:
            begins, left = max(planned[0], now), MOST_AWAY - sum(b - a for a, b in past)
            if (ends := min(planned[1], begins + left)) > begins:
                goes_on = past and past[-1][1] == begins
                past.append((past.pop()[0] if goes_on else begins, ends))
        return tuple(past)


NO_REST = Rest()
