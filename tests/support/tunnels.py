"""What may answer on a stopped server's port."""

import contextlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict
    body: str = ""


def tunnel_page(status, **headers):
    page = "<!doctype html><html lang='en'><title>Tunnel</title><h1>The tunnel's own page</h1>"
    return Answer(status, {"content-type": "text/html", **headers}, page)


def tunnel_json(status):
    """It looks like one of the server's refusals."""
    return Answer(status, {"content-type": "application/json"}, '{"code": "unknown_invite"}')


@contextlib.contextmanager
def answering_on(port, answer_for):
    """`answer_for(path)` gives the `Answer` to any request."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("content-length", 0)))
            status, headers, text = answer_for(self.path)
            body = text.encode()
            with contextlib.suppress(ConnectionError):
                self.send_response_only(status)
                for name, value in {**headers, "content-length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = answer  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as front:
        threading.Thread(target=front.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield
        finally:
            front.shutdown()


def asleep_on(port):
    """Takes connections, and never answers."""
    return socket.create_server(("127.0.0.1", port))
