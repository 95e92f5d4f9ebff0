"""What holds at every step of random games."""

import itertools
import random
from collections import Counter

import pytest

import photosynthesis as ps

EVERY_ACTION = [
    *(f"{verb} {space}" for verb in ("place", "grow", "collect") for space in ps.SPACES),
    *(f"plant {tree} {space}" for tree in ps.SPACES for space in ps.SPACES),
    *(f"buy {piece}" for piece in ps.PIECES),
    "end",
]
VARIANTS = list(itertools.product((2, 3, 4), (2, 3, 4), (False, True), (False, True)))
# Even odds would fritter all light away on seeds, and no tree would ever be collected.
ODDS = {"place": 1, "plant": 1, "buy": 1, "grow": 60, "collect": 60, "end": 8}


@pytest.fixture(scope="module", params=VARIANTS, ids=str)
def steps(request):
    players, revolutions, shade_blocks, last_light = request.param
    rules = ps.Rules(revolutions=revolutions, shade_blocks=shade_blocks, last_light=last_light)
    dice = random.Random(str(request.param))
    handicaps = [dice.randrange(37) for _ in range(players)] if dice.random() < 0.5 else None
    state, played = ps.new_game(players, rules, handicaps), []
    while legal := state.legal_actions():
        odds = [ODDS[a.verb] * (15 if a.piece in ("medium", "tall") else 1) for a in legal]
        (action,) = dice.choices(legal, odds)
        played.append((state, action, state.play(action)))
        state = played[-1][2]
    return played


def pieces(state):
    counts = Counter((piece.seat, piece.piece) for piece in state.board.values())
    for seat, player in enumerate(state.players):
        counts.update({(seat, p): player.available[p] + player.stock[p] for p in ps.PIECES})
    return counts


def tokens(state):
    held = (token for player in state.players for token in player.tokens)
    return sorted([*held, *itertools.chain(*state.stacks.values())])


def test_no_piece_or_token_appears_or_vanishes_unexplained(steps):
    for before, action, after in steps:
        lost = Counter()
        if action.verb in ("grow", "collect"):
            piece = before.board[action.spaces[0]].piece
            if before.players[before.turn].stock[piece] == len(ps.PRICES[piece]):
                lost[before.turn, piece] = 1
        assert pieces(after) + lost == pieces(before)
        assert tokens(after) == tokens(before)


def test_light_changes_only_by_costs_and_income(steps):
    for before, action, after in steps:
        light = [player.light for player in before.players]
        light[before.turn] -= before.cost(action)
        if after.dawned_since(before):
            earned = zip(light, after.income(), before.extra_light(), strict=True)
            light = [min(20, sum(each)) for each in earned]
        assert [player.light for player in after.players] == light
        assert min(light) >= 0


def test_everyone_has_one_turn_a_round(steps):
    first = steps[0][0]
    seats = len(first.players)
    turns = [(before.round, before.turn) for before, action, _ in steps if action.verb == "end"]
    assert turns == [
        (r + 1, (r + n) % seats) for r in range(first.rules.rounds) for n in range(seats)
    ]


def test_every_state_survives_serialisation(steps):
    for _, _, state in steps:
        loaded = ps.State.from_dict(state.to_dict())
        assert (loaded, hash(loaded)) == (state, hash(state))


def test_exactly_the_listed_actions_can_be_played(steps):
    def playable(state, action):
        try:
            return bool(state.play(action))
        except ps.IllegalAction:
            return False

    for state, _, _ in random.Random(1).sample(steps, 8):
        listed = sorted(map(str, state.legal_actions()))
        assert listed == sorted(action for action in EVERY_ACTION if playable(state, action))
