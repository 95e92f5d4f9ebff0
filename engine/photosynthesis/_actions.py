"""Actions and their notation."""

from dataclasses import dataclass, field
from typing import Literal

from ._errors import MalformedAction, quote
from ._forest import BIT, SPACES, unknown_space
from ._pieces import PIECES

Verb = Literal["place", "buy", "plant", "grow", "collect", "end"]

MAX_ACTION_LENGTH = 100

_EXAMPLES = {
    "place": "place a1",
    "buy": "buy medium",
    "plant": "plant a1 b2",
    "grow": "grow b2",
    "collect": "collect d4",
    "end": "end",
}


@dataclass(frozen=True, slots=True, repr=False)
class Action:
    """One action. Get it from `State.legal_actions` or `Action.parse`; `str` gives its notation.

    `spaces` holds the spaces that it names: for `plant`, the tree's and then the seed's.
    `piece` is what `buy` buys.
    """

    verb: Verb
    spaces: tuple[str, ...] = ()
    piece: str | None = None
    _text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        words = [self.verb, *self.spaces, *([self.piece] if self.piece else [])]
        _check_words(words)
        if (self.piece is None) == (self.verb == "buy"):
            raise _wrong_arguments(self.verb)
        object.__setattr__(self, "_text", " ".join(words))

    @staticmethod
    def parse(text: str) -> "Action":
        """Read an action in any letter case and spacing, or raise `MalformedAction`."""
        if not isinstance(text, str):
            raise MalformedAction("not_text", 'An action is text, such as "grow b2".')
        if known := _BY_TEXT.get(text):
            return known
        if len(text) > MAX_ACTION_LENGTH:
            raise MalformedAction(
                "action_too_long",
                f"An action has at most {MAX_ACTION_LENGTH} characters.",
                limit=MAX_ACTION_LENGTH,
            )
        words = text.replace("\ufeff", " ").lower().split()
        _check_words(words)
        return _BY_TEXT[" ".join(words)]

    @property
    def ends_turn(self) -> bool:
        return self.verb in ("end", "place")

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"


def _check_words(words: list[str]) -> None:
    if not words:
        raise MalformedAction("empty_action", 'An action needs words, such as "grow b2".')
    verb, *arguments = words
    if verb not in _EXAMPLES:
        raise MalformedAction(
            "unknown_verb",
            f'"{quote(verb)}" is not an action. Use place, buy, plant, grow, collect or end.',
            word=quote(verb),
        )
    if len(words) != len(_EXAMPLES[verb].split()):
        raise _wrong_arguments(verb)
    for word in arguments:
        if verb == "buy" and word not in PIECES:
            raise MalformedAction(
                "unknown_piece",
                f'"{quote(word)}" is not a piece. Use seed, small, medium or tall.',
                word=quote(word),
            )
        if verb != "buy" and word not in BIT:
            raise unknown_space(word)


def _wrong_arguments(verb: str) -> MalformedAction:
    example = _EXAMPLES[verb]
    return MalformedAction(
        "wrong_arguments", f'Write this action like "{example}".', example=example
    )


# Every action is made once, so that listing and parsing them are look-ups.
END = Action("end")
BUY = tuple(Action("buy", piece=piece) for piece in PIECES)
PLACE = {BIT[space]: Action("place", (space,)) for space in SPACES}
GROW = {BIT[space]: Action("grow", (space,)) for space in SPACES}
COLLECT = {BIT[space]: Action("collect", (space,)) for space in SPACES}
PLANT = {
    BIT[tree]: {BIT[space]: Action("plant", (tree, space)) for space in SPACES} for tree in SPACES
}

_BY_TEXT = {
    str(action): action
    for action in (
        END,
        *BUY,
        *PLACE.values(),
        *GROW.values(),
        *COLLECT.values(),
        *(planting for from_tree in PLANT.values() for planting in from_tree.values()),
    )
}
