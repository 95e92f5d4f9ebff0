from ...platform import Declaration
from ...platform.web import Page
from ..guests.hooks import GuestData
from . import routes
from .schema import found_turns, puzzle_solves
from .solves import Solves


def declare(solves: Solves) -> Declaration:
    yield routes.router
    yield Page("practice", "/practice", unfurls=True, listable=True)
    yield GuestData.rows(puzzle_solves.c.guest_id)._replace(merge=solves.merge)
    yield GuestData.rows(found_turns.c.guest_id)
