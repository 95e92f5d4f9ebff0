import re
import sys
from collections import Counter

import pytest
import typer
from typer.testing import CliRunner

import photosynthesis as ps
from photosynthesis_server.cli.arena import arena
from photosynthesis_server.cli.matches import Entrant, play_match

OWN_BOTS = """
class Idle:
    def choose_turn(self, state):
        return [state.legal_actions()[-1]]

class Seeded(Idle):
    def __init__(self, seed):
        assert isinstance(seed, int)

class Texts(Idle):
    def choose_turn(self, state):
        return [str(state.legal_actions()[-1]).upper()]

class Crashing:
    def choose_turn(self, state):
        return 1 / 0

class Tiring(Idle):
    made = 0
    def __init__(self):
        Tiring.made += 1
        assert Tiring.made < 4

class Cheating:
    def choose_turn(self, state):
        return ["place d4"]

class Silent:
    def choose_turn(self, state):
        pass

class Unfinished:
    def choose_turn(self, state):
        return []

class Greedy:
    def choose_turn(self, state):
        return [state.legal_actions()[-1], "end"]

class Needy(Idle):
    def __init__(self, depth):
        pass

class Aimless:
    pass
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS, encoding="utf-8-sig")
    (tmp_path / "broken.py").write_text("def oops(:\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    app = typer.Typer()
    app.command()(arena)
    yield lambda line: CliRunner().invoke(app, line.split())
    sys.modules.pop("own_bots", None)


class Idle:
    def __init__(self, seed):
        pass

    def choose_turn(self, state):
        return [state.legal_actions()[-1]]


def test_a_level_beats_a_users_class_and_the_table_says_how_surely(run):
    result = run("Beginner own_bots.py:Idle --games 3")
    assert result.exit_code == 0
    assert "4 games" in result.stdout
    assert re.search(r"beginner\W+4\W+100%\W+51% to 100%.* ms", result.stdout)
    assert re.search(r"own_bots.py:Idle\W+0\W+0%\W+0% to 49%\W+6\.0", result.stdout)
    assert "Playing" in result.stderr


def test_classes_come_from_modules_take_seeds_and_may_answer_in_text(run):
    result = run(
        "own_bots:Seeded own_bots:Texts own_bots:Idle --games 1 "
        "--revolutions 4 --shade-blocks --last-light"
    )
    assert (result.exit_code, "3 games" in result.stdout) == (0, True)


def test_each_bot_keeps_its_handicap_in_every_seat_of_a_short_game(run):
    result = run("own_bots:Idle own_bots:Texts --games 2 --revolutions 2 --handicaps 0,9")
    assert re.search(r"own_bots:Texts \+9\W", result.stdout)
    entrants = [Entrant("A", Idle), Entrant("B", Idle, handicap=9)]
    for record in play_match(entrants, 2, ps.Rules(revolutions=2), seed=1):
        assert dict(zip(record.players, record.handicaps, strict=True)) == {"A": 0, "B": 9}


@pytest.mark.parametrize("handicaps", ["9", "0,9,0", "0,37", "0,-1", "0,much", ","])
def test_handicaps_are_one_number_for_each_bot(run, handicaps):
    result = run(f"casual casual --handicaps {handicaps}")
    assert (result.exit_code, "Give 2 handicaps from 0 to 36" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("entrant", "complaint"),
    [
        ("wizard", '"wizard" is not a bot. Name a level (beginner, novice'),
        ("own_bots.py", "path/file.py:Class"),
        ("missing.py:Idle", "There is no file missing.py"),
        ("missing:Idle", "No module named 'missing'"),
        ("broken.py:Idle", "broken.py could not be loaded: SyntaxError"),
        ("own_bots.py:Missing", "own_bots.py has no class Missing"),
        ("own_bots.py:Aimless", "needs a method choose_turn"),
        ("own_bots.py:Needy", "could not be made: TypeError"),
        ("own_bots.py:Crashing", "In game 1, round 1, own_bots.py:Crashing crashed: ZeroDivision"),
        ("own_bots.py:Crashing", "return 1 / 0"),
        ("own_bots.py:Cheating", 'played "place d4": A starting tree goes on a 1-leaf space'),
        ("own_bots.py:Silent", "returned NoneType, not a list of actions"),
        ("own_bots.py:Unfinished", "did not finish its turn"),
        ("own_bots.py:Greedy", 'played "end" after its turn was over'),
    ],
)
def test_a_bad_entrant_is_named_with_the_cause(run, entrant, complaint):
    result = run(f"own_bots:Idle {entrant}")
    assert result.exit_code == 1
    assert complaint in result.stderr


def test_a_match_cut_short_shows_its_finished_games(run):
    result = run("own_bots:Idle own_bots:Tiring")
    assert (result.exit_code, "3 games" in result.stdout) == (1, True)


@pytest.mark.parametrize("line", ["casual", "casual " * 5, "casual casual --games 0"])
def test_a_match_needs_two_to_four_bots_and_a_game(run, line):
    assert run(line).exit_code == 2


def test_each_opening_is_played_from_every_seat_and_a_seed_repeats_the_match():
    def match(seed):
        entrants = [Entrant(name, Idle) for name in "ABC"]
        return entrants, list(play_match(entrants, 6, ps.Rules(), seed))

    entrants, records = match(5)
    seatings = Counter((r.actions[:3], *seat) for r in records for seat in enumerate(r.players))
    assert (len(seatings), len({record.actions[:3] for record in records})) == (2 * 3 * 3, 2)
    assert sum(entrant.wins for entrant in entrants) == pytest.approx(6)
    assert records == match(5)[1] != match(6)[1]


def test_the_interval_is_wilsons():
    assert Entrant("A", Idle, games=100, wins=70).interval() == pytest.approx(
        (0.6042, 0.7811), abs=1e-4
    )
