from ...platform import Declaration
from ...platform.jobs.background import Job
from ...platform.storage.scavenging import StandIn
from ...platform.web import Page
from ...rooms import Effect, OnTableDeleted
from ...rooms.projections import OnRebuild, Projection
from ...tables.options import fields_of
from ..groups.bulletins import Bulletin
from ..groups.member_rows import MemberRows
from . import news, routes, schema
from .news import SeasonNews
from .rounds import NEXT_DUE, Rounds

FIXTURES = Projection(
    schema.fixtures,
    rows=lambda t: [{"group_id": t.group, **fields_of(t.fixture)}] if t.fixture else [],
    source=lambda table: table.fixture,
)


def declare(rounds: Rounds, told: SeasonNews) -> Declaration:
    yield routes.router
    yield Page("season", r"/g/\w+/seasons/\d+")
    yield FIXTURES
    yield Effect(rounds.effect)
    yield Job(rounds.do_what_is_due, seconds=1, due=NEXT_DUE)
    yield Bulletin(news.KIND, told.word)
    yield OnTableDeleted(rounds.forget_table)
    yield OnRebuild(rounds.look_again())
    for rows in map(MemberRows, (schema.signups, schema.entrants)):
        yield from (rows, rows.of_guests())
    yield StandIn(
        schema.seasons,
        lambda: {"began_at": 0},
        "Each has no name and no rounds now, and counts all of its group's games",
    )
