"""The public face of a position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, final

from . import _effects, _legality, _light, _reading, _scoring, _writing
from ._actions import Action
from ._errors import InvalidState, quote
from ._forest import BIT, LEAVES, NAME, SUN_CORNERS, WITHIN, each, names, read_space
from ._game import Game, Phase, height_at, leader, occupied, opening
from ._handicaps import read_handicaps
from ._pieces import MAX_LIGHT, PIECES, PLAYER_COUNTS, SEED, STOCK_PRICES
from ._rules import Rules


@dataclass(frozen=True, slots=True)
class Occupant:
    """What stands on a space."""

    seat: int
    piece: str

    @property
    def height(self) -> int:
        return PIECES.index(self.piece)


@dataclass(frozen=True, slots=True)
class Player:
    """A copy of what one seat holds. `prices` lists the pieces in stock, cheapest first."""

    light: int
    available: Mapping[str, int]
    stock: Mapping[str, int]
    prices: Mapping[str, tuple[int, ...]]
    tokens: tuple[int, ...]
    score: int


@final
@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A position. It never changes: `play` returns the next one.

    Make one with `new_game` or `State.from_dict`.
    """

    _game: Game

    def legal_actions(self) -> Sequence[Action]:
        return tuple(_legality.legal_actions(self._game))

    def play(self, action: Action | str) -> "State":
        """The state after an action. Raises `MalformedAction` or `IllegalAction`."""
        if not isinstance(action, Action):
            action = Action.parse(action)
        _legality.check(self._game, action)
        return State(_effects.apply(self._game, action))

    def cost(self, action: Action | str) -> int | None:
        """The light that an action takes, affordable or not; None with nothing to buy or grow."""
        return _legality.cost(self._game, Action.parse(str(action)))

    def to_dict(self) -> dict[str, Any]:
        return _writing.to_dict(self._game)

    def differences(self, other: "State") -> tuple[dict[str, Any], dict[str, Any]]:
        """Each state's `to_dict()`, less most of what they share. It is much quicker to diff."""
        return _writing.differences(self._game, other._game)

    def patch_to(self, other: "State", root: str = "") -> list[dict[str, Any]]:
        """A JSON Patch from this state's `to_dict()`, at the path `root`, to the other's."""
        return _writing.patch(self._game, other._game, root)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "State":
        """The inverse of `to_dict`. Raises `InvalidState` for an impossible position."""
        return cls(_reading.from_dict(data))

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def handicaps(self) -> tuple[int, ...]:
        """The extra light that each seat gains in a revolution."""
        return self._game.handicaps or (0,) * len(self._game.players)

    @property
    def phase(self) -> Phase:
        return self._game.phase

    @property
    def round(self) -> int:
        return self._game.round

    @property
    def revolution(self) -> int:
        return (self._game.round - 1) // len(SUN_CORNERS) + 1

    @property
    def sun(self) -> int:
        return self._game.sun

    @property
    def next_sun(self) -> int | None:
        """Where the sun stands when light is next earned; None if it never is again."""
        return _light.next_sun(self._game)

    @property
    def turn(self) -> int | None:
        """The seat to act; None once the game is over."""
        return None if self._game.phase == "over" else self._game.turn

    @property
    def leader(self) -> int:
        """The seat that goes first in this round."""
        return leader(self._game, self.round)

    @property
    def next_leader(self) -> int | None:
        """The seat that goes first in the coming round; None in the last."""
        if self.round == self.rules.rounds:
            return None
        return leader(self._game, 1 if self.phase == "setup" else self.round + 1)

    @property
    def board(self) -> Mapping[str, Occupant]:
        return {space: Occupant(**piece) for space, piece in _writing.board(self._game).items()}

    @property
    def used(self) -> tuple[str, ...]:
        """The spaces that took part in an action this turn."""
        return tuple(names(self._game.used))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(
            Player(
                light=player.light,
                available=_writing.by_piece(player.available),
                stock=_writing.by_piece(player.stock),
                prices={
                    piece: prices[len(prices) - left :]
                    for piece, prices, left in zip(PIECES, STOCK_PRICES, player.stock, strict=True)
                },
                tokens=player.tokens,
                score=_scoring.score(player),
            )
            for player in self._game.players
        )

    @property
    def stacks(self) -> Mapping[int, tuple[int, ...]]:
        """The scoring tokens by leaves, top first."""
        return dict(enumerate(self._game.stacks, 1))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(_scoring.winners(self._game))

    def token(self, space: str) -> int | None:
        """What collecting a tree on a space would score now; None if the tokens have run out."""
        paying = _scoring.paying_stack(self._game.stacks, LEAVES[read_space(space)])
        return None if paying is None else self._game.stacks[paying][0]

    def reach(self, space: str) -> tuple[str, ...]:
        """The spaces, empty or not, that are near enough for a seed from the tree on a space."""
        tree = BIT[read_space(space)] & occupied(self._game)
        return names(WITHIN[tree][height_at(self._game, tree)] - tree) if tree else ()

    def shadows(self, sun: int | None = None) -> Mapping[str, tuple[str, ...]]:
        """The spaces that each tree's shadow covers. Here and below, `sun` defaults to now."""
        game, sun = self._game, self._position(sun)
        return {
            NAME[tree]: names(_light.shadow(tree, height_at(game, tree), sun))
            for tree in each(occupied(game) & ~game.sizes[SEED])
        }

    def shaded(self, sun: int | None = None) -> tuple[str, ...]:
        """The spaces whose pieces are shaded."""
        return names(_light.shaded(self._game, self._position(sun)))

    def shaded_by(self, sun: int | None = None) -> Mapping[str, tuple[str, ...]]:
        """For each shaded piece's space, the trees that shade it."""
        game, sun = self._game, self._position(sun)
        shaders: dict[str, tuple[str, ...]] = {}
        for tree in each(occupied(game) & ~game.sizes[SEED]):
            for space in names(_light.shaded_by(game, tree, sun)):
                shaders[space] = (*shaders.get(space, ()), NAME[tree])
        return shaders

    def income(self, sun: int | None = None) -> tuple[int, ...]:
        """The light that each seat's trees earn, before the limit on what a player holds."""
        return tuple(_light.income(self._game, self._position(sun)))

    def extra_light(self, ahead: int = 1) -> tuple[int, ...]:
        """The light that each seat's handicap adds to its trees', that many rounds from now."""
        return tuple(_light.extra_light(self._game, ahead))

    def spill(self) -> tuple[int, ...]:
        """The light that each seat would lose to the limit, were the next light earned now."""
        players, sun = self._game.players, self.next_sun
        earned = (0,) * len(players) if sun is None else self.income(sun)
        return tuple(
            max(0, player.light + light + extra - MAX_LIGHT)
            for player, light, extra in zip(players, earned, self.extra_light(), strict=True)
        )

    def dawned_since(self, earlier: "State") -> bool:
        """Whether light has been earned since an earlier state from at most one round ago."""
        return self.sun != earlier.sun or (earlier.phase == "setup" and self.phase != "setup")

    def _position(self, sun: int | None) -> int:
        return self._game.sun if sun is None else sun % len(SUN_CORNERS)

    def __str__(self) -> str:
        return _writing.draw(self._game)

    def __repr__(self) -> str:
        return f"<State {self.phase}, round {self.round}, turn {self.turn}>"


def new_game(
    players: int = 2, rules: Rules | None = None, handicaps: Sequence[int] | None = None
) -> State:
    """An empty forest, with seat 0 to place its first tree.

    `handicaps` has, for each seat, the extra light that it gains in a revolution.
    """
    if type(players) is not int or players not in PLAYER_COUNTS:
        raise InvalidState("invalid_players", f"A game has 2 to 4 players, not {quote(players)}.")
    return State(opening(players, rules or Rules(), read_handicaps(handicaps, players)))
