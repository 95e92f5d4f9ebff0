"""A game laid out for looking back: each position, and where each round's light went."""

from itertools import pairwise
from typing import Any

import photosynthesis as ps

from ...platform.compression import Body


def replay_body(version: int, record: ps.Record) -> Body:
    return Body.of_json({"version": version, **replay_of(record)})


def replay_of(record: ps.Record) -> dict[str, Any]:
    states = record.states()
    plies = [
        {
            "seat": before.turn,
            "round": before.round,
            "action": str(action),
            "ends_turn": action.ends_turn,
            "ops": before.patch_to(after),
        }
        for action, (before, after) in zip(record.actions, pairwise(states), strict=True)
    ]
    return {"start": states[0].to_dict(), "plies": plies, "rounds": _rounds(states)}


def _rounds(states: list[ps.State]) -> list[dict[str, Any]]:
    dawns = [ply for ply in range(1, len(states)) if states[ply].dawned_since(states[ply - 1])]
    rounds = []
    for number, (ply, following) in enumerate(pairwise([*dawns, len(states)]), 1):
        before, dawn = states[ply - 1], states[ply]
        rounds.append(
            {
                "round": number,
                "ply": ply,
                "earned": dawn.income(),
                "extra": before.extra_light(),
                "spilled": before.spill() if number > 1 else [0] * len(dawn.players),
                "score": [player.score for player in states[following - 1].players],
                **_shade(dawn),
            }
        )
    return rounds


def _shade(state: ps.State) -> dict[str, Any]:
    seats, board = range(len(state.players)), state.board
    lost = [0 for _ in seats]
    shading = [[0.0 for _ in seats] for _ in seats]
    for space, trees in state.shaded_by().items():
        victim = board[space]
        lost[victim.seat] += victim.height
        for tree in trees:
            shading[board[tree].seat][victim.seat] += victim.height / len(trees)
    return {
        "lost_to_shade": lost,
        "shading": [[round(share, 2) for share in row] for row in shading],
    }
