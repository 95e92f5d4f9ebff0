"""Tokens, scores and who wins."""

from ._game import Game, Holdings
from ._pieces import LIGHT_PER_POINT, Stacks


def paying_stack(stacks: Stacks, leaves: int) -> int | None:
    """The index of the stack that pays for a tree: its own, or the next lower that has a token."""
    for index in reversed(range(leaves)):
        if stacks[index]:
            return index
    return None


def score(player: Holdings) -> int:
    return sum(player.tokens) + player.light // LIGHT_PER_POINT


def winners(game: Game) -> list[int]:
    """The highest score wins, then the most pieces in the forest; any still tied share the win."""
    if game.phase != "over":
        return []
    standings = [(score(player), player.spaces.bit_count()) for player in game.players]
    best = max(standings)
    return [seat for seat, standing in enumerate(standings) if standing == best]
