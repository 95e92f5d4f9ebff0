"""Recognising a command that was sent before."""

import hashlib

from pydantic import BaseModel

from ..tables import TableRefusal

_KEY_BYTES = 10
_BODY_BYTES = 6


def command_key(guest: str, command_id: str) -> bytes:
    return _hash(f"{guest} {command_id}", _KEY_BYTES)


def receipt_for(guest: str, command_id: str, command: BaseModel) -> bytes:
    """Who sent which id, and then what it said, each as a short hash."""
    body = command.model_dump_json(exclude_unset=True)
    return command_key(guest, command_id) + _hash(body, _BODY_BYTES)


def _hash(text: str, size: int) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=size).digest()


class Receipts:
    """The receipts in one table's log."""

    def __init__(self) -> None:
        self._seen: dict[bytes, tuple[bytes, int]] = {}

    def add(self, receipt: bytes | None, version: int) -> None:
        if receipt:
            self._seen[receipt[:_KEY_BYTES]] = receipt, version

    def version_of(self, receipt: bytes | None) -> int | None:
        """The version that this very command made, if it has been applied."""
        if not receipt or not (seen := self._seen.get(receipt[:_KEY_BYTES])):
            return None
        if seen[0] != receipt:
            raise TableRefusal("id_reused")
        return seen[1]
