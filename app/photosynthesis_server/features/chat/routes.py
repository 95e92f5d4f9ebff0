from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel

from ...platform.web import Given, api_router, json_response
from ...tables import commands
from ...tables.checks import require_welcome
from ..guests.dependencies import Visitor
from ..play.dependencies import Watched
from ..play.messages import ChatLine
from .service import LONGEST_PAGE, PAGE, ChatService

router = api_router("play")


class ChatPage(BaseModel):
    messages: list[ChatLine]


@router.get("/tables/{id}/chat", response_model=ChatPage)
async def read_chat(
    room: Watched,
    guest: Visitor,
    chat: Given[ChatService],
    before: Annotated[commands.Number | None, Query()] = None,
    count: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = PAGE,
) -> Response:
    require_welcome(room.table, guest and guest.id)
    return json_response({"messages": await chat.history(room, before, count)})
