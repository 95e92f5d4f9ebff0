from ...platform import Declaration
from ...platform.jobs.background import OnStop
from .players import Players


def declare(players: Players) -> Declaration:
    yield OnStop(players.pool.close)
