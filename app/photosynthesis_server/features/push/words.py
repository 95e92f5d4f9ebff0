"""What notifications say of a table. A table has no name, so it is known by its players."""

import unicodedata
from collections.abc import Iterable

from ...platform.config.languages import list_of, translate
from ...tables import Seat, Table, clocks
from ...tables.openings import bot_name
from ...tables.results import results_of, winners_of
from .notices import only_if_away
from .protocol import Notification


def turn(table: Table, language: str, kind: str = "turn") -> Notification:
    game, seat, deadline = table.game, table.seat_on_turn, clocks.deadline(table)
    assert game
    assert seat
    play_by = translate(language, "push.deadline", time="{time}")
    nudgers = names_of((each for each in table.seats if each.id in table.clock.nudged), language)
    body = "push.turn.setup" if game.phase == "setup" else "push.turn.round"
    return Notification(
        translate(language, f"push.{kind}.title", name=name_of(seat, language), others=nudgers),
        translate(language, body, players=names_of(table.seats, language), round=game.round),
        f"/t/{table.id}",
        table.id,
        # In an untimed game, the others may be sitting there waiting.
        urgency="high" if kind != "turn" or only_if_away(table) else "normal",
        deadline=(play_by, deadline) if deadline else None,
    )


def result(table: Table, language: str) -> Notification:
    return Notification(
        outcome_of(table, language), ending_of(table, language), f"/t/{table.id}", table.id
    )


def outcome_of(table: Table, language: str) -> str:
    """Who has won a finished game."""
    winners = [table.seats[index] for index in winners_of(table)]
    key = {0: "result.nobody", 1: "result.won"}.get(len(winners), "result.shared")
    return translate(language, key, names=names_of(winners, language))


def ending_of(table: Table, language: str) -> str:
    """The scores of a finished game or why it ended early, and whatever else decided it."""
    assert table.ending.result
    rows = sorted(results_of(table), key=lambda row: row.place or 0)
    names = {row: name_of(table.seats[row.seat], language) for row in rows if not row.took_over}
    scores = ", ".join(f"{name} {row.score}" for row, name in names.items())
    players = names_of(table.seats, language)
    sentences = [
        translate(language, f"result.{table.ending.result.reason}", players=players, scores=scores),
        *(
            translate(language, f"result.forfeit.{row.forfeit}", name=name)
            for row, name in names.items()
            if row.forfeit and row.forfeit != "resigned"
        ),
    ]
    if extra := [f"{name} +{row.handicap}" for row, name in names.items() if row.handicap]:
        sentences.append(
            translate(language, "result.handicaps", handicaps=list_of(language, extra))
        )
    people = [row for row in rows if row.guest]
    if winners_of(table) and not any(row.counts for row in people):
        waits = any(row.why_not == "seat_given" for row in people)
        sentences.append(translate(language, f"result.not_counted{'_yet' if waits else ''}"))
    return " ".join(sentences)


def names_of(seats: Iterable[Seat], language: str) -> str:
    return list_of(language, [name_of(seat, language) for seat in seats])


def name_of(seat: Seat, language: str) -> str:
    if not seat.guest and seat.bot and seat.name == bot_name(seat.bot):
        return translate(language, "names.bot")
    return isolated(seat.name)


def isolated(name: str) -> str:
    """A right-to-left name would reorder the sentence around it."""
    right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\u2068{name}\u2069" if right_to_left else name
