"""The client's files, read once and named by their content, so that a page never mixes builds."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import brotli

# The rest of static/ is the source of packed/.
_SERVED = ("packed/*", "images/*", "index.html", "sw.js", "manifest.webmanifest")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    content: bytes
    media_type: str


@cache
def encoded(content: bytes, encoding: str) -> bytes:
    """As small as it gets, which takes too long for the event loop."""
    if encoding == "br":
        return bytes(brotli.compress(content))
    return gzip.compress(content, mtime=0)


class Assets:
    def __init__(self, folder: Path) -> None:
        self.files = {
            path.relative_to(folder).as_posix(): Asset(path.read_bytes(), _MEDIA_TYPES[path.suffix])
            for pattern in _SERVED
            for path in sorted(folder.glob(pattern))
            if path.suffix in _MEDIA_TYPES
        }
        digest = hashlib.sha256()
        for name, asset in self.files.items():
            digest.update(name.encode() + hashlib.sha256(asset.content).digest())
        self.build = digest.hexdigest()[:12]
