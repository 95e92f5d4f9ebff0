"""A position from plain data, refusing any that breaks what every game keeps true."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NoReturn

from ._errors import InvalidState, quote
from ._forest import BIT, EDGE, SUN_CORNERS, Spaces
from ._game import Game, Holdings, occupied, opening
from ._handicaps import read_handicaps
from ._pieces import (
    FIRST_AVAILABLE,
    FULL_STOCK,
    HEIGHTS,
    MAX_LIGHT,
    PIECES,
    PLAYER_COUNTS,
    SEED,
    SMALL,
    STARTING_TREES,
    Counts,
    Stacks,
    first_stacks,
)
from ._rules import Rules
from ._scoring import score, winners

_OWNED = tuple(map(sum, zip(FIRST_AVAILABLE, FULL_STOCK, strict=True)))


def read_rules(data: object) -> Rules:
    """Options that are left out take their defaults."""
    if not isinstance(data, Mapping):
        raise InvalidState("invalid_rules", "rules must be an object.")
    return Rules(**{option: data[option] for option in Rules().to_dict() if option in data})


def from_dict(data: Mapping[str, Any]) -> Game:
    rules = read_rules(_field(data, "rules", Mapping))
    players = _field(data, "players", list)
    if len(players) not in PLAYER_COUNTS:
        _refuse("a game has 2 to 4 players")
    phase = _field(data, "phase", str)
    if phase not in ("setup", "play", "over"):
        _refuse("phase must be setup, play or over")
    if phase == "over" and _field(data, "turn", object) is not None:
        _refuse("nobody is on turn in a finished game")
    sizes, owned = _board(_field(data, "board", Mapping), len(players))
    game = Game(
        rules=rules,
        phase=phase,
        round=_number(data, "round", 1, rules.rounds),
        sun=_number(data, "sun", 0, len(SUN_CORNERS) - 1),
        turn=0 if phase == "over" else _number(data, "turn", 0, len(players) - 1),
        sizes=sizes,
        used=_used(_field(data, "used", list)),
        players=tuple(map(_holdings, players, owned)),
        stacks=_stacks(_field(data, "stacks", Mapping)),
        handicaps=read_handicaps(data.get("handicaps"), len(players)),
    )
    _check_time(game)
    _check_pieces(game)
    _check_tokens(game)
    _check_used(game)
    if phase == "setup":
        _check_setup(game)
    for player, holdings in zip(players, game.players, strict=True):
        if _field(player, "score", int) != score(holdings):
            _refuse("a score does not match that player's tokens and light")
    if _field(data, "winners", list) != winners(game):
        _refuse("winners does not match the scores")
    return game


def _refuse(why: str) -> NoReturn:
    raise InvalidState("invalid_state", f"This is not a possible game: {why}.")


def _field(data: object, name: str, kind: type) -> Any:
    if not isinstance(data, Mapping) or name not in data:
        _refuse(f"{name} is missing")
    value = data[name]
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        _refuse(f"{name} has the wrong type")
    return value


def _number(data: object, name: str, least: int, most: int) -> int:
    value: int = _field(data, name, int)
    if not least <= value <= most:
        _refuse(f"{name} must be from {least} to {most}")
    return value


def _space(name: object) -> Spaces:
    if not isinstance(name, str) or name not in BIT:
        _refuse(f'"{quote(name)}" is not a space')
    return BIT[name]


def _board(board: Mapping[object, object], seats: int) -> tuple[tuple[Spaces, ...], list[Spaces]]:
    sizes, owned = [0] * len(PIECES), [0] * seats
    for name, occupant in board.items():
        piece = _field(occupant, "piece", str)
        if piece not in PIECES:
            _refuse(f'"{quote(piece)}" is not a piece')
        sizes[PIECES.index(piece)] |= _space(name)
        owned[_number(occupant, "seat", 0, seats - 1)] |= _space(name)
    return tuple(sizes), owned


def _used(spaces: list[object]) -> Spaces:
    bits = [_space(name) for name in spaces]
    if len(set(bits)) != len(bits):
        _refuse("a space is used twice")
    return sum(bits)


def _counts(player: object, name: str, most: Counts) -> Counts:
    counts = _field(player, name, Mapping)
    return tuple(_number(counts, PIECES[height], 0, most[height]) for height in HEIGHTS)


def _tokens(data: object, name: str) -> tuple[int, ...]:
    tokens = _field(data, name, list)
    if any(type(token) is not int for token in tokens):
        _refuse("a token must be a whole number")
    return tuple(tokens)


def _holdings(player: object, spaces: Spaces) -> Holdings:
    return Holdings(
        spaces=spaces,
        light=_number(player, "light", 0, MAX_LIGHT),
        available=_counts(player, "available", _OWNED),
        stock=_counts(player, "stock", FULL_STOCK),
        tokens=_tokens(player, "tokens"),
    )


def _stacks(stacks: object) -> Stacks:
    return tuple(_tokens(stacks, leaves) for leaves in "1234")


def _check_time(game: Game) -> None:
    over = game.phase == "over"
    if over and game.round != game.rules.rounds:
        _refuse("the game is over before its last round")
    moves = game.round - 1 + (over and game.rules.last_light)
    if game.sun != moves % len(SUN_CORNERS):
        _refuse(f"the sun cannot stand at position {game.sun} in round {game.round}")


def _check_pieces(game: Game) -> None:
    for seat, player in enumerate(game.players):
        for height in HEIGHTS:
            standing = (player.spaces & game.sizes[height]).bit_count()
            total = standing + player.available[height] + player.stock[height]
            # A piece only leaves the game past a full stock, so a stock's worth always remains.
            if not FULL_STOCK[height] <= total <= _OWNED[height]:
                _refuse(f"seat {seat} cannot have {total} {PIECES[height]} pieces")
        if game.phase == "play" and game.round == 1 and player.spaces.bit_count() < STARTING_TREES:
            _refuse(f"seat {seat} lacks its starting trees")


def _check_tokens(game: Game) -> None:
    taken: Counter[int] = Counter()
    for full, stack in zip(first_stacks(len(game.players)), game.stacks, strict=True):
        gone = len(full) - len(stack)
        if gone < 0 or full[gone:] != stack:
            _refuse("a stack holds tokens that it cannot")
        taken.update(full[:gone])
    if taken != Counter(token for player in game.players for token in player.tokens):
        _refuse("the players' tokens are not those missing from the stacks")


def _check_used(game: Game) -> None:
    if game.used and game.phase != "play":
        _refuse("spaces are used outside a turn")
    if game.used & occupied(game) & ~game.players[game.turn].spaces:
        _refuse("a used space holds another player's piece")


def _check_setup(game: Game) -> None:
    seats, placed = len(game.players), occupied(game).bit_count()
    if game.round != 1 or placed >= STARTING_TREES * seats or game.turn != placed % seats:
        _refuse("the round, turn and trees do not fit set-up")
    if occupied(game) != game.sizes[SMALL] & EDGE:
        _refuse("set-up puts only small trees on the edge")
    start = opening(seats, game.rules).players[0]
    for seat, player in enumerate(game.players):
        trees = len(range(seat, placed, seats))
        available = (start.available[SEED], start.available[SMALL] - trees, *start.available[2:])
        expected = start._replace(spaces=player.spaces, available=available)
        if player != expected or player.spaces.bit_count() != trees:
            _refuse(f"seat {seat} does not have what set-up gives it")
