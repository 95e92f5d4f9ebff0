"""The games that every server is made to play: real ones, by four bots."""

from functools import cache
from typing import NamedTuple

import photosynthesis as ps
from photosynthesis import bots

GAMES = 10


class Script(NamedTuple):
    number: int
    actions: list[str]
    # The state before each action, and the last.
    states: list[ps.State]


@cache
def script(number: int) -> Script:
    """Any number gives one of the same few games."""
    if number >= GAMES:
        return script(number % GAMES)
    bot, actions, states = bots.create("casual", seed=number), [], [ps.new_game(4)]
    while states[-1].phase != "over":
        for action in bot.choose_turn(states[-1]):
            actions.append(str(action))
            states.append(states[-1].play(action))
    return Script(number, actions, states)
