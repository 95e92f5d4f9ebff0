"""Where a request comes from, and what it carries."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from ..config.settings import Settings
from ..errors import Refusal


def address_of(connection: HTTPConnection) -> str:
    """The sender, for limits. `proxies` has already put in what a trusted proxy forwarded."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:64]
    # One household has a whole /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def require_own_origin(connection: HTTPConnection, settings: Settings) -> None:
    """Browsers name the page behind a request. Programs name none, and hold nobody's cookie."""
    origin = connection.headers.get("origin", "").lower()
    if not origin:
        foreign = connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    else:
        own_host = origin.partition("://")[2] == connection.headers.get("host", "").lower()
        downgraded = origin.startswith("http://") and is_https(connection, settings)
        foreign = origin != settings.public_origin and (downgraded or not own_host)
    if foreign:
        raise Refusal("wrong_origin")


def is_https(connection: HTTPConnection, settings: Settings) -> bool:
    public = urlsplit(settings.public_url or "")
    # Beside a quick tunnel, the operator may still come by localhost.
    beside = settings.share and connection.headers.get("host") != public.netloc
    # Anyone may claim HTTPS: it only makes their own cookie stricter.
    return (
        connection.scope["scheme"] in ("https", "wss")
        or connection.headers.get("x-forwarded-proto") == "https"
        or (public.scheme == "https" and not beside)
    )
