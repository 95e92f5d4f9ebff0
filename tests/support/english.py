"""Looking through a whole database for the words that only a reader may be given."""

import re

from photosynthesis_server.platform.storage.schema import metadata

_ENGLISH = re.compile(r"\w+ bot\b|Former player|\[deleted\]", re.IGNORECASE)


def english_in(server):
    """Pairs of a table's name and what was found in it."""
    found = {
        (table, words)
        for table in metadata.tables
        for row in server.sql(f'SELECT * FROM "{table}"')
        for words in _ENGLISH.findall(repr(tuple(row)))
    }
    return sorted(found)
