from ...platform import Declaration
from . import routes


def declare() -> Declaration:
    yield routes.router
