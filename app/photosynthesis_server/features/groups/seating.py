"""Who sits with whom, and who plays first. It is pure."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product

from ...tables.openings import Player
from ...tables.options import SPECIES

MOST_PLAYERS = 20
# From so many seatings by lot, swaps lead to the best one that they can.
_TRIES = 8
# A second meeting weighs more than any turn at playing first.
_MEETING = 10

Company = list[Player]


class Meetings:
    """What earlier games say of some people."""

    def __init__(self, games: Iterable[Sequence[str | None]]) -> None:
        """Each game has its people in the order of play, and None for any other seat."""
        self.met: Counter[frozenset[str]] = Counter()
        # How much less often than their share each has played first.
        self.owed: dict[str, float] = {}
        for seats in games:
            self.met.update(map(frozenset, combinations(filter(None, seats), 2)))
            for place, guest in enumerate(seats):
                if guest:
                    self.owed[guest] = self.owed.get(guest, 0) + 1 / len(seats) - (place == 0)


def even_tables(players: Sequence[Player]) -> list[Company]:
    """Neighbours sit together, at tables as few and as even as whole screens allow."""
    waiting, made = _screens(players), []
    while people := sum(map(len, waiting)):
        size = math.ceil(people / math.ceil(people / len(SPECIES)))
        company = waiting.pop(0)
        for screen in list(waiting):
            if len(company) + len(screen) <= size:
                company += screen
                waiting.remove(screen)
        made.append(company)
    return made


def by_rotation(players: Sequence[Player], past: Meetings, dice: random.Random) -> list[Company]:
    """Those who have met least sit together, and whoever is most owed it plays first."""

    def owed(guest: str) -> float:
        return round(past.owed.get(guest, 0), 6)

    @cache
    def cost(guests: frozenset[str]) -> float:
        again = sum(past.met[frozenset(pair)] ** 2 for pair in combinations(guests, 2))
        return math.inf if len(guests) < 2 else _MEETING * again - max(map(owed, guests))

    def total(*tables: Sequence[Company]) -> float:
        return sum(cost(frozenset(p.person.id for s in table for p in s)) for table in tables)

    def improved(tables: list[list[Company]]) -> list[list[Company]]:
        better = True
        while better:
            better = False
            for one, other in combinations(tables, 2):
                for a, b in product(range(len(one)), range(len(other))):
                    if len(one[a]) != len(other[b]):
                        continue
                    before = total(one, other)
                    one[a], other[b] = other[b], one[a]
                    if total(one, other) < before:
                        better = True
                    else:
                        one[a], other[b] = other[b], one[a]
        return tables

    drawn = (even_tables(dice.sample(players, len(players))) for _ in range(_TRIES))
    best = min((improved([*map(_screens, each)]) for each in drawn), key=lambda each: total(*each))
    companies = [[player for screen in table for player in screen] for table in best]
    for company in companies:
        dice.shuffle(company)
        company.sort(key=lambda player: -owed(player.person.id))
    return companies


def _screens(players: Sequence[Player]) -> list[Company]:
    screens: dict[str, Company] = {}
    for player in players:
        screens.setdefault(player.owner, []).append(player)
    return [*screens.values()]
