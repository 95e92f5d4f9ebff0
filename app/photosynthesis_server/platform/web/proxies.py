"""Taking the visitor's address from a proxy that is trusted."""

from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ..config import hosting
from ..config.network import in_both_notations
from ..config.settings import Settings

_FORWARDED = b"x-forwarded-for"


def behind_proxies(app: ASGIApp, settings: Settings) -> ASGIApp:
    service = hosting.hosting_service()
    trusted = settings.trusted_proxies or (hosting.PROXIES if service else "")
    if not trusted:
        return app
    believing = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), in_both_notations(trusted)))
    return _VouchedAddress(believing, service.address_header) if service else believing


class _VouchedAddress:
    """A service's own edge comes last in `X-Forwarded-For`, and would pass for every visitor."""

    def __init__(self, app: ASGIApp, header: bytes) -> None:
        self._app = app
        self._header = header

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", ())
        given = b",".join(value for name, value in headers if name == self._header)
        if address := given.rpartition(b",")[2].strip():
            others = (header for header in headers if header[0] != _FORWARDED)
            scope["headers"] = [*others, (_FORWARDED, address)]
        await self._app(scope, receive, send)
