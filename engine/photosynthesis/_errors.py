"""What the engine raises. Programs match on `code`; people read `message`."""


class GameError(ValueError):
    """A refusal with a stable code, a sentence for players, and the values in that sentence."""

    def __init__(self, code: str, message: str, /, **details: str | int) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return self.message


class MalformedAction(GameError):
    """The text is not an action in any game."""


class IllegalAction(GameError):
    """The action is well formed, but the rules forbid it here."""


class InvalidState(GameError):
    """No game has these rules, players or position."""


class InvalidRecord(GameError):
    """The record cannot be read or replayed."""


def quote(value: object) -> str:
    """Someone's input, made short and printable enough to go in a message."""
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return shown + "…" if len(text) > 40 else shown
