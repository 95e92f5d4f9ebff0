"""Records: whole or partial games as JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from ._actions import Action
from ._errors import GameError, InvalidRecord, InvalidState, quote
from ._handicaps import MAX_HANDICAP, Handicaps, read_handicaps
from ._pieces import PLAYER_COUNTS
from ._reading import read_rules
from ._rules import Rules
from ._state import State, new_game

FORMAT = 2
MAX_RECORD_BYTES = 256 * 1024

_REASONS = ("completed", "resigned", "abandoned")


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended: `completed`, `resigned` or `abandoned`.

    `replaced` holds the seats that a bot played for a while in their owner's place.
    """

    reason: str
    winners: tuple[int, ...]
    replaced: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        replaced = {"replaced": list(self.replaced)} if self.replaced else {}
        return {"reason": self.reason, "winners": list(self.winners), **replaced}


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game's names, rules and actions, and its result if it has ended.

    `species` says what each player's trees looked like, and has no effect on the game.
    `handicaps` is empty unless a seat had one. `unnamed` is empty unless a name only says who
    played, and then has for that seat a bot's level, or `former` for someone who was deleted.
    """

    players: tuple[str, ...]
    unnamed: tuple[str | None, ...] = ()
    species: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    handicaps: tuple[int, ...] = ()
    actions: tuple[Action, ...] = ()
    result: Result | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "handicaps", read_handicaps(self.handicaps, len(self.players)))
        object.__setattr__(self, "unnamed", self.unnamed if any(self.unnamed) else ())

    def states(self) -> list[State]:
        """The opening, then the state after each action. Raises `InvalidRecord`."""
        states = [new_game(len(self.players), self.rules, self.handicaps)]
        for number, action in enumerate(self.actions, 1):
            try:
                states.append(states[-1].play(action))
            except GameError as error:
                _refuse_action(number, action, error)
        return states

    def to_dict(self) -> dict[str, Any]:
        house_rules = self.handicaps or self.rules.revolutions == 2
        return {
            # The lowest that holds the game, so that as many versions as possible can read it.
            "format": 2 if house_rules else 1,
            "players": list(self.players),
            **({"unnamed": list(self.unnamed)} if self.unnamed else {}),
            **({"species": list(self.species)} if self.species else {}),
            "rules": self.rules.to_dict(),
            **({"handicaps": list(self.handicaps)} if self.handicaps else {}),
            "actions": [str(action) for action in self.actions],
            "result": self.result and self.result.to_dict(),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False, indent=1) + "\n"

    @classmethod
    def from_json(cls, content: str | bytes) -> "Record":
        """Read a record in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
        if len(content) > MAX_RECORD_BYTES:
            raise InvalidRecord(
                "record_too_large",
                f"A record is at most {MAX_RECORD_BYTES // 1024} KiB.",
                limit=MAX_RECORD_BYTES,
            )
        try:
            # As bytes, since only those may begin with a byte-order mark.
            data = json.loads(content.encode() if isinstance(content, str) else content)
        except UnicodeError:
            raise InvalidRecord(
                "record_encoding", "The record is not Unicode text. Save it as UTF-8."
            ) from None
        except json.JSONDecodeError as error:
            raise InvalidRecord(
                "record_not_json",
                f"The record is not JSON: {error.msg} at line {error.lineno}, "
                f"column {error.colno}.",
                line=error.lineno,
                column=error.colno,
            ) from None
        except (RecursionError, ValueError):
            _refuse("record", "is nested too deeply, or holds a number that is too long")
        return cls.from_dict(data)

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        """Check a record and replay it. Unknown fields are ignored. Raises `InvalidRecord`."""
        fields = _fields(data, "record")
        _check_format(fields.get("format"))
        players, rules = _players(fields.get("players")), _rules(fields.get("rules"))
        actions = _actions(fields.get("actions"))
        handicaps = _handicaps(fields.get("handicaps"), len(players))
        game = cls(players=players, rules=rules, handicaps=handicaps, actions=actions)
        result = _result(fields.get("result"), game.states()[-1])
        species = _species(fields.get("species"), len(players))
        unnamed = _unnamed(fields.get("unnamed"), len(players))
        return replace(game, unnamed=unnamed, species=species, result=result)


def _refuse(name: str, why: str, **details: str | int) -> NoReturn:
    subject = "The record" if name == "record" else f'The record\'s "{name}"'
    raise InvalidRecord("invalid_record", f"{subject} {why}.", field=name, **details)


def _refuse_action(number: int, action: object, error: GameError) -> NoReturn:
    text = quote(str(action) if isinstance(action, str | Action) else _as_written(action))
    raise InvalidRecord(
        "invalid_record_action",
        f'Action {number}, "{text}", cannot be played: {error.message}',
        **{**error.details, "number": number, "action": text, "reason": error.code},
    ) from error


