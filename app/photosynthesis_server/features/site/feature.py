from ...platform import Declaration
from ...platform.web import Page
from . import routes


def declare() -> Declaration:
    yield routes.router
    yield Page("home", "/", listable=True)
    yield Page("rules", "/rules", listable=True)
    yield Page("learn", "/learn", listable=True)
