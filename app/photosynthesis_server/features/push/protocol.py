"""A push message as it is posted: its headers (RFC 8030), encryption (8291) and token (8292)."""

import asyncio
import base64
import hashlib
import importlib
import re
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

import orjson
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid02

from ...platform import HOUR, SECOND, Refusal
from ...platform.config.settings import Settings
from ...platform.config.sites import public_site

# A token may last a day at most, and Apple wants a new one no more than once an hour.
TOKEN_LIFE = 12 * HOUR
TOKEN_REUSE = 6 * HOUR
NO_CONTACT = "mailto:operator@example.org"
# Apple refuses a contact whose name cannot be on the internet.
_PRIVATE_HOST = re.compile(
    r"[^.]*|.*\.(\d+|local|localhost|localdomain|internal|lan|home|arpa|test|invalid|example)\.?"
)
# Services take 4,096 bytes. A name can have a quarter of that.
_MAX_TEXT_BYTES = 600


class Notification(NamedTuple):
    title: str
    body: str
    # The page that a tap opens, such as `/t/{id}`.
    path: str
    # A later notification with the same tag replaces this one, on its way and on the screen.
    tag: str
    urgency: Literal["normal", "high"] = "normal"
    # Only the device knows its time zone, so it puts the time into this sentence's `{time}`.
    deadline: tuple[str, int] | None = None


class Signer:
    """Shows push services that a message is from the server whose key the browser was given."""

    def __init__(self, private_key: str, settings: Settings) -> None:
        key = ec.derive_private_key(int.from_bytes(_bytes(private_key)), ec.SECP256R1())
        self.public_key = _base64(
            key.public_key().public_bytes(
                serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
            )
        )
        # Its strict check refuses a contact with a path.
        self._vapid = Vapid02(key, conf={"no-strict": True})
        self._settings = settings
        # By service: the header, and until when it is used.
        self._tokens: dict[str, tuple[str, int]] = {}

    def authorization(self, endpoint: str, now: int) -> str:
        service = f"https://{urlsplit(endpoint).netloc}"
        self._tokens = {each: token for each, token in self._tokens.items() if token[1] > now}
        if service not in self._tokens:
            expiry = (now + TOKEN_LIFE) // SECOND
            claims = {"aud": service, "sub": contact_of(self._settings), "exp": expiry}
            self._tokens[service] = self._vapid.sign(claims)["Authorization"], now + TOKEN_REUSE
        return self._tokens[service][0]


def new_private_key() -> str:
    secret = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return _base64(secret.to_bytes(32))


def contact_of(settings: Settings) -> str:
    host = public_site(settings)
    own_site = None if _PRIVATE_HOST.fullmatch(host) else f"https://{host}"
    return settings.push_contact or own_site or NO_CONTACT


def headers_of(notification: Notification, life: int) -> dict[str, str]:
    return {
        "content-encoding": "aes128gcm",
        # Microsoft refuses 0.
        "ttl": str(max(1, life // SECOND)),
        "urgency": notification.urgency,
        # Hashed, since the service reads it and a table's id lets one watch. At most 32 characters.
        "topic": _base64(hashlib.sha256(notification.tag.encode()).digest()[:24]),
    }


def content_of(notification: Notification, root_path: str, kind: str, table: str | None) -> bytes:
    """What `static/sw.js` is given. Browsers may still run an earlier release's."""
    content: dict[str, Any] = {
        "title": _shortened(notification.title),
        "body": _shortened(notification.body),
        "url": root_path + notification.path,
        "tag": notification.tag,
        # By these, it finds out later whether the notification is still true.
        "kind": kind,
        "table": table,
    }
    if notification.deadline:
        content["deadline"] = dict(zip(("text", "time"), notification.deadline, strict=True))
    return orjson.dumps(content)


async def encrypt(content: bytes, endpoint: str, p256dh: str, auth: str) -> bytes:
    # It is slow to import, and most servers never need it.
    library = await asyncio.to_thread(importlib.import_module, "pywebpush")
    subscription = {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
    return bytes(library.WebPusher(subscription).encode(content)["body"])


def check_keys(p256dh: str, auth: str) -> None:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _bytes(p256dh))
        if len(_bytes(auth)) != 16:
            raise ValueError("auth has 16 bytes")
    except ValueError:
        raise Refusal("invalid_request", field="keys", cause="these are not push keys") from None


def _shortened(text: str) -> str:
    start = text.encode()[:_MAX_TEXT_BYTES].decode(errors="ignore")
    return text if start == text else f"{start}…"


def _base64(content: bytes) -> str:
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


def _bytes(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "===")
