"""Refusals for users and programs, and set-up errors for the operator."""

from typing import Any, ClassVar

import photosynthesis as ps


class Refusal(Exception):
    """A no, with a code for programs, a sentence for people, and the values in that sentence.

    A feature's own are in a subclass, which has its own catalogue.
    """

    # By code: the HTTP status, and the message.
    catalogue: ClassVar[dict[str, tuple[int, str]]] = {
        "malformed_json": (400, "This is not valid JSON: {cause}."),
        "too_deep": (400, "JSON may be nested at most {limit} deep."),
        "too_large": (413, "A request may be at most {limit} bytes."),
        "request_timeout": (408, "The request took too long to arrive."),
        "invalid_request": (422, "{field}: {cause}."),
        "unknown_command": (422, 'There is no command "{type}".'),
        "not_found": (404, "There is nothing at this address."),
        "method_not_allowed": (405, "This address does not take that method."),
        "rate_limited": (429, "That was too much at once. Try again in {seconds} s."),
        "too_many_sockets": (
            429,
            "There are too many connections. Close a tab, or try again soon.",
        ),
        "server_busy": (429, "The server is busy. Try again in a moment."),
        "too_slow": (408, "This connection fell too far behind."),
        "unavailable": (503, "The server cannot reach its database. Please wait; nothing is lost."),
        "internal_error": (500, "Something went wrong on the server."),
        "no_guest": (401, "Choose a name first."),
        "wrong_origin": (403, "This request came from another site."),
        "name_empty": (422, "A name needs at least one visible character."),
        "name_too_long": (422, "A name may have at most {limit} characters."),
        "text_empty": (422, "There is nothing to send."),
        "text_too_long": (422, "A message may have at most {limit} characters."),
        "unstorable_text": (422, "The character {character} cannot be used."),
        "key_reused": (409, "This Idempotency-Key was already used for another request."),
    }

    def __init__(self, code: str, /, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
        self.status, template = self.catalogue[code]
        self.message = template.format(**details)

    def to_dict(self) -> dict[str, object]:
        return {"code": self.code, "message": self.message, "details": self.details}


class RelayedRefusal(Refusal):
    """One that was worded elsewhere: by the engine, or in another process."""

    def __init__(self, status: int, code: str, message: str, details: dict[str, Any]) -> None:
        Exception.__init__(self, code)
        self.status, self.code, self.message, self.details = status, code, message, details


class GameRefusal(RelayedRefusal):
    """The engine's errors pass through with their codes."""

    def __init__(self, error: ps.GameError) -> None:
        status = 409 if isinstance(error, ps.IllegalAction) else 422
        super().__init__(status, error.code, error.message, error.details)


class SetupError(Exception):
    """Something that the operator must put right, said in one line."""
