from typing import ClassVar

from ...platform import Refusal


class RecordRefusal(Refusal):
    catalogue: ClassVar = {
        "record_is_zip": (422, "This is a zip file. Unpack it, and choose one of the games in it."),
        "cannot_delete": (
            403,
            "Only whoever opened a record, or a game against bots alone, can delete it.",
        ),
    }
