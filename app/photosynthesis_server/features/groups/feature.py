from functools import partial

from sqlalchemy import true

from ...platform import Declaration
from ...platform.jobs.background import HOURLY, Job
from ...platform.outbox.queue import Courier
from ...platform.secret_codes import new_invite
from ...platform.storage.scavenging import LOST_NAME, StandIn
from ...platform.web import Page
from ...rooms import BeforeCommand, Effect, OnTableDeleted
from ...rooms.projections import OnRebuild
from ...tables.commands import AddSeat, Join, PlayAgain, Start
from ..guests.hooks import GuestData
from ..guests.removals import RemoveAgain
from ..lobbies.new_table import BeforeOpening
from ..push.service import Notifier
from . import (
    bulletins,
    companions,
    credits,
    guests,
    last_options,
    membership,
    news,
    rulings,
    schema,
)
from .bulletins import Bulletin, Bulletins
from .changes import BRING_ALONG, COUNT, GroupChanges, groups_of, touch_groups
from .claims import Claims
from .companions import Companions
from .news import NewTableNotifications
from .routes import games, group, member, people, webhook
from .rulings import Rulings
from .runs import Runs
from .service import Groups
from .standings import Tallies
from .webhooks import COURIER, Webhooks


def declare(
    groups: Groups,
    changes: GroupChanges,
    claims: Claims,
    kept: Companions,
    runs: Runs,
    tallies: Tallies,
    new_tables: NewTableNotifications,
    webhooks: Webhooks,
    group_news: Bulletins,
    ruled: Rulings,
) -> Declaration:
    yield from (group.router, people.router, member.router, games.router, webhook.router)
    yield Page("group", "/g/[^/]+", unfurls=True)
    yield Page("member", r"/g/\w+/members/\w+")
    yield Page("join-group", "/join-group/[^/]+", unfurls=True)
    yield Job(claims.expire, HOURLY)

    yield BeforeOpening(groups.check_opening)
    yield BeforeCommand([Join, Start, PlayAgain], groups.inform)
    yield BeforeCommand([AddSeat], kept.inform)
    yield BeforeCommand([PlayAgain], kept.inform_rematch)
    yield from map(
        Effect,
        (changes.effect, last_options.effect, new_tables.effect, webhooks.effect, ruled.effect),
    )
    yield OnTableDeleted(changes.forget_table)
    yield Courier(COUNT, lambda message: tallies.store(message.recipient))
    yield Courier(BRING_ALONG, lambda message: runs.bring_along(message.recipient))
    yield Courier(COURIER, webhooks.deliver)
    yield Courier(bulletins.COURIER, webhooks.deliver_news)
    yield Notifier(news.KIND, new_tables.write)
    yield Notifier(bulletins.PUSH_KIND, group_news.write_push)
    yield Bulletin(rulings.KIND, ruled.word)

    yield GuestData(
        merge=partial(guests.merge_guest, changes),
        erase=partial(guests.erase_guest, changes),
        change=lambda connection, guest: touch_groups(connection, groups_of(guest)),
        sign_in=kept.release,
        sign_out=kept.cancel_links,
        earlier_selves=credits.earlier_selves,
        keepers=companions.keepers_of,
    )

    yield RemoveAgain(groups.remove_again)
    yield OnRebuild(partial(changes.outdate_standings, which=true()))
    yield OnRebuild(lambda connection: changes.later(BRING_ALONG, true())(connection))
    yield OnRebuild(membership.appoint_admins)
    yield StandIn(
        schema.groups,
        lambda: {
            "name": LOST_NAME,
            "invite": new_invite(),
            "created_at": 0,
            "options": last_options.USUAL,
            "open_to_run": False,
        },
        f'Each is named "{LOST_NAME}", has the usual options and no season,'
        " and may have a new invite",
    )
    yield StandIn(
        schema.group_members,
        lambda: {"admin": False, "joined_at": 0},
        "They are no admins now, unless their group has no other",
    )
    yield StandIn(schema.group_tallies, dict, None)
