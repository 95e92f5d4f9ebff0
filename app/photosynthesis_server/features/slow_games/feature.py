from ...platform import Declaration
from ...platform.jobs.background import HOURLY, Job
from ...platform.outbox.queue import Courier
from ...rooms import Effect
from ..chat.service import OnChat
from ..guests.hooks import GuestData
from ..push.service import Notifier
from . import routes, schema
from .chat_news import KIND, ChatNews
from .excuses import COURIER, Excuses
from .settings import SlowSettings, erase


def declare(settings: SlowSettings, excuses: Excuses, chat: ChatNews) -> Declaration:
    yield routes.router
    yield Effect(excuses.effect)
    yield Courier(COURIER, excuses.deliver)
    yield OnChat(chat.said)
    yield Notifier(KIND, chat.write)
    yield Job(settings.expire, HOURLY)
    yield GuestData.rows(schema.absences.c.guest_id)
    yield GuestData(settings.merge, erase)
