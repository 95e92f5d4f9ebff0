"""The client's files, read once and named by their content, so that a page never mixes builds."""

import asyncio
import gzip
import hashlib
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import brotli
import orjson

import photosynthesis as ps

from ..config.catalogues import read_languages
from ..config.paths import MESSAGES

# The rest of static/ is the source of packed/.
_SERVED = ("packed/*", "images/*", "index.html", "sw*.js", "manifest.webmanifest")
# The browser's bots read the engine's own networks, but not the master's or those for handicaps.
_BOTS, _SERVED_WEIGHTS = Path(ps.__file__).with_name("bots"), "weights/?-players.npz"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".npz": "application/zip",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
ENCODINGS = {"br": brotli.compress, "gzip": partial(gzip.compress, mtime=0)}
_compressor = ThreadPoolExecutor(1)


class Asset(NamedTuple):
    content: bytes
    media_type: str

    async def encoded(self, encoding: str) -> bytes:
        """The best compression is slow, so a thread does it, once however many ask."""
        work = _compressing(self.content, encoding)
        return work.result() if work.done() else await asyncio.shield(asyncio.wrap_future(work))


@cache
def _compressing(content: bytes, encoding: str) -> Future[bytes]:
    return _compressor.submit(ENCODINGS[encoding], content)


def _read(folder: Path, *patterns: str) -> dict[str, Asset]:
    return {
        path.relative_to(folder).as_posix(): Asset(path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for pattern in patterns
        for path in sorted(folder.glob(pattern))
        if path.suffix in _MEDIA_TYPES
    }


@cache
def _catalogues(folder: Path, first_scripts: bytes) -> dict[str, Asset]:
    """Each language in two modules: the messages that the first scripts name, and the rest.

    They are made here, so that a corrected phrase needs a restart and no Node.
    """
    # A key, or its beginning in a template.
    named = tuple(re.findall(r'["`](\w+\.[\w.-]*)', first_scripts.decode()))
    languages = read_languages(folder)
    # A key of one word, such as "close", cannot be told from other text.
    first = {key for key in languages["en"] if "." not in key or key.startswith(named)}
    return {
        f"packed/{prefix}{code}.js": Asset(
            b"export default %s;\n"
            % orjson.dumps({key: text for key, text in phrases.items() if (key in first) == early}),
            _MEDIA_TYPES[".js"],
        )
        for code, phrases in languages.items()
        for prefix, early in (("", True), ("later_", False))
    }


class Assets:
    def __init__(self, folder: Path, bots: Path = _BOTS, messages: Path = MESSAGES) -> None:
        self.files = _read(folder, *_SERVED) | _read(bots, _SERVED_WEIGHTS)
        first_scripts = _read(folder, "packed/main.js", "packed/shared.js").values()
        self.files |= _catalogues(messages, b"".join(each.content for each in first_scripts))
        self.languages = list(read_languages(messages))
        digest = hashlib.sha256()
        for name, asset in self.files.items():
            digest.update(name.encode() + hashlib.sha256(asset.content).digest())
        self.build = digest.hexdigest()[:12]
