"""What a legal action does."""

from typing import TypeVar

from ._actions import Action
from ._forest import BIT, LEAVES, Spaces
from ._game import Game, Holdings, height_at, leader, occupied
from ._light import after_photosynthesis, next_sun
from ._pieces import (
    COLLECT_COST,
    FULL_STOCK,
    PIECES,
    PLANT_COST,
    SEED,
    SMALL,
    STARTING_TREES,
    TALL,
    Counts,
    Stacks,
    grow_cost,
    price,
)
from ._scoring import paying_stack

_Item = TypeVar("_Item")


def apply(game: Game, action: Action) -> Game:
    return _EFFECTS[action.verb](game, action)


def _place(game: Game, action: Action) -> Game:
    space = BIT[action.spaces[0]]
    own, light, available, stock, tokens = game.players[game.turn]
    player = Holdings(own | space, light, _add(available, SMALL, -1), stock, tokens)
    game = _acted(game, player, _add(game.sizes, SMALL, space), 0, game.stacks)
    seats = len(game.players)
    if occupied(game).bit_count() < STARTING_TREES * seats:
        return game._replace(turn=(game.turn + 1) % seats)
    return game._replace(phase="play", turn=0, players=after_photosynthesis(game, game.sun))


def _buy(game: Game, action: Action) -> Game:
    height = PIECES.index(action.piece)
    own, light, available, stock, tokens = game.players[game.turn]
    light -= price(height, stock[height])
    player = Holdings(own, light, _add(available, height, 1), _add(stock, height, -1), tokens)
    return _acted(game, player, game.sizes, 0, game.stacks)


def _plant(game: Game, action: Action) -> Game:
    tree, space = BIT[action.spaces[0]], BIT[action.spaces[1]]
    own, light, available, stock, tokens = game.players[game.turn]
    player = Holdings(own | space, light - PLANT_COST, _add(available, SEED, -1), stock, tokens)
    return _acted(game, player, _add(game.sizes, SEED, space), tree | space, game.stacks)


def _grow(game: Game, action: Action) -> Game:
    space = BIT[action.spaces[0]]
    height = height_at(game, space)
    own, light, available, stock, tokens = game.players[game.turn]
    light -= grow_cost(height)
    player = Holdings(own, light, _add(available, height + 1, -1), _restock(stock, height), tokens)
    sizes = _add(_add(game.sizes, height, -space), height + 1, space)
    return _acted(game, player, sizes, space, game.stacks)


def _collect(game: Game, action: Action) -> Game:
    space = BIT[action.spaces[0]]
    own, light, available, stock, tokens = game.players[game.turn]
    stacks = game.stacks
    paying = paying_stack(stacks, LEAVES[action.spaces[0]])
    if paying is not None:
        tokens = (*tokens, stacks[paying][0])
        stacks = _put(stacks, paying, stacks[paying][1:])
    player = Holdings(own - space, light - COLLECT_COST, available, _restock(stock, TALL), tokens)
    return _acted(game, player, _add(game.sizes, TALL, -space), space, stacks)


def _end(game: Game, action: Action) -> Game:
    rules, phase, round_number, sun, turn, sizes, _, players, stacks, handicaps = game
    turn = (turn + 1) % len(players)
    if turn == leader(game, round_number):
        if (moved := next_sun(game)) is not None:
            sun, players = moved, after_photosynthesis(game, moved)
        if round_number == rules.rounds:
            phase, turn = "over", 0
        else:
            round_number += 1
            turn = leader(game, round_number)
    return Game(rules, phase, round_number, sun, turn, sizes, 0, players, stacks, handicaps)


_EFFECTS = {
    "place": _place,
    "buy": _buy,
    "plant": _plant,
    "grow": _grow,
    "collect": _collect,
    "end": _end,
}


def _restock(stock: Counts, height: int) -> Counts:
    """A piece returns to its stock, or leaves the game if that is full."""
    return _add(stock, height, 1) if stock[height] < FULL_STOCK[height] else stock


def _acted(
    game: Game, player: Holdings, sizes: tuple[Spaces, ...], using: Spaces, stacks: Stacks
) -> Game:
    rules, phase, round_number, sun, turn, _, used, players, _, handicaps = game
    players = _put(players, turn, player)
    used |= using
    return Game(rules, phase, round_number, sun, turn, sizes, used, players, stacks, handicaps)


def _put(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _add(numbers: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    changed = list(numbers)
    changed[index] += amount
    return tuple(changed)
