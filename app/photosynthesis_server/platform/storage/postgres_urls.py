"""From a connection string, as libpq reads it, to what asyncpg takes."""

import re
import ssl
from dataclasses import dataclass
from itertools import zip_longest
from urllib.parse import parse_qsl, urlencode

import certifi

from ..errors import SetupError

EXAMPLE = "postgresql://user:password@host/database"
CONNECT_SECONDS = 5

# libpq's parameters that asyncpg reads, or sends on at start-up. Most others only tune.
_FOR_THE_DRIVER = re.compile(
    r"dbname|user|password|passfile|service|options|target_session_attrs|krbsrvname|gsslib"
    r"|ssl(mode|negotiation|cert|key|password|rootcert|crl)|ssl_(min|max)_protocol_version"
)
# Ignoring one of these, or its misspelling, would be less safe than was asked for.
_GUARDS = re.compile(
    r"hostaddr|replication|(require|scram_|oauth_).*|ssl(?!compression|sni|certmode|keylogfile).*"
)
# As in libpq, a question mark in the password does not begin the parameters.
_URL = re.compile(r"(postgresql://(?:[^@/]*@)?+[^?]*)\?(.*)")
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "prefer"}
_UNREADABLE = (
    f"The database URL cannot be read. Write it like {EXAMPLE}, or like host=db password='a b'. "
    "In a URL's password, write @ as %40, / as %2F, % as %25 and a space as %20."
)


@dataclass(frozen=True, slots=True, repr=False)
class Postgres:
    hosts: tuple[str, ...]
    ports: tuple[int, ...]
    # The rest of what asyncpg reads. It takes `sslmode` and its kin only from a DSN.
    dsn: str
    # What libpq does not know: PostgreSQL's settings, such as `search_path`, or a provider's own.
    settings: tuple[tuple[str, str], ...]
    connect_seconds: int

    def __str__(self) -> str:
        name = dict(parse_qsl(self.dsn.partition("?")[2])).get("dbname", "")
        places = zip_longest(self.hosts or ["localhost"], self.ports)
        where = ",".join(f"{host}:{port}" if port else f"{host}" for host, port in places)
        return f"PostgreSQL at {where}/{name}".removesuffix("/")


def read_postgres(text: str) -> Postgres:
    """A URL that begins with `postgresql://`, or keywords such as `host=db dbname=games`."""
    given, settings = _parse(text)
    if "host" not in given:
        given["host"] = given.pop("hostaddr", "")
    if given.get("sslrootcert") == "system":
        if given.setdefault("sslmode", "verify-full") != "verify-full":
            raise SetupError("The database URL's sslrootcert=system needs sslmode=verify-full.")
        # On macOS, Python's own installer brings no roots.
        given["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    for name in (*given, *settings):
        if _GUARDS.fullmatch(name) and not _FOR_THE_DRIVER.fullmatch(name):
            raise SetupError(f"The database URL's parameter {name!r} is not supported. Remove it.")
    hosts, ports = (given.get(name, "").split(",") for name in ("host", "port"))
    # The rest of a password with an unescaped @ or / lands here, and must not be shown or sent.
    if "@" in given["host"] + given.get("dbname", "") or not all(map(_is_number, ports)):
        raise SetupError(_UNREADABLE)
    if not _is_number(seconds := given.get("connect_timeout", "")):
        raise SetupError("The database URL's connect_timeout must be a whole number of seconds.")
    for_driver = {name: value for name, value in given.items() if _FOR_THE_DRIVER.fullmatch(name)}
    return Postgres(
        tuple(filter(None, hosts)),
        tuple(int(port or 5432) for port in ports) if any(ports) else (),
        f"postgresql://?{urlencode(for_driver)}",
        tuple(settings.items()),
        max(CONNECT_SECONDS, int(seconds or 0)),
    )


def _parse(text: str) -> tuple[dict[str, str], dict[str, str]]:
    """libpq's own parameters, and the others of a URL, which it would refuse."""
    # Slow to import, and a server on SQLite has no use for it.
    import psycopg

    place, query = url.groups() if (url := _URL.fullmatch(text)) else (text, "")
    others = {name.strip().lower(): value for name, value in parse_qsl(query)}
    try:
        given = {k: str(v) for k, v in psycopg.conninfo.conninfo_to_dict(place).items()}
    except (psycopg.ProgrammingError, UnicodeError):
        # Its own message may quote the password.
        raise SetupError(_UNREADABLE) from None
    # asyncpg's and older names, which give way to libpq's.
    for older, name in (("ssl", "sslmode"), ("requiressl", "sslmode"), ("database", "dbname")):
        if value := others.pop(older, None):
            given.setdefault(
                name, value if name == "dbname" else _SSL_MODES.get(value.lower(), value)
            )
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    return given | {name: others.pop(name) for name in known & others.keys()}, others


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"(-?[0-9]{1,6})?", text))
