from ...platform import Declaration
from ...platform.jobs.background import HOURLY, Job
from ...platform.web import Page
from . import routes
from .directory import Directory


def declare(directory: Directory) -> Declaration:
    yield routes.router
    yield Page("join", "/join/[^/]+", unfurls=True)
    yield Job(directory.expire_lobbies, HOURLY)
