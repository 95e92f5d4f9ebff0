"""Responses, and the one place where errors become them."""

from typing import Any, Literal, cast

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from .. import metrics
from ..compression import Body
from ..errors import Refusal
from ..parsing import refusal_for


class Refused(BaseModel):
    code: str
    message: str
    details: dict[str, str | int]


class TableId(BaseModel):
    id: str


class PatchOp(BaseModel):
    op: Literal["add", "replace", "remove"]
    path: str
    value: Any = None


def json_response(content: object, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


def compressed_response(
    request: Request, body: Body, caching: str = "no-store", media_type: str = "application/json"
) -> Response:
    content, packed = body
    headers = {"cache-control": caching, "vary": "Accept-Encoding"}
    if packed and "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["content-encoding"] = packed, "gzip"
    return Response(content, headers=headers, media_type=media_type)


def refuse(refusal: Refusal) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    response = json_response(refusal.to_dict(), refusal.status)
    if refusal.status in (429, 503):
        response.headers["retry-after"] = str(refusal.details.get("seconds", 1))
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


def translate_errors(app: FastAPI) -> None:
    async def refused(_: Request, error: Exception) -> Response:
        return refuse(cast(Refusal, error))

    async def invalid(_: Request, error: Exception) -> Response:
        return refuse(refusal_for(cast(RequestValidationError, error).errors()))

    async def unrouted(_: Request, error: Exception) -> Response:
        missed = cast(HTTPException, error)
        # FastAPI wraps whatever reading a body raises.
        if isinstance(missed.__cause__, Refusal):
            return refuse(missed.__cause__)
        response = refuse(
            Refusal("method_not_allowed" if missed.status_code == 405 else "not_found")
        )
        response.headers.update(missed.headers or {})
        return response

    app.add_exception_handler(Refusal, refused)
    app.add_exception_handler(RequestValidationError, invalid)
    app.add_exception_handler(HTTPException, unrouted)
