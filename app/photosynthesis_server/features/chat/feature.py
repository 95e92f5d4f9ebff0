from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import Declaration
from ...platform.jobs.background import Sweep
from ...rooms import Unlogged
from ...tables.commands import Chat, Point
from ...tables.shown_names import NO_NAME
from ..guests.hooks import GuestData
from ..play.socket import Greeting
from . import routes
from .schema import chat
from .service import ChatService


def declare(service: ChatService) -> Declaration:
    yield routes.router
    yield Unlogged(Chat, service.say)
    yield Unlogged(Point, service.point)
    yield Greeting(service.greeting)
    yield Sweep(service.sweep)
    yield GuestData.rows(chat.c.guest_id)._replace(erase=_delete_chat, erase_seat_name=_erase_name)


async def _delete_chat(connection: AsyncConnection, guest_id: str) -> None:
    other = chat.alias()
    newest = select(func.max(other.c.number)).where(other.c.table_id == chat.c.table_id)
    own = chat.c.guest_id == guest_id
    # A table's last message stays as a blank, or the next would reuse its number and be
    # dropped by the pages that have seen that number.
    await connection.execute(delete(chat).where(own, chat.c.number < newest.scalar_subquery()))
    blank = {"name": NO_NAME, "text": "", "phrase": None, "version": None}
    await connection.execute(update(chat).where(own).values(blank))


async def _erase_name(connection: AsyncConnection, table_id: str, guest: str, name: str) -> None:
    said = chat.c.table_id == table_id, chat.c.guest_id == guest, chat.c.name == name
    await connection.execute(update(chat).where(*said).values(name=NO_NAME))
