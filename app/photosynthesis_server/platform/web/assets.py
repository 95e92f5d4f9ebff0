"""The client's files, read once and named by their content, so that a page never mixes builds."""

import gzip
import hashlib
import posixpath
import re
from functools import cached_property
from pathlib import Path

from ..compression import Body

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_STATIC_IMPORT = re.compile(
    rb'^(?:import|export)\b(?:[^;"(]*?\bfrom)?\s*"(\.[^"]+)";', re.MULTILINE
)


class Asset:
    def __init__(self, content: bytes, media_type: str) -> None:
        self.content = content
        self.media_type = media_type

    @cached_property
    def body(self) -> Body:
        """Small files are compressed too: a page has dozens, and each is compressed only once."""
        packed = None if self.media_type == "image/png" else gzip.compress(self.content, mtime=0)
        return Body(self.content, packed)

    @cached_property
    def imports(self) -> list[str]:
        return [path.decode() for path in _STATIC_IMPORT.findall(self.content)]


class Assets:
    def __init__(self, folder: Path) -> None:
        self.files = {
            path.relative_to(folder).as_posix(): Asset(path.read_bytes(), _MEDIA_TYPES[path.suffix])
            for path in sorted(folder.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        digest = hashlib.sha256()
        for name, asset in self.files.items():
            digest.update(name.encode() + hashlib.sha256(asset.content).digest())
        self.build = digest.hexdigest()[:12]

    def modules_behind(self, *entries: str) -> list[str]:
        """These modules and all that they import, so that a browser can fetch them at once."""
        found = [name for name in entries if name in self.files]
        for name in found:
            for relative in self.files[name].imports:
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
                if path in self.files and path not in found:
                    found.append(path)
        return found
