"""Responses are compressed where they are made, so that cached ones are compressed once."""

import gzip
from typing import NamedTuple

import orjson

_WORTH_COMPRESSING = 1_000


class Body(NamedTuple):
    content: bytes
    # The content gzipped, if that is worth it.
    packed: bytes | None

    @classmethod
    def of(cls, content: bytes) -> "Body":
        worth_it = len(content) > _WORTH_COMPRESSING
        return cls(content, gzip.compress(content, 6, mtime=0) if worth_it else None)

    @classmethod
    def of_json(cls, value: object) -> "Body":
        return cls.of(orjson.dumps(value))
