"""Shadows, and the light that gets past them."""

from ._forest import SUN_CORNERS, Spaces, behind, each
from ._game import Game, Holdings, height_at
from ._handicaps import extra_in_round
from ._pieces import MAX_LIGHT, MEDIUM, SMALL, TALL


def shadow(trees: Spaces, height: int, sun: int) -> Spaces:
    """The spaces on which trees of one height cast shadow: as many as they are high."""
    covered = 0
    for _ in range(height):
        trees = behind(trees, sun)
        covered |= trees
    return covered


def shaded(game: Game, sun: int) -> Spaces:
    """The pieces that stand in the shadow of a tree at least as tall."""
    seeds, small, medium, tall = game.sizes
    under_tall = shadow(tall, TALL, sun)
    under_medium = under_tall | shadow(medium, MEDIUM, sun)
    under_any = under_medium | shadow(small, SMALL, sun)
    return (tall & under_tall) | (medium & under_medium) | ((small | seeds) & under_any)


def shaded_by(game: Game, tree: Spaces, sun: int) -> Spaces:
    """The pieces that one tree would shade if no other tree stood in the forest."""
    height = height_at(game, tree)
    reached = 0
    for space in each(shadow(tree, height, sun)):
        pair = game._replace(sizes=tuple(size & (tree | space) for size in game.sizes))
        reached |= shaded(pair, sun)
    return reached


def income(game: Game, sun: int) -> list[int]:
    """Each seat's light from one sun position: every unshaded tree earns its height."""
    lit = ~shaded(game, sun)
    _, small, medium, tall = game.sizes
    small, medium, tall = small & lit, medium & lit, tall & lit
    return [
        SMALL * (small & player.spaces).bit_count()
        + MEDIUM * (medium & player.spaces).bit_count()
        + TALL * (tall & player.spaces).bit_count()
        for player in game.players
    ]


def extra_light(game: Game, ahead: int = 1) -> list[int]:
    """Each seat's light from its handicap in a coming round. The last light has none."""
    round_number = ahead if game.phase == "setup" else game.round + ahead
    if not game.handicaps or not 1 <= round_number <= game.rules.rounds:
        return [0] * len(game.players)
    return [extra_in_round(handicap, round_number) for handicap in game.handicaps]


def after_photosynthesis(game: Game, sun: int) -> tuple[Holdings, ...]:
    return tuple(
        [
            Holdings(spaces, min(light + earned + extra, MAX_LIGHT), available, stock, tokens)
            for (spaces, light, available, stock, tokens), earned, extra in zip(
                game.players, income(game, sun), extra_light(game), strict=True
            )
        ]
    )


def next_sun(game: Game) -> int | None:
    """Where the sun stands when light is next earned; None if it never is again."""
    if game.phase == "setup":
        return game.sun
    if game.phase == "over" or (game.round == game.rules.rounds and not game.rules.last_light):
        return None
    return (game.sun + 1) % len(SUN_CORNERS)
