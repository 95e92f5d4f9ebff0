"""A table's forest as its listing keeps it: in few bytes, since every turn writes it again."""

from typing import Any

import photosynthesis as ps

from ..tables import Table


def pack(table: Table) -> str | None:
    """The sun, the tokens' points, and each piece's space, seat and height: "2 14,1 a103 g411".

    It is the forest as the turn began, because a move within a turn leaves the listing alone.
    """
    this_turn = table.moves.this_turn
    game = this_turn[0] if this_turn and table.status == "playing" else table.game
    if game is None:
        return None
    board = game.to_dict()["board"].items()
    pieces = (f"{space}{each['seat']}{ps.PIECES.index(each['piece'])}" for space, each in board)
    scores = ",".join(str(sum(player.tokens)) for player in game.players)
    return " ".join((str(game.sun), scores, *pieces))


def unpack(packed: str | None) -> dict[str, Any] | None:
    if packed is None:
        return None
    sun, scores, *pieces = packed.split()
    board = {each[:2]: {"seat": int(each[2]), "piece": ps.PIECES[int(each[3])]} for each in pieces}
    return {"sun": int(sun), "board": board, "scores": [*map(int, scores.split(","))]}
