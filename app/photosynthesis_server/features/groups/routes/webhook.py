"""A group's webhook. No answer holds its URL."""

import re
from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field

from ....platform.config.languages import choose_language
from ....platform.config.settings import ORIGIN, Settings
from ....platform.parsing import AnyCase, Input
from ....platform.web import Given, api_router
from ....platform.web.origins import is_https
from ..dependencies import Administered
from ..webhook_urls import MAX_URL, Format, read_target
from ..webhooks import GONE, Webhooks

router = api_router("groups")


class WebhookToConnect(Input):
    url: str = Field(max_length=MAX_URL)
    format: Annotated[Format | None, AnyCase] = None
    language: str = Field(default="en", max_length=35, description="That of the posts.")


class PostKinds(Input):
    opened: bool | None = None
    waiting: bool | None = None
    ended: bool | None = None
    news: bool | None = None


class Webhook(BaseModel):
    format: Format
    language: str
    opened: bool
    waiting: bool
    ended: bool
    news: bool = Field(description="Evenings, seasons, and corrections of what counts.")
    failure: int | None = Field(description="The last post's status if it failed; 0 for none.")
    stopped: bool


class WebhookAnswer(BaseModel):
    webhook: Webhook | None


@router.get("/groups/{id}/webhook")
async def read_webhook(group: Administered, webhooks: Given[Webhooks]) -> WebhookAnswer:
    return await _answer(webhooks, group.id)


@router.put("/groups/{id}/webhook")
async def connect_webhook(
    body: WebhookToConnect,
    group: Administered,
    settings: Given[Settings],
    webhooks: Given[Webhooks],
    request: Request,
) -> WebhookAnswer:
    target = read_target(body.url, body.format, settings)
    language, site = choose_language(body.language), site_of(request, settings)
    await webhooks.connect(group, target, language, site)
    return await _answer(webhooks, group.id)


@router.patch("/groups/{id}/webhook")
async def choose_posts(
    body: PostKinds, group: Administered, webhooks: Given[Webhooks]
) -> WebhookAnswer:
    await webhooks.choose_kinds(group, body.model_dump(exclude_none=True))
    return await _answer(webhooks, group.id)


@router.delete("/groups/{id}/webhook")
async def disconnect_webhook(group: Administered, webhooks: Given[Webhooks]) -> WebhookAnswer:
    await webhooks.disconnect(group)
    return WebhookAnswer(webhook=None)


@router.post("/groups/{id}/webhook/test")
async def send_test_post(group: Administered, webhooks: Given[Webhooks]) -> WebhookAnswer:
    await webhooks.send_test(group)
    return await _answer(webhooks, group.id)


async def _answer(webhooks: Webhooks, group_id: str) -> WebhookAnswer:
    hook = await webhooks.find(group_id)
    shown = Webhook(**hook._asdict(), stopped=hook.failure in GONE) if hook else None
    return WebhookAnswer(webhook=shown)


def site_of(request: Request, settings: Settings) -> str:
    """Where the posts' links lead while the server has no public address: where the admin is."""
    scheme = "https" if is_https(request, settings) else "http"
    origin = f"{scheme}://{request.headers.get('host', '')}"
    return settings.public_url or (origin if re.fullmatch(ORIGIN, origin, re.IGNORECASE) else "")
