"""Bots against each other, with the luck of seats and openings evened out."""

import math
import random
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import photosynthesis as ps
from photosynthesis import bots

_Z_95 = 1.96


class EntrantError(Exception):
    """An entrant cannot be loaded, crashed, or broke the rules."""


@dataclass
class Entrant:
    """A bot in a match, and how it has done so far. A shared win is split."""

    name: str
    make: Callable[[int], bots.Bot]  # from a seed, once a game
    handicap: int = 0
    games: int = 0
    wins: float = 0
    points: int = 0
    turn_seconds: list[float] = field(default_factory=list)  # of processor time

    @classmethod
    def of_level(cls, level: str, handicap: int = 0) -> "Entrant":
        return cls(level, partial(bots.create, level), handicap)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        rate, spread = self.wins / self.games, _Z_95**2 / self.games
        reach = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
        low, high = ((rate + spread / 2 + side * reach) / (1 + spread) for side in (-1, 1))
        return max(0, low), min(1, high)


def play_match(
    entrants: Sequence[Entrant], games: int, rules: ps.Rules, seed: int
) -> Iterator[ps.Record]:
    """Play the games, keeping the entrants' tallies, and yield each one's record.

    In an opening, every seat's first tree is placed at random. It is played once with each
    entrant in each seat.
    """
    rng, count = random.Random(seed), len(entrants)
    for number in range(games):
        if number % count == 0:
            seated = rng.sample(entrants, count)
            opening = rng.sample(ps.new_game(count).legal_actions(), count)
        seated = [*seated[1:], seated[0]]
        yield _play_game(seated, opening, rules, rng, number + 1)


def _play_game(
    seated: list[Entrant],
    opening: list[ps.Action],
    rules: ps.Rules,
    rng: random.Random,
    number: int,
) -> ps.Record:
    handicaps = tuple(entrant.handicap for entrant in seated)
    state, actions = ps.new_game(len(seated), rules, handicaps), list(opening)
    for action in opening:
        state = state.play(action)
    players = []
    for entrant in seated:
        try:
            players.append(entrant.make(rng.getrandbits(32)))
        except (Exception, SystemExit) as error:
            raise EntrantError(f"{entrant.name} could not be made: {describe(error)}") from error

    while state.turn is not None:
        entrant = seated[state.turn]
        where = f"In game {number}, round {state.round}, {entrant.name}"
        started = time.process_time()
        try:
            turn = players[state.turn].choose_turn(state)
        except (Exception, SystemExit) as error:
            raise EntrantError(f"{where} crashed: {describe(error)}") from error
        entrant.turn_seconds.append(time.process_time() - started)
        state = _play_turn(state, turn, where)
        actions += [ps.Action.parse(str(action)) for action in turn]

    for seat, entrant in enumerate(seated):
        entrant.games += 1
        entrant.wins += (seat in state.winners) / len(state.winners)
        entrant.points += state.players[seat].score
    return ps.Record(
        players=tuple(entrant.name for entrant in seated),
        rules=rules,
        handicaps=handicaps,
        actions=tuple(actions),
        result=ps.Result("completed", state.winners),
    )


def _play_turn(state: ps.State, turn: object, where: str) -> ps.State:
    if not isinstance(turn, list | tuple):
        raise EntrantError(f"{where} returned {type(turn).__name__}, not a list of actions.")
    finished = False
    for action in turn:
        if finished:
            raise EntrantError(f'{where} played "{action}" after its turn was over.')
        try:
            after = state.play(action)
        except ps.GameError as error:
            raise EntrantError(f'{where} played "{action}": {error}\n\n{state}') from error
        finished = ps.Action.parse(str(action)).verb in ("place", "end")
        state = after
    if not finished:
        raise EntrantError(f'{where} did not finish its turn with "end" (in set-up, a "place").')
    return state


def describe(error: BaseException) -> str:
    """An error in someone's code, with the lines of that code that led to it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "photosynthesis_server" not in frame.filename and "importlib" not in frame.filename
    ]
    lines = "".join(traceback.format_list(frames[-5:]))
    return f"{type(error).__name__}: {error}\n{lines}".rstrip()
