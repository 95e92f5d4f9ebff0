"""Bots play as people would, with handicaps that follow their results."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import photosynthesis as ps
from photosynthesis_server.cli.matches import Entrant, play_match
from photosynthesis_server.tables import form
from photosynthesis_server.tables.form import Form, Showing


class Outcome(NamedTuple):
    """One game, in the order of the people and not of their seats."""

    handicaps: list[int]
    scores: list[int]
    wins: list[float]


class Passer:
    """Throws the game."""

    def choose_turn(self, state: ps.State) -> list[ps.Action]:
        return [state.legal_actions()[-1]]


class Circle(NamedTuple):
    """People who play together. Each game has its own order of seats and its own opening."""

    levels: Sequence[str]
    rules: ps.Rules
    rng: random.Random

    def play(self, handicaps: list[int], thrower: int | None = None) -> Outcome:
        people = [*map(Entrant.of_level, self.levels, handicaps)]
        if thrower is not None:
            people[thrower].make = lambda seed: Passer()
        next(play_match(people, 1, self.rules, self.rng.getrandbits(32)))
        return Outcome(handicaps, [each.points for each in people], [each.wins for each in people])

    def play_evened(
        self, forms: Sequence[Form], thrower: int | None = None
    ) -> tuple[Outcome, list[Form]]:
        game = self.play(self.handicaps_of(forms), thrower)
        showings = [*map(Showing, forms, game.handicaps, game.scores)]
        return game, form.after_game(showings, self.rules.revolutions)

    def meet(self, games: int) -> tuple[list[Outcome], list[list[Form]]]:
        """Evened games, and everyone's forms after none of them, one, two and so on."""
        outcomes, history = [], [[Form()] * len(self.levels)]
        for _ in range(games):
            outcome, forms = self.play_evened(history[-1])
            outcomes.append(outcome)
            history.append(forms)
        return outcomes, history

    def shift_by_throwing(self, forms: Sequence[Form]) -> int:
        """The furthest that any handicap moves when any one of them throws the next game."""
        thrown = [self.play_evened(forms, thrower) for thrower in range(len(forms))]
        return max(
            abs(now - was)
            for game, after in thrown
            for was, now in zip(game.handicaps, self.handicaps_of(after), strict=True)
        )

    def handicaps_of(self, forms: Sequence[Form]) -> list[int]:
        return form.handicaps_for([each.need for each in forms], self.rules.revolutions)
