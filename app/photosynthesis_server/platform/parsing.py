"""JSON from outside: reading it within limits, and saying what is wrong with it."""

import codecs
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

import orjson
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from .errors import Refusal
from .text import MAX_NAME, clean_name

MAX_NESTING = 16
# By Pydantic's kind of error: our name for it, and Pydantic's for its limit.
_RULES = {
    "string_too_long": ("too_long", "max_length"),
    "string_too_short": ("too_short", "min_length"),
    "too_long": ("too_many", "max_length"),
    "too_short": ("too_few", "min_length"),
    "less_than_equal": ("too_high", "le"),
    "greater_than_equal": ("too_low", "ge"),
}


class Input(BaseModel):
    """Wrong types and misspelt fields are refused, never guessed at or dropped."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class Changes(Input):
    """What is left out stays as it is, and so does what is null, unless that is a value."""

    may_be_null: ClassVar[tuple[str, ...]] = ()

    def given(self) -> dict[str, Any]:
        sent = self.model_dump(exclude_unset=True).items()
        return {name: v for name, v in sent if v is not None or name in self.may_be_null}

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.given():
            cause = f"give one of {', '.join(type(self).model_fields)}"
            raise Refusal("invalid_request", field="body", cause=cause)
        return self


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)

Name = Annotated[
    str,
    AfterValidator(clean_name),
    Field(description=f"1 to {MAX_NAME} characters, in any script.", examples=["Ada"]),
]


def read_json(content: bytes | str) -> Any:
    if isinstance(content, str):
        content = content.encode()
    try:
        value = orjson.loads(content.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise Refusal("malformed_json", cause=str(error)) from None
    if content.count(b"[") + content.count(b"{") > MAX_NESTING:
        _check_depth(value)
    return value


def _check_depth(value: object) -> None:
    level: list[Any] = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        inner = (each.values() if type(each) is dict else each for each in level if each)
        level = [item for each in inner for item in each if type(item) in (dict, list)]
    if level:
        raise Refusal("too_deep", limit=MAX_NESTING)


def refusal_for(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """The first of Pydantic's complaints, without echoing the input at length."""
    error = errors[0]
    place = [str(part)[:40] for part in error["loc"]]
    if place[:1] in (["body"], ["query"], ["path"]):
        place = place[1:]
    if error["type"] == "union_tag_invalid" and not place:
        return Refusal("unknown_command", type=str(error["ctx"]["tag"])[:40])
    cause = error["msg"][:1].lower() + error["msg"][1:200]
    return Refusal("invalid_request", field=".".join(place) or "body", cause=cause, **_rule(error))


def _rule(error: Mapping[str, Any]) -> dict[str, str | int]:
    """The limit that was passed, so that a client can say it in another language."""
    if error["type"] not in _RULES:
        return {}
    rule, bound = _RULES[error["type"]]
    return {"rule": rule, "limit": error["ctx"][bound]}
