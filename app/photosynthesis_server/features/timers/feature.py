from ...platform import Declaration
from ...platform.jobs.background import Job, OnStart, OnStop, Sweep
from .hosts import HostWatch
from .scheduler import NEXT_DUE, POLL_SECONDS, Scheduler


def declare(scheduler: Scheduler, hosts: HostWatch) -> Declaration:
    yield OnStart(scheduler.free_claims)
    yield Job(scheduler.poll, POLL_SECONDS, scheduler.wake, NEXT_DUE)
    yield Sweep(hosts.sweep)
    yield OnStop(scheduler.free_claims)
