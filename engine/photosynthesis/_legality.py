"""What the player on turn may do, and why not."""

from ._actions import BUY, COLLECT, END, GROW, PLACE, PLANT, Action
from ._errors import IllegalAction
from ._forest import BIT, EDGE, FOREST, WITHIN, Spaces, distance, each
from ._game import Game, height_at, occupied
from ._light import shaded
from ._pieces import (
    COLLECT_COST,
    HEIGHTS,
    MEDIUM,
    PIECES,
    PLANT_COST,
    SEED,
    SMALL,
    SPOKEN,
    TALL,
    grow_cost,
    price,
)


def legal_actions(game: Game) -> list[Action]:
    """All the actions that `check` lets through, found a set of spaces at a time."""
    if game.phase == "over":
        return []
    free = FOREST & ~occupied(game) & ~game.used
    if game.phase == "setup":
        return [PLACE[space] for space in each(free & EDGE)]

    own, light, available, stock, _ = game.players[game.turn]
    if not light:
        return [END]
    idle = own & ~game.used
    able = idle & ~_blocked(game)
    actions = [
        BUY[height] for height in HEIGHTS if stock[height] and price(height, stock[height]) <= light
    ]
    if available[SEED] and light >= PLANT_COST:
        for height in (SMALL, MEDIUM, TALL):
            for tree in each(able & game.sizes[height]):
                from_tree = PLANT[tree]
                actions += [from_tree[space] for space in each(WITHIN[tree][height] & free)]
    for height in (SEED, SMALL, MEDIUM):
        if available[height + 1] and light >= grow_cost(height):
            actions += [GROW[space] for space in each(able & game.sizes[height])]
    if light >= COLLECT_COST:
        actions += [COLLECT[space] for space in each(idle & game.sizes[TALL])]
    actions.append(END)
    return actions


def check(game: Game, action: Action) -> None:
    """Raise `IllegalAction` with the most lasting reason: the forest, then pieces, then light."""
    if game.phase == "over":
        raise IllegalAction("game_over", "The game is over.")
    if game.phase == "setup" and action.verb != "place":
        raise IllegalAction("must_place", "First place a small tree on the edge of the forest.")
    _CHECKS[action.verb](game, action)


def cost(game: Game, action: Action) -> int | None:
    """The light that an action takes; None if there is nothing to buy or grow."""
    if action.verb == "buy":
        height = PIECES.index(action.piece)
        in_stock = game.players[game.turn].stock[height]
        return price(height, in_stock) if in_stock else None
    if action.verb == "grow":
        space = BIT[action.spaces[0]]
        growable = occupied(game) & ~game.sizes[TALL]
        return grow_cost(height_at(game, space)) if space & growable else None
    return _FLAT_COSTS[action.verb]


def _check_place(game: Game, action: Action) -> None:
    (space,) = action.spaces
    if game.phase != "setup":
        raise IllegalAction("setup_over", "Set-up is over; new trees now start as seeds.")
    _require_empty(game, space)
    if not BIT[space] & EDGE:
        raise IllegalAction(
            "not_on_edge", "A starting tree goes on a 1-leaf space, at the edge.", space=space
        )


def _check_buy(game: Game, action: Action) -> None:
    height = PIECES.index(action.piece)
    in_stock = game.players[game.turn].stock[height]
    if not in_stock:
        raise IllegalAction(
            "out_of_stock", f"You have no {SPOKEN[height]} left to buy.", piece=PIECES[height]
        )
    _require_light(game, action, price(height, in_stock), f"Buying a {SPOKEN[height]}")


def _check_plant(game: Game, action: Action) -> None:
    tree, space = action.spaces
    height = _require_own_piece(game, tree)
    if height == SEED:
        raise IllegalAction("not_a_tree", f"The seed on {tree} cannot drop seeds.", space=tree)
    _require_empty(game, space)
    if not BIT[space] & WITHIN[BIT[tree]][height]:
        steps = distance(tree, space)
        raise IllegalAction(
            "out_of_reach",
            f"{space} is {steps} steps from your {SPOKEN[height]} on {tree}, "
            f"which reaches {height}.",
            space=space,
            tree=tree,
            distance=steps,
            reach=height,
        )
    _require_unused(game, tree)
    _require_unused(game, space)
    _require_unblocked(game, tree)
    _require_available(game, SEED)
    _require_light(game, action, PLANT_COST, "Planting a seed")


def _check_grow(game: Game, action: Action) -> None:
    (space,) = action.spaces
    height = _require_own_piece(game, space)
    if height == TALL:
        raise IllegalAction(
            "fully_grown", f"The tree on {space} is fully grown; you can collect it.", space=space
        )
    _require_unused(game, space)
    _require_unblocked(game, space)
    _require_available(game, height + 1)
    doing = "Growing this seed" if height == SEED else "Growing this tree"
    _require_light(game, action, grow_cost(height), doing)


def _check_collect(game: Game, action: Action) -> None:
    (space,) = action.spaces
    if _require_own_piece(game, space) != TALL:
        raise IllegalAction("not_tall", "Only a tall tree can be collected.", space=space)
    _require_unused(game, space)
    _require_light(game, action, COLLECT_COST, "Collecting a tree")


def _check_end(game: Game, action: Action) -> None:
    """A turn may always end."""


_CHECKS = {
    "place": _check_place,
    "buy": _check_buy,
    "plant": _check_plant,
    "grow": _check_grow,
    "collect": _check_collect,
    "end": _check_end,
}
_FLAT_COSTS = {"place": 0, "plant": PLANT_COST, "collect": COLLECT_COST, "end": 0}


def _blocked(game: Game) -> Spaces:
    return shaded(game, game.sun) if game.rules.shade_blocks else 0


def _require_own_piece(game: Game, space: str) -> int:
    if BIT[space] & game.players[game.turn].spaces:
        return height_at(game, BIT[space])
    if BIT[space] & occupied(game):
        raise IllegalAction("not_your_piece", f"The piece on {space} is not yours.", space=space)
    raise IllegalAction("space_empty", f"There is nothing on {space}.", space=space)


def _require_empty(game: Game, space: str) -> None:
    if BIT[space] & occupied(game):
        raise IllegalAction("space_occupied", f"There is already a piece on {space}.", space=space)


def _require_unused(game: Game, space: str) -> None:
    if BIT[space] & game.used:
        raise IllegalAction(
            "space_used", f"{space} has already taken part in an action this turn.", space=space
        )


def _require_unblocked(game: Game, space: str) -> None:
    if BIT[space] & _blocked(game):
        raise IllegalAction(
            "shaded",
            f"The piece on {space} is shaded, so it can neither grow nor drop a seed.",
            space=space,
        )


def _require_available(game: Game, height: int) -> None:
    if not game.players[game.turn].available[height]:
        raise IllegalAction(
            "none_available",
            f"You have no {SPOKEN[height]} available; it must be bought first.",
            piece=PIECES[height],
        )


def _require_light(game: Game, action: Action, needed: int, doing: str) -> None:
    light = game.players[game.turn].light
    if light < needed:
        raise IllegalAction(
            "not_enough_light",
            f"{doing} takes {needed} light; you have {light}.",
            verb=action.verb,
            cost=needed,
            light=light,
        )
