"""The options that a game is played with."""

from dataclasses import dataclass

from ._errors import InvalidState, quote
from ._forest import SUN_CORNERS


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """
    `revolutions`: 3, or 4 for the advanced game, or 2 for the short game, a house rule.
    `shade_blocks`: a shaded piece can neither grow nor drop a seed.
    `last_light`: light is earned once more after the last turn.
    """

    revolutions: int = 3
    shade_blocks: bool = False
    last_light: bool = False

    def __post_init__(self) -> None:
        if type(self.revolutions) is not int or self.revolutions not in (2, 3, 4):
            raise InvalidState(
                "invalid_rules",
                f"revolutions must be 2, 3 or 4, not {quote(repr(self.revolutions))}.",
            )
        for option in ("shade_blocks", "last_light"):
            if not isinstance(getattr(self, option), bool):
                raise InvalidState("invalid_rules", f"{option} must be true or false.")

    @property
    def rounds(self) -> int:
        return self.revolutions * len(SUN_CORNERS)

    def to_dict(self) -> dict[str, int | bool]:
        return {
            "revolutions": self.revolutions,
            "shade_blocks": self.shade_blocks,
            "last_light": self.last_light,
        }
