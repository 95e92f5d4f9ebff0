from typing import ClassVar

from ...platform import Refusal


class PracticeRefusal(Refusal):
    catalogue: ClassVar = {
        "unknown_puzzle": (404, "There is no such puzzle."),
        "not_solved": (422, "These turns do not reach the puzzle's target."),
        "unknown_costly_turn": (404, "Your review of that game has no such costly turn."),
        "practice_unfinished": (422, "A practice game is kept only once it is played to its end."),
    }
