from ...platform import Declaration
from ...platform.jobs.background import Job
from ...platform.web import Page
from ...rooms import AfterCommand
from ..groups.bulletins import Bulletin
from ..groups.member_rows import MemberRows
from . import dates, gatherings
from .dates import Dates
from .gatherings import Evenings
from .moving import Mover
from .recap import Recaps
from .routes import evening, tables
from .schema import date_answers


def declare(planned: Dates, evenings: Evenings, recaps: Recaps, mover: Mover) -> Declaration:
    yield from (evening.router, tables.router)
    yield Page("evening", "/evening/[^/]+", unfurls=True)
    yield Job(planned.do_what_is_due, seconds=1, due=dates.NEXT_DUE)
    yield Job(evenings.do_what_is_due, seconds=1, due=gatherings.NEXT_DUE)
    yield Bulletin(dates.KIND, planned.word)
    yield Bulletin(gatherings.RECAP, recaps.word)
    yield AfterCommand(mover.follow)
    answers = MemberRows(date_answers)
    yield from (answers, answers.of_guests())
