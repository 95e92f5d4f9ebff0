"""Things that must not be guessed: ids, invites, recovery keys and tokens."""

import hashlib
import re
import secrets
import unicodedata

# No pair of these looks alike, in print or in handwriting.
INVITE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
_INVITE = re.compile(f"[{INVITE_ALPHABET}]{{8}}")

# Letters and digits only, so that no chat app cuts a link short.
_ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz234567"
_TABLE_ID = re.compile(rf"\W*([{_ID_ALPHABET}]{{20}})\W*")


def new_table_id() -> str:
    return _random(_ID_ALPHABET, 20)


def new_public_id() -> str:
    return _random(_ID_ALPHABET, 12)


def new_invite() -> str:
    return _random(INVITE_ALPHABET, 8)


def new_recovery_key() -> str:
    """86 random bits, in the invites' alphabet."""
    return _random(INVITE_ALPHABET, 20)


def new_passphrase() -> str:
    """Short enough to be told aloud, and guesses at it are limited."""
    return _random(INVITE_ALPHABET, 10).lower()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> bytes:
    """What is stored of a token. It is long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def stretch(passphrase: str) -> bytes:
    """What is stored of a passphrase, which people choose and so needs a slow hash."""
    return hashlib.scrypt(passphrase.encode(), salt=b"photosynthesis", n=2**12, r=8, p=1)


def read_table_id(text: str) -> str | None:
    """An id as it is stored, without the punctuation that came along from a sentence."""
    found = _TABLE_ID.fullmatch(text.lower())
    return found[1] if found else None


def bare_code(text: str) -> str:
    """An invite or key as it was made, from one typed in any letter case, spacing or width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def read_invite(text: str) -> str | None:
    code = bare_code(text)
    return code if _INVITE.fullmatch(code) else None


def spell_code(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def _random(alphabet: str, length: int) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))
