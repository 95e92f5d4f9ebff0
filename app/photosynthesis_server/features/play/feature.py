from ...platform import Declaration
from ...platform.web import Page
from . import routes


def declare() -> Declaration:
    yield routes.router
    yield Page("table", "/t/[^/]+", unfurls=True)
