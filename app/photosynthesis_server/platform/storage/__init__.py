"""The database: reaching it, its schema, the tables' logs, and pub/sub between processes."""

from .database import AnyRow, Database, Unavailable, Write, chunks
from .location import Location, SqliteFile, locate
from .pubsub import PubSub
from .schema import guests, site_values, tables
