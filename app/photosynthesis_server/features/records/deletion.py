"""Which tables a guest may delete: those in which nobody else has a stake."""

from collections.abc import Sequence

from ...tables import Envelope, Table
from ...tables.merging import same_person


def may_delete(guest: str, log: Sequence[Envelope], past: Sequence[Table]) -> bool:
    """Whether they opened this game or record, and no other person has ever had a seat there.

    `past` is the table after each line of the log. Its present would not do, as that forgets
    those who left, were removed or handed their seat over.
    """
    ids, first = same_person([guest], log), past[0]
    opener = first.opened_by if first.origin == "record" else first.host
    alone = all(_seats_nobody_but(ids, table) for table in past)
    return opener in ids and alone and past[-1].status != "lobby"


def _seats_nobody_but(ids: set[str], table: Table) -> bool:
    """A guest's second seat is that of someone who shares their screen."""
    owners = [seat.guest for seat in table.seats if seat.guest]
    return len(owners) <= 1 and ids.issuperset(owners)
