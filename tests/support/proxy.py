"""nginx on loopback, with a certificate of its own and the site that deploy/ offers."""

import contextlib
import os
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
import trustme

from bench.postgres import free_port

from .clients import Client
from .servers import ServerThread
from .waiting import PATIENCE, wait_for

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
# Each is the public path, nginx's location, and what it puts in that location's place.
LAYOUTS = {
    "root": ("", "/", ""),
    "prefix-kept": ("/games/forest", "/games/forest", ""),
    "prefix-stripped": ("/games/forest", "/games/forest/", "/"),
}
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class ProxiedSite:
    """A server behind nginx. Keywords are its `Settings`."""

    def __init__(self, folder, layout, **settings):
        self._folder, self._port = folder, free_port()
        self.path, self._location, self._replacement = LAYOUTS[layout]
        self.origin = f"https://127.0.0.1:{self._port}"
        self.url = self.origin + self.path
        self.server = ServerThread(
            f"sqlite:///{folder / 'games.db'}", public_url=self.url, **settings
        )

    def __enter__(self):
        program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if not program:
            pytest.skip("nginx is not installed")
        self.trust = _certify(self._folder)
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.server)
            (self._folder / "nginx.conf").write_text(self._configuration())
            nginx = subprocess.Popen([program, "-p", self._folder, "-c", "nginx.conf"])
            stack.enter_context(nginx)
            stack.callback(nginx.terminate)
            wait_for(lambda: nginx.poll() is not None or self._listening(), "nginx to start")
            assert nginx.poll() is None, "nginx did not start"
            self._http = stack.enter_context(self.browser())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def browser(self, address="127.0.0.1"):
        """An HTTP client that keeps cookies, and calls from this loopback address."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(transport=transport, timeout=PATIENCE, trust_env=False)

    def client(self):
        client = Client(self.url)
        client.http = self._http
        return client

    def guest(self, name):
        guest = self.client().become(name)
        self._http.cookies.clear()
        return guest

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _configuration(self):
        site = SITE.read_text()
        for example, actual in {
            "listen 443": f"listen 127.0.0.1:{self._port}",
            "/etc/ssl/forest": str(self._folder),
            "location / ": f"location {self._location} ",
            "http://127.0.0.1:8000": self.server.url + self._replacement,
        }.items():
            assert example in site
            site = site.replace(example, actual)
        buffers = "".join(f"{name}_temp_path {name};" for name in _BUFFERS)
        alone = "daemon off; master_process off; pid nginx.pid; error_log stderr;"
        return f"{alone} events {{}} http {{ access_log off; {buffers}\n{site} }}"


def _certify(folder):
    """Write a certificate for loopback, and return a context that trusts it."""
    authority, trust = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    authority.configure_trust(trust)
    return trust
