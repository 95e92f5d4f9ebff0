from ...platform import Declaration
from ...platform.jobs.background import Job, OnStop
from . import routes
from .chances import Estimates
from .reviews import NEXT_DUE, Reviews


def declare(reviews: Reviews, estimates: Estimates) -> Declaration:
    yield routes.router
    yield Job(reviews.work, 3, reviews.asked, NEXT_DUE)
    yield OnStop(reviews.pool.close)
    yield OnStop(estimates.pool.close)
