from typing import ClassVar

from ...platform import Refusal


class SeasonRefusal(Refusal):
    catalogue: ClassVar = {
        "unknown_season": (404, "This group has no such season."),
        "too_many_seasons": (409, "A group can have {limit} seasons."),
        "season_over": (409, "This season is over."),
        "rounds_played": (409, "Round {round} has been opened already."),
        "rounds_left": (409, "The final comes after the last round has been played."),
        "no_rounds_left": (409, "All the rounds of this season have been opened."),
        "no_final": (409, "This season has no final."),
        "too_few_finalists": (409, "A final needs two members who have played in this season."),
        "no_signing_up": (409, "The rounds of this season do not open by themselves."),
        "too_few_signed_up": (409, "A round needs {least} people who have signed up."),
        "signups_full": (409, "{limit} people have signed up, and a round has no more seats."),
    }
