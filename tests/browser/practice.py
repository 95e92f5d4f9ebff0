"""The practice page, as tests use it."""

import json

from tests.browser.game.table import Table
from tests.support.games import conformance_game, play

STORED_GAME = "photosynthesis.practice.game"


def open_puzzle(visit, server, puzzle, guest=None, **options):
    return Table(visit(f"{server.url}/practice#puzzle/{puzzle['id']}", guest, **options))


def play_line(table, line):
    for action in line:
        table.play(action)


def store_game(page, actions, seat):
    game = {
        "id": "a-game-of-this-browser",
        "level": "strong",
        "seat": seat,
        "species": ["oak", "spruce"],
        "rules": play([]).rules.to_dict(),
        "seed": 1,
        "acts": [[action] for action in actions],
    }
    page.evaluate(f"(game) => {{ localStorage['{STORED_GAME}'] = game }}", json.dumps(game))


def store_last_turn(page):
    """A game in which the player has only to end the turn, after which the bot has the last one."""
    actions = conformance_game(2)
    before_own_end = [ply for ply, action in enumerate(actions) if action == "end"][-2]
    store_game(page, actions[:before_own_end], play(actions[:before_own_end]).turn)


def stored_actions(page):
    game = json.loads(page.evaluate(f"localStorage['{STORED_GAME}']"))
    return [action for act in game["acts"] for action in act]
