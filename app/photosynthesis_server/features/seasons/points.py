"""What a game is worth to each of its people. It is pure."""

from collections.abc import Mapping, Sequence

from ...tables.results import Result

MOST = 6


def points_of(
    results: Sequence[Result], heirs: Mapping[str, str], *, walkovers: bool
) -> dict[str, float]:
    """By guest, for those for whom it counts. Bots are no players: a table gives 3 on average.

    Someone for whom it does not count is placed last, so staying away costs others nothing.
    With `walkovers`, it counts for those who were there even if nobody else played.
    """
    own = (row for row in results if not row.took_over and row.place is not None)
    # Someone who has come by two results keeps the worse.
    people = {
        heirs.get(row.guest, row.guest): row
        for row in sorted(own, key=lambda row: row.place or 0)
        if row.guest
    }
    places = {
        guest: row.place or 0
        for guest, row in people.items()
        if row.counts or (walkovers and _was_there(row))
    }
    if len(people if walkovers else places) < 2:
        return {}

    def worth(place: int) -> float:
        ahead = sum(other < place for other in places.values())
        shared = ahead + (sum(other == place for other in places.values()) + 1) / 2
        return MOST * (len(people) - shared) / (len(people) - 1)

    return {guest: worth(place) for guest, place in places.items()}


def _was_there(row: Result) -> bool:
    played = row.score is None or row.telling
    return row.why_not == "not_begun" and not row.forfeit and played
