"""A position as plain data, and as a drawing."""

from functools import reduce
from itertools import repeat
from operator import attrgetter, or_, xor
from typing import Any

from ._forest import FOREST, SPACES, SUN_CORNERS, Spaces, names
from ._game import Game, Holdings
from ._pieces import PIECES, Counts
from ._scoring import score, winners

_MOMENT = attrgetter("phase", "round", "sun", "turn")


def by_piece(counts: Counts) -> dict[str, int]:
    seed, small, medium, tall = counts
    return {"seed": seed, "small": small, "medium": medium, "tall": tall}


def to_dict(game: Game) -> dict[str, Any]:
    return {
        "rules": game.rules.to_dict(),
        **({"handicaps": list(game.handicaps)} if game.handicaps else {}),
        **_progress(game),
        "board": board(game),
        "players": [_player(player) for player in game.players],
        "stacks": _stacks(game),
    }


def differences(one: Game, other: Game) -> tuple[dict[str, Any], dict[str, Any]]:
    if not _same_terms(one, other):
        return to_dict(one), to_dict(other)
    spaces = 0
    for size, other_size in zip(one.sizes, other.sizes, strict=True):
        spaces |= size ^ other_size
    ours, theirs = [], []
    for player, twin in zip(one.players, other.players, strict=True):
        spaces |= player.spaces ^ twin.spaces
        same = player == twin
        ours.append({} if same else _player(player))
        theirs.append({} if same else _player(twin))
    first = {**_progress(one), "board": board(one, spaces), "players": ours}
    second = {**_progress(other), "board": board(other, spaces), "players": theirs}
    if one.stacks != other.stacks:
        first["stacks"], second["stacks"] = _stacks(one), _stacks(other)
    return first, second


def patch(one: Game, other: Game, root: str) -> list[dict[str, Any]]:
    if not _same_terms(one, other):
        return [{"op": "add", "path": root, "value": to_dict(other)}]
    changes: dict[str, object] = {}
    if other.phase == "over" or _MOMENT(one) != _MOMENT(other):
        earlier = _progress(one)
        changes = {name: now for name, now in _progress(other).items() if now != earlier[name]}
    elif one.used != other.used:
        changes["used"] = list(names(other.used))
    spaces = reduce(or_, map(xor, one.sizes, other.sizes))
    for seat, player in enumerate(one.players):
        if player != (twin := other.players[seat]):
            spaces |= player.spaces ^ twin.spaces
            _note_changes(player, twin, f"players/{seat}", changes)
    if one.stacks != other.stacks:
        changes["stacks"] = _stacks(other)
    ops = [{"op": "add", "path": f"{root}/{path}", "value": changes[path]} for path in changes]
    pieces = board(other, spaces) if spaces else {}
    for space in names(spaces):
        op = {"op": "add", "value": pieces[space]} if space in pieces else {"op": "remove"}
        ops.append({**op, "path": f"{root}/board/{space}"})
    return ops


def _same_terms(one: Game, other: Game) -> bool:
    return (
        one.rules == other.rules
        and len(one.players) == len(other.players)
        and one.handicaps == other.handicaps
    )


def _note_changes(one: Holdings, other: Holdings, path: str, changes: dict[str, object]) -> None:
    if one.light != other.light:
        changes[f"{path}/light"] = other.light
    if one.tokens != other.tokens:
        changes[f"{path}/tokens"] = list(other.tokens)
    if score(one) != (points := score(other)):
        changes[f"{path}/score"] = points
    if one.available != other.available or one.stock != other.stock:
        for height, piece in enumerate(PIECES):
            if one.available[height] != other.available[height]:
                changes[f"{path}/available/{piece}"] = other.available[height]
            if one.stock[height] != other.stock[height]:
                changes[f"{path}/stock/{piece}"] = other.stock[height]


def board(game: Game, spaces: Spaces = FOREST) -> dict[str, dict[str, Any]]:
    return {
        space: {"seat": seat, "piece": piece}
        for seat, player in enumerate(game.players)
        if player.spaces & spaces
        for piece, size in zip(PIECES, game.sizes, strict=True)
        for space in names(player.spaces & size & spaces)
    }


def _progress(game: Game) -> dict[str, Any]:
    return {
        "phase": game.phase,
        "round": game.round,
        "sun": game.sun,
        "turn": None if game.phase == "over" else game.turn,
        "used": list(names(game.used)),
        "winners": winners(game),
    }


def _player(player: Holdings) -> dict[str, Any]:
    return {
        "light": player.light,
        "available": by_piece(player.available),
        "stock": by_piece(player.stock),
        "tokens": list(player.tokens),
        "score": score(player),
    }


def _stacks(game: Game) -> dict[str, list[int]]:
    return {str(leaves): list(stack) for leaves, stack in enumerate(game.stacks, 1)}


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
        + (f", handicap {handicap}" if handicap else "")
        for letter, player, handicap in zip(
            "ABCD", game.players, game.handicaps or repeat(0), strict=False
        )
    ]
    return "\n".join(lines)
