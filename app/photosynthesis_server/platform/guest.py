from typing import NamedTuple


class Guest(NamedTuple):
    """Someone who has chosen a name."""

    id: str
    name: str
    # The tree that they like to play.
    species: str | None = None
