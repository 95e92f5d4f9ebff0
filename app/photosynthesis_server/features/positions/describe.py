import base64
from collections.abc import Iterator
from typing import Any

import photosynthesis as ps

from ...platform import Refusal
from ...platform.compression import Body
from ...platform.parsing import read_json


def position(game: str) -> Body:
    try:
        content = base64.urlsafe_b64decode(game.strip() + "===")
    except ValueError:
        raise Refusal("invalid_request", field="game", cause="this is not base64url") from None
    return Body.of_json(describe(ps.State.from_dict(read_json(content))))


def describe(state: ps.State) -> dict[str, Any]:
    offers, barred = [], []
    for action in _attempts(state):
        actions = with_purchase(state, action)
        cost = _total_cost(state, actions)
        try:
            offers.append(_offer(state, actions, cost))
        except ps.IllegalAction as error:
            why = _explain(state, actions, cost, error)
            barred.append({"action": action, "cost": cost, **why})
    return {
        "rounds": state.rules.rounds,
        "revolution": state.revolution,
        "leader": state.leader,
        "next_leader": state.next_leader,
        "next_sun": state.next_sun,
        "max_light": ps.MAX_LIGHT,
        "slots": dict(ps.PRICES),
        "suns": [
            {
                "shadows": state.shadows(sun),
                "shaded": state.shaded(sun),
                "income": state.income(sun),
            }
            for sun in range(6)
        ],
        "players": list(_players(state)),
        "offers": offers,
        "barred": barred,
    }


def _players(state: ps.State) -> Iterator[dict[str, Any]]:
    owners = [occupant.seat for occupant in state.board.values()]
    extra, spill = state.extra_light(), state.spill()
    for seat, player in enumerate(state.players):
        yield {
            "prices": player.prices,
            "pieces": owners.count(seat),
            "token_points": sum(player.tokens),
            "light_points": player.score - sum(player.tokens),
            "extra": extra[seat],
            "spill": spill[seat],
        }


def _attempts(state: ps.State) -> Iterator[str]:
    """What the player on turn might try, legal or not."""
    board = state.board
    empty = [space for space in ps.SPACES if space not in board]
    if state.phase == "setup":
        yield from (f"place {space}" for space in empty)
    if state.phase != "play":
        return
    own = {space: piece for space, piece in board.items() if piece.seat == state.turn}
    yield from (f"buy {piece}" for piece in ps.PIECES)
    for space, occupant in own.items():
        yield f"collect {space}" if occupant.piece == "tall" else f"grow {space}"
    reach = {tree: state.reach(tree) for tree, occupant in own.items() if occupant.height}
    for space in empty if reach else ():
        parents = [tree for tree in reach if space in reach[tree]]
        for tree in parents or [min(reach, key=lambda tree: ps.distance(tree, space))]:
            yield f"plant {tree} {space}"
    yield "end"


def with_purchase(state: ps.State, action: str) -> list[str]:
    try:
        state.play(action)
    except ps.IllegalAction as error:
        if error.code == "none_available":
            return [f"buy {error.details['piece']}", action]
    return [action]


def _total_cost(state: ps.State, actions: list[str]) -> int | None:
    costs = [cost for action in actions if (cost := state.cost(action)) is not None]
    return sum(costs) if len(costs) == len(actions) else None


def _offer(state: ps.State, actions: list[str], cost: int | None) -> dict[str, Any]:
    before = after = state
    for action in actions:
        before, after = after, after.play(action)
    last = ps.Action.parse(actions[-1])
    # Ending the turn changes nothing in the forest, and its light is the coming light.
    outlook, sun = (state if last.verb == "end" else after), state.next_sun
    return {
        "action": str(last),
        "actions": actions,
        "cost": cost,
        "ops": state.patch_to(after),
        "income": [0] * len(state.players) if sun is None else outlook.income(sun),
        "shaded": [] if sun is None else outlook.shaded(sun),
        "spill": outlook.spill()[state.turn or 0],
        "token": before.token(last.spaces[0]) if last.verb == "collect" else None,
        "lost": _lost_piece(before, last, after),
    }


def _lost_piece(before: ps.State, action: ps.Action, after: ps.State) -> str | None:
    """The piece that left the forest, if its stock did not take it back."""
    if action.verb not in ("grow", "collect"):
        return None
    leaving = before.board[action.spaces[0]]
    stocks = (state.players[leaving.seat].stock[leaving.piece] for state in (before, after))
    return leaving.piece if len(set(stocks)) == 1 else None


def _explain(
    state: ps.State, actions: list[str], cost: int | None, error: ps.IllegalAction
) -> dict[str, Any]:
    if len(actions) == 1 or error.code != "not_enough_light":
        return {"code": error.code, "message": error.message, "details": error.details}
    light = state.players[state.turn or 0].light
    return {
        "code": error.code,
        "message": f"With the piece to buy, this takes {cost} light; you have {light}.",
        "details": {
            "verb": ps.Action.parse(actions[1]).verb,
            "piece": ps.Action.parse(actions[0]).piece,
            "cost": cost,
            "light": light,
        },
    }