def _as_written(value: object) -> str:
    """In the file's spelling, such as `null`, and not in Python's."""
    if isinstance(value, list | Mapping):
        return "[…]" if isinstance(value, list) else "{…}"
    return json.dumps(value, ensure_ascii=False, default=str)


def _fields(data: object, name: str) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        _refuse(name, "must be a JSON object")
    return {str(key).strip().lower(): value for key, value in data.items()}


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        _refuse("format", f"must be a number from 1 to {FORMAT}")
    if number > FORMAT:
        raise InvalidRecord(
            "newer_format",
            f"This record has format {quote(number)}, from a newer version; "
            f"this one reads up to format {FORMAT}.",
            format=quote(number),
        )


def _players(names: object) -> tuple[str, ...]:
    if not isinstance(names, list) or len(names) not in PLAYER_COUNTS:
        _refuse("players", "must list 2 to 4 names")
    if not all(isinstance(name, str) and name.strip() for name in names):
        _refuse("players", "must be names, none of them empty")
    return tuple(name.strip() for name in names)


def _unnamed(marks: object, players: int) -> tuple[str | None, ...]:
    """Without them, the names are shown as they are written."""
    if not isinstance(marks, list) or len(marks) != players:
        return ()
    return tuple(each if isinstance(each, str) and each.isalpha() else None for each in marks)


def _species(names: object, players: int) -> tuple[str, ...]:
    """They are only a look, so a game opens without them rather than not at all."""
    if not isinstance(names, list) or len(names) != players:
        return ()
    species = tuple(name.strip().lower() for name in names if isinstance(name, str))
    return species if len(species) == players and all(map(str.isalpha, species)) else ()


def _rules(options: object) -> Rules:
    fields = {} if options is None else _fields(options, "rules")
    for option, value in fields.items():
        try:
            read_rules({option: value})
        except InvalidState:
            allowed = "2, 3 or 4" if option == "revolutions" else "true or false"
            written = quote(_as_written(value))
            _refuse("rules", f"are wrong: {option} must be {allowed}, not {written}")
    return read_rules(fields)


def _handicaps(values: object, players: int) -> Handicaps:
    try:
        return read_handicaps(values, players)
    except InvalidState:
        _refuse("handicaps", f"must be a whole number from 0 to {MAX_HANDICAP} for each player")


def _actions(texts: object) -> tuple[Action, ...]:
    if not isinstance(texts, list):
        _refuse("actions", "must be a list")
    actions = []
    for number, text in enumerate(texts, 1):
        try:
            actions.append(Action.parse(text))
        except GameError as error:
            _refuse_action(number, text, error)
    return tuple(actions)


def _result(data: object, final: State) -> Result | None:
    over = final.phase == "over"
    if data is None:
        return Result("completed", final.winners) if over else None
    fields = _fields(data, "result") if isinstance(data, Mapping) else {}
    reason = str(fields.get("reason")).strip().lower()
    if reason not in _REASONS:
        _refuse(
            "result", "needs a reason: completed, resigned or abandoned", reason="result_reason"
        )
    winners, replaced = (_seats(fields.get(name, []), final) for name in ("winners", "replaced"))
    result = Result(reason, winners, replaced)
    _check_result(result, final)
    return result


def _check_result(result: Result, final: State) -> None:
    def refuse(reason: str, how: str, **details: str | int) -> NoReturn:
        why = f"does not match its actions: {how.format(**details)}"
        _refuse("result", why, reason=reason, **details)

    over, given = final.phase == "over", str(list(result.winners))
    if result.reason == "completed" and not over:
        how = 'it says "completed", but they stop in round {round} of {rounds}'
        refuse("result_unfinished", how, round=final.round, rounds=final.rules.rounds)
    if result.reason != "completed" and over:
        how = 'it says "{said}", but they play the game to its end'
        refuse("result_finished", how, said=result.reason)
    if over and result.winners != final.winners:
        how = "its winners are {given}, but the scores {scores} make them {winners}"
        scores = str([player.score for player in final.players])
        refuse("result_winners", how, given=given, scores=scores, winners=str(list(final.winners)))
    if result.reason == "resigned" and len(result.winners) != len(final.players) - 1:
        how = "its winners are {given}, but after a resignation they are all seats but one"
        refuse("result_resigned", how, given=given)
    if result.reason == "abandoned" and result.winners:
        how = "its winners are {given}, but an abandoned game has none"
        refuse("result_abandoned", how, given=given)


def _seats(seats: object, final: State) -> tuple[int, ...]:
    known = range(len(final.players))
    if not isinstance(seats, list) or not all(type(s) is int and s in known for s in seats):
        why = f"names a seat that is not in the game: list seats from 0 to {known[-1]}"
        _refuse("result", why, reason="result_seats", last=known[-1])
    return tuple(sorted(set(seats)))
