"""Why a turn is worth playing, in the engine's own numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._actions import END, Action
from .._errors import IllegalAction
from .._forest import LEAVES, SUN_CORNERS
from .._game import leader
from .._pieces import LIGHT_PER_POINT, MAX_LIGHT, PIECES, SPOKEN
from .._state import State


@dataclass(frozen=True, slots=True)
class Reason:
    """A stable `code`, an English `message`, and the values in that message."""

    code: str
    message: str
    details: dict[str, int | str]

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "details": dict(self.details)}


# A reason comes with a rough weight, in light, which only puts the reasons in order.
_Weighed = tuple[float, Reason]

_ROUNDS = ("", "round", "two rounds", "three rounds", "four rounds", "five rounds", "six rounds")


def explain(state: State, actions: Iterable[Action | str]) -> list[Reason]:
    """What a turn gains over simply ending it: at least one reason, the strongest first.

    The closing `end` may be left out. Raises `IllegalAction` unless the actions fit in one turn.
    """
    seat, turn = state.turn, [Action.parse(str(action)) for action in actions]
    if seat is None:
        raise IllegalAction("game_over", "The game is over, so there is no turn to explain.")
    if END in turn[:-1] or (state.phase == "setup" and len(turn) != 1):
        raise IllegalAction("not_one_turn", "Give the actions of exactly one turn.")
    if state.phase == "setup":
        return [_placing(state, turn[0], seat)]

    turn = [action for action in turn if action != END]
    after = state
    for action in turn:
        after = after.play(action)
    weighed = [
        *_points(state, after, seat),
        *_light(state, after, seat),
        *_pieces(state, after, seat, turn),
    ]
    weighed += _keeping(state, after, seat, needed=not weighed)
    return [reason for _, reason in sorted(weighed, key=lambda pair: -pair[0])]


def _reason(code: str, message: str, /, **details: int | str) -> Reason:
    return Reason(code, message.format(**details), details)


def _placing(state: State, place: Action, seat: int) -> Reason:
    after, suns = state.play(place), range(len(SUN_CORNERS))
    return _reason(
        "setup_income",
        "With a tree on {space}, your trees as they stand earn {light} light in a revolution",
        space=place.spaces[0],
        light=sum(after.income(sun)[seat] for sun in suns),
    )


def _suns_to_come(state: State) -> int:
    return state.rules.rounds - state.round + state.rules.last_light


def _points(before: State, after: State, seat: int) -> Iterator[_Weighed]:
    if points := sum(after.players[seat].tokens) - sum(before.players[seat].tokens):
        yield (
            points * LIGHT_PER_POINT,
            _reason("collect", "Collects {points} points", points=points),
        )


def _room(state: State, ahead: int) -> list[int]:
    """What each seat can keep of its trees' light. Those yet to play before it can still spend."""
    first, seats = leader(state._game, state.round), len(state.players)
    held = [
        player.light * (ahead == 1 and (seat - first) % seats <= (state._game.turn - first) % seats)
        for seat, player in enumerate(state.players)
    ]
    return [
        max(0, MAX_LIGHT - light - extra)
        for light, extra in zip(held, state.extra_light(ahead), strict=True)
    ]


def _light(before: State, after: State, seat: int) -> Iterator[_Weighed]:
    """Over two rounds if that shows a gain, and otherwise over a whole revolution."""
    own, rivals = [], []
    for ahead in range(1, min(len(SUN_CORNERS), _suns_to_come(before)) + 1):
        room = _room(after, ahead)
        was, now = ([*map(min, each.income(before.sun + ahead), room)] for each in (before, after))
        own.append(now[seat] - was[seat])
        rivals.append(sum(was) - sum(now) + own[-1])
    for code, message, gains in (
        ("more_light", "+{light} light over the next ", own),
        ("shade_rivals", "Takes {light} light from rivals over the next ", rivals),
    ):
        span = gains[:2] if sum(gains[:2]) > 0 else gains
        if (light := sum(span)) > 0:
            reason = _reason(code, message + _ROUNDS[len(span)], light=light, rounds=len(span))
            yield light * 4 / max(len(span), 2), reason

    # Less also spills when a collected tree earns no more, which uses nothing.
    spent = before.players[seat].light - after.players[seat].light
    if (saved := min(spent, before.spill()[seat] - after.spill()[seat])) > 0:
        message = "Uses {light} light that the limit of {limit} would waste"
        yield saved, _reason("avoid_waste", message, light=saved, limit=MAX_LIGHT)


def _pieces(before: State, after: State, seat: int, turn: Sequence[Action]) -> Iterator[_Weighed]:
    rounds_left, board = before.rules.rounds - before.round, after.board
    for action in turn:
        if action.verb not in ("plant", "grow"):
            continue
        space = action.spaces[-1]
        height, points = board[space].height, after.token(space)
        turns = len(PIECES) - height
        if points and turns == 1 and rounds_left:
            message = (
                "The tree on {space} can be collected from next turn, today for {points} points"
            )
            yield points / 4, _reason("ready_to_collect", message, space=space, points=points)
        elif points and height and turns <= rounds_left:
            message = "The tree on {space} is {turns} turns from a token, today {points} points"
            yield 0.9, _reason("toward_token", message, space=space, turns=turns, points=points)
        elif action.verb == "plant" and turns <= rounds_left:
            message = "Claims {space}, a {leaves}-leaf space"
            yield LEAVES[space], _reason("claim_space", message, space=space, leaves=LEAVES[space])
    # A seed that is too late for a token gains nothing from its leaves.
    if rounds_left < len(PIECES) and any(action.verb == "plant" for action in turn):
        pieces = sum(piece.seat == seat for piece in board.values())
        message = "Leaves you {pieces} in the forest; the most pieces wins a tie"
        yield 0.2, _reason("tie_break", message, pieces=pieces)
    for piece, spoken in zip(PIECES, SPOKEN, strict=True):
        if (
            rounds_left
            and after.players[seat].available[piece] > before.players[seat].available[piece]
        ):
            yield 0.5, _reason("buy_ahead", f"Buys a {spoken} for a later turn", piece=piece)


def _keeping(before: State, after: State, seat: int, *, needed: bool) -> Iterator[_Weighed]:
    light = after.players[seat].light
    earned = 0 if after.next_sun is None else after.income(after.next_sun)[seat]
    total = min(light + earned + after.extra_light()[seat], MAX_LIGHT)
    if before.round == before.rules.rounds:
        if needed or total >= LIGHT_PER_POINT:
            points = total // LIGHT_PER_POINT
            message = "Finishes with {light} light, which scores {points}"
            yield points, _reason("final_light", message, light=total, points=points)
    elif needed and before.legal_actions() == (END,):
        message = "Nothing more can be done with {light} light; you should have {next} next turn"
        yield 0, _reason("nothing_to_do", message, light=light, next=total)
    elif (saved := max(0, light - after.spill()[seat])) >= 2 or needed:
        message = "Saves {light} light, to have {next} next turn"
        yield saved / 4, _reason("save_light", message, light=saved, next=total)
