"""A position as plain data, and as a drawing."""

from typing import Any

from ._forest import SPACES, SUN_CORNERS, names
from ._game import Game
from ._pieces import PIECES, Counts
from ._scoring import score, winners


def by_piece(counts: Counts) -> dict[str, int]:
    seed, small, medium, tall = counts
    return {"seed": seed, "small": small, "medium": medium, "tall": tall}


def to_dict(game: Game) -> dict[str, Any]:
    return {
        "rules": game.rules.to_dict(),
        "phase": game.phase,
        "round": game.round,
        "sun": game.sun,
        "turn": None if game.phase == "over" else game.turn,
        "board": board(game),
        "used": list(names(game.used)),
        "players": [
            {
                "light": player.light,
                "available": by_piece(player.available),
                "stock": by_piece(player.stock),
                "tokens": list(player.tokens),
                "score": score(player),
            }
            for player in game.players
        ],
        "stacks": {str(leaves): list(stack) for leaves, stack in enumerate(game.stacks, 1)},
        "winners": winners(game),
    }


def board(game: Game) -> dict[str, dict[str, Any]]:
    return {
        space: {"seat": seat, "piece": piece}
        for seat, player in enumerate(game.players)
        for piece, size in zip(PIECES, game.sizes, strict=True)
        for space in names(player.spaces & size)
    }


def draw(game: Game) -> str:
    """The forest as text. A piece is its seat's letter and its height: `B2`."""
    marks = {
        space: f"{'ABCD'[piece['seat']]}{PIECES.index(piece['piece'])}"
        for space, piece in board(game).items()
    }
    status = {
        "setup": f"Set-up, {'ABCD'[game.turn]} to place",
        "play": f"Round {game.round} of {game.rules.rounds}, {'ABCD'[game.turn]} to play",
        "over": "Game over",
    }
    lines = [f"{status[game.phase]}, sun at {SUN_CORNERS[game.sun]}"]
    for row in "abcdefg":
        cells = [marks.get(space, "..") for space in SPACES if space[0] == row]
        lines.append(f"{row} " + "  " * (7 - len(cells)) + "  ".join(cells))
    lines += [
        f"{letter}: {player.light} light, {score(player)} points"
        for letter, player in zip("ABCD", game.players, strict=False)
    ]
    return "\n".join(lines)
