"""More devices for a guest."""

import os
import re
from unittest.mock import patch

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from photosynthesis_server.features.push.service import Push

from .authenticator import base64url


def link_of(guest):
    return {"secret": guest.post("/me/links")["secret"]}


def another_device(server, guest, agent="a test"):
    answer = server.client().call("POST", "/links", link_of(guest), headers={"user-agent": agent})
    device = server.client(answer["token"])
    device.id, device.name = guest.id, guest.name
    return device


def device_id(device):
    return next(each["id"] for each in device.get("/me/devices")["devices"] if each["current"])


def store_passkey(server, guest, site):
    """One that is listed, as an earlier release may have saved it, and signs nobody in."""
    id = os.urandom(8).hex()
    row = f"'{id}', '{guest.id}', '{id}', '', 0, '{site}', '', 0, NULL"
    server.sql(f"INSERT INTO passkeys VALUES ({row})")


def subscribe(server, device, name):
    """Messages to this endpoint reach only the server itself, and fail there."""
    public = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = public.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    keys = {"p256dh": base64url(point), "auth": base64url(os.urandom(16))}
    endpoint = f"https://127.0.0.1:{server.port}/{device.id}/{name}"
    with patch.object(server.parts[Push], "services", re.compile(re.escape(endpoint))):
        device.call("PUT", "/me/push", {"endpoint": endpoint, "keys": keys})


def subscriptions(server, guest):
    rows = server.sql(f"SELECT endpoint FROM push_subscriptions WHERE guest_id = '{guest.id}'")
    return sorted(endpoint.rpartition("/")[2] for (endpoint,) in rows)
