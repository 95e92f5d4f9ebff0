"""Plant blunders in bot games, and count those that the review finds: `python -m bench.blunders`.

A blunder is made by a fixed recipe, with no evaluation involved, so the review cannot be agreeing
with itself. Some recipes happen to give a fair turn; those count as misses.
"""

import random
import time
from collections import Counter
from collections.abc import Callable

import typer

import photosynthesis as ps
from photosynthesis import bots

Turn = list[ps.Action]
END = ps.Action.parse("end")
LEAST_LIGHT = 5


def pass_the_turn(state: ps.State, rng: random.Random) -> Turn:
    return [END]


def spend_at_random(state: ps.State, rng: random.Random) -> Turn:
    turn = []
    while actions := [action for action in state.legal_actions() if action != END]:
        turn.append(rng.choice(actions))
        state = state.play(turn[-1])
    return [*turn, END]


def play_like_a_beginner(state: ps.State, rng: random.Random) -> Turn:
    return bots.create("beginner", rng.getrandbits(32)).choose_turn(state)


RECIPES: dict[str, Callable[[ps.State, random.Random], Turn]] = {
    "Passing": pass_the_turn,
    "Spending all light at random": spend_at_random,
    "The beginner's turn": play_like_a_beginner,
}


def spoiled_game(seats: int, rng: random.Random) -> tuple[ps.Record, dict[int, str]]:
    """A game of strong bots with a blunder for each seat, and the blunders' recipes by ply."""
    state, bot = ps.new_game(seats), bots.create("strong", rng.getrandbits(32))
    due = {seat: (rng.randint(3, 17), rng.choice(list(RECIPES))) for seat in range(seats)}
    actions: Turn = []
    planted = {}
    while (seat := state.turn) is not None:
        turn = bot.choose_turn(state)
        if seat in due and state.round >= due[seat][0] and state.players[seat].light >= LEAST_LIGHT:
            blunder = RECIPES[due[seat][1]](state, rng)
            if Counter(blunder) != Counter(turn):
                turn, planted[len(actions)] = blunder, due.pop(seat)[1]
        for action in turn:
            state = state.play(action)
        actions += turn
    return ps.Record(players=tuple("ABCD"[:seats]), actions=tuple(actions)), planted


def blunders(games: int = 24, seed: int = 2027) -> None:
    """Print a table. The games have two, three and four players in turn."""
    rng = random.Random(seed)
    counts = {name: Counter[str]() for name in [*RECIPES, "All"]}
    slowest = guesses = 0.0
    for number in range(games):
        record, planted = spoiled_game(2 + number % 3, rng)
        started = time.process_time()
        mistakes = bots.review(record).mistakes
        slowest = max(slowest, time.process_time() - started)
        states = record.states()
        for ply, recipe in planted.items():
            named = [mistake.ply for mistake in mistakes if mistake.seat == states[ply].turn]
            for name in (recipe, "All"):
                counts[name].update(planted=1, found=ply in named, first=named[:1] == [ply])
            guesses += len(named) / record.rules.rounds

    print("| Blunder | Planted | Among the seat's three costliest turns | Its costliest |")
    print("|---|---|---|---|")
    for name, count in counts.items():
        found, first = (
            f"{count[key]} ({count[key] / max(count['planted'], 1):.0%})"
            for key in ("found", "first")
        )
        print(f"| {name} | {count['planted']} | {found} | {first} |")
    print(f"Naming as many turns at random would find {guesses / counts['All']['planted']:.0%}.")
    print(f"The slowest review took {slowest:.1f} s of CPU.")


if __name__ == "__main__":
    typer.run(blunders)
