from sqlalchemy import func, select

from ...platform import Declaration
from ...platform.jobs.background import HOURLY, Job, Sweep
from ...platform.storage.scavenging import LOST_NAME, StandIn
from ...platform.storage.schema import guests, outbox
from ...platform.web import Page
from ...rooms import OnTableDeleted
from . import schema
from .deleting import Eraser
from .departures import Departures
from .hooks import GuestData
from .links import Links, forget_table
from .passkeys import Passkeys
from .removals import Removals, RemoveAgain
from .routes import devices, me, passkeys, signing_in
from .socket_watch import SocketWatch


def declare(
    links: Links,
    keys: Passkeys,
    departures: Departures,
    watch: SocketWatch,
    removals: Removals,
    eraser: Eraser,
) -> Declaration:
    yield from (me.router, devices.router, signing_in.router, passkeys.router)
    yield Page("device", "/device")
    for table in (schema.tokens, schema.links, schema.recovery_keys, schema.passkeys, outbox):
        yield GuestData.rows(table.c.guest_id)
    yield OnTableDeleted(forget_table)
    yield RemoveAgain(removals.remove_ways_in_again)
    yield RemoveAgain(eraser.delete_again)
    yield Sweep(watch.sweep)
    yield Job(departures.work, 10, departures.wake, select(func.min(schema.departures.c.due_at)))
    yield Job(links.expire, HOURLY)
    yield Job(keys.expire_challenges, HOURLY)
    yield StandIn(
        guests,
        lambda: {"name": LOST_NAME, "created_at": 0},
        f'Each has the name of one of their seats, or else "{LOST_NAME}"',
    )
    yield StandIn(schema.recovery_keys, lambda: {"created_at": 0}, "The keys still work")
    yield StandIn(schema.tokens, dict, "Those devices are still signed in")
