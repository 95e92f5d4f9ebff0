"""A stand-in for a push service, on loopback with TLS, that decrypts what it is sent."""

import base64
import json
import os
import queue
import re
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple

import http_ece
import trustme
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from photosynthesis_server.features.push.service import Push
from photosynthesis_server.platform.outbox.posting import Poster

from .authenticator import base64url
from .waiting import PATIENCE


class Pushed(NamedTuple):
    browser: str
    headers: dict
    content: dict

    @property
    def claims(self):
        return json.loads(
            base64.urlsafe_b64decode(self.headers["authorization"].split(".")[1] + "==")
        )


class PushService(HTTPServer):
    """Use it in a `with`. It answers with `status`, and with `retry_after` if that is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Inbox)
        self.authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.authority.issue_cert("127.0.0.1").configure_cert(context)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.status, self.retry_after, self.received = 201, None, queue.Queue()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, server):
        """Has a `ServerThread` take this for the only push service, and trust its certificate."""
        server.parts[Push].services = re.compile(f"{re.escape(self.url)}/.*")
        server.parts[Poster].trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.authority.configure_trust(server.parts[Poster].trust)
        return self

    def subscription(self, browser):
        public = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": base64url(public), "auth": base64url(self.secret)}
        return {"endpoint": f"{self.url}/{browser}", "expirationTime": None, "keys": keys}

    def subscribe(self, *guests, **fields):
        """Each guest's browser is called as they are."""
        for guest in guests:
            guest.call("PUT", "/me/push", self.subscription(guest.name) | fields)

    def next(self):
        path, headers, body = self.received.get(timeout=PATIENCE)
        assert len(body) <= 4096
        content = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
        return Pushed(path.removeprefix("/"), headers, json.loads(content))


class _Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        self.send_response(service.status)
        self.send_header("location", f"{service.url}/elsewhere")
        if service.retry_after:
            self.send_header("retry-after", service.retry_after)
        self.send_header("content-length", "0")
        service.received.put((self.path, self.headers, body))
        self.end_headers()

    def log_message(self, *_):
        pass
