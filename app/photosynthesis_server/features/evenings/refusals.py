from typing import ClassVar

from ...platform import Refusal


class EveningRefusal(Refusal):
    catalogue: ClassVar = {
        "no_date": (404, "This group has no evening planned."),
        "date_passed": (422, "That time has passed."),
        "date_too_far": (422, "An evening can be set up to a year ahead."),
        "date_changed": (409, "The evening has been moved. Look at its new time, then answer."),
        "unknown_evening": (404, "There is no such evening. Its group may have been deleted."),
        "still_playing": (409, "A game of this evening is still being played."),
        "bad_seating": (422, "Seat each person once, at tables of two to four."),
        "screen_apart": (422, "People who share a screen sit at one table."),
    }
