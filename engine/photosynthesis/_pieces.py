"""What is in the box. Inside the engine a piece is its height, and per-piece tuples go by it."""

from collections.abc import Mapping
from types import MappingProxyType

SEED, SMALL, MEDIUM, TALL = HEIGHTS = range(4)
PIECES = ("seed", "small", "medium", "tall")
SPOKEN = ("seed", "small tree", "medium tree", "tall tree")

Counts = tuple[int, ...]

STOCK_PRICES = ((1, 1, 2, 2), (2, 2, 3, 3), (3, 3, 4), (4, 5))
PRICES: Mapping[str, tuple[int, ...]] = MappingProxyType(
    dict(zip(PIECES, STOCK_PRICES, strict=True))
)
FULL_STOCK: Counts = tuple(len(prices) for prices in STOCK_PRICES)
FIRST_AVAILABLE: Counts = (2, 4, 1, 0)

PLANT_COST = 1
COLLECT_COST = 4
MAX_LIGHT = 20
LIGHT_PER_POINT = 3
STARTING_TREES = 2
PLAYER_COUNTS = range(2, 5)

Stacks = tuple[tuple[int, ...], ...]

_TOKENS: Stacks = (
    (14, 14, 13, 13, 13, 12, 12, 12, 12),
    (17, 16, 16, 14, 14, 13, 13),
    (19, 18, 18, 17, 17),
    (22, 21, 20),
)


def first_stacks(players: int) -> Stacks:
    """The scoring tokens, from the 1-leaf stack up and each top first."""
    return (*_TOKENS[:3], ()) if players == 2 else _TOKENS


def price(height: int, in_stock: int) -> int:
    """A stock empties from its cheap end, so what is left are its dearest slots."""
    return STOCK_PRICES[height][-in_stock]


def grow_cost(height: int) -> int:
    """The light to grow a piece of this height into the next."""
    return height + 1
