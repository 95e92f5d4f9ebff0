"""Standings as a projection: each game counts once, whatever happens around it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.groups import standings
from photosynthesis_server.platform.storage.database import Unavailable
from photosynthesis_server.rooms.store import TableStore
from tests.app.features.admin.support import succeed
from tests.support.clients import Party, refusal
from tests.support.games import conformance_game, play
from tests.support.groups import Circle
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE, wait_for

TO_COUNT = "SELECT 1 FROM outbox WHERE channel = 'standings'"


def counted_anew(circle):
    circle.server.sql(f"DELETE FROM group_tallies WHERE group_id = '{circle.id}'")
    return circle.read("/standings")


def test_a_season_counts_from_its_start_and_all_time_stays(server):
    circle = Circle(server, 3)
    ada, bo, _ = circle.guests
    circle.duel(ada, bo)
    assert circle.results(span="season") == {"Ada": (1, 1), "Bo": (1, 0), "Cy": (0, 0)}
    server.clock.offset += 1
    ada.post(f"{circle.path}/season")
    circle.duel(bo, ada)
    assert [*circle.results(span="season").items()] == [
        ("Bo", (1, 1)),
        ("Ada", (1, 0)),
        ("Cy", (0, 0)),
    ]
    assert circle.results() == {"Ada": (2, 1), "Bo": (2, 1), "Cy": (0, 0)}


@pytest.mark.slow
def test_ones_own_results_need_no_group(server):
    actions = conformance_game(2)
    party, final = Party(server).play(*actions), play(actions)
    ada, score = party.host, final.players[0].score
    first, party.id = party.id, party.rematch()
    party.guests[1].command(party.begin().id, "resign")
    party.id = first
    ada.post("/records", ada.get(f"/tables/{party.id}/record"))
    assert ada.get("/me/results") == {
        "games": 2,
        "wins": 1 + (0 in final.winners),
        "mean_score": score,
        "best_score": score,
        "best_table": party.id,
        "best_handicap": 0,
        "bots": [],
    }
    scores = {table["id"]: table["scores"] for table in ada.get("/me/tables")["tables"]}
    assert scores[party.id] == [player.score for player in final.players]


@pytest.mark.slow
def test_a_game_whose_commit_went_unanswered_counts_once(server, monkeypatch):
    circle = Circle(server)
    party, append = circle.table(*circle.guests).begin(), server.parts[TableStore].log.append

    async def unanswered(entry):
        await append(entry)
        raise Unavailable(ConnectionResetError())

    with monkeypatch.context() as patch:
        patch.setattr(server.parts[TableStore].log, "append", unanswered)
        assert refusal(party.host.command, party.id, "resign", "once") == "unavailable"
    party.host.command(party.id, "resign", "once")
    assert circle.results() == {"Ada": (1, 0), "Bo": (1, 1)}


@pytest.mark.slow
def test_games_that_end_in_two_processes_while_both_count(pair):
    circle = Circle(pair[0])
    parties = [circle.table(*circle.guests).begin() for _ in range(8)]

    def resign_and_look(number):
        guest = circle.guests[number % 2].at(pair[number // 2 % 2])
        refusal(guest.command, parties[number // 2].id, "resign")
        guest.get(f"{circle.path}/standings")

    with ThreadPoolExecutor(8) as pool:
        [*pool.map(resign_and_look, range(16))]
    games, wins = zip(*circle.results().values(), strict=True)
    assert (games, sum(wins)) == ((8, 8), 8)
    assert circle.read("/standings") == counted_anew(circle)


@pytest.mark.slow
def test_an_earlier_game_that_is_stored_during_a_count_is_not_missed(server, monkeypatch):
    circle = Circle(server)
    ada, bo = circle.guests
    late = circle.table(ada, bo).begin()
    server.clock.offset += 10
    counted, stored, save = threading.Event(), threading.Event(), standings.Tallies._save

    async def slow_save(*arguments):
        counted.set()
        await asyncio.to_thread(stored.wait, PATIENCE)
        await save(*arguments)

    wait_for(lambda: not server.sql(TO_COUNT))
    monkeypatch.setattr(standings.Tallies, "_save", slow_save)
    circle.duel(ada, bo)
    assert counted.wait(PATIENCE)
    # As in a process whose clock is a little behind.
    server.clock.offset -= 5
    ada.command(late.id, "resign")
    server.clock.offset += 5
    stored.set()
    wait_for(lambda: not server.sql(TO_COUNT))
    assert circle.results()["Ada"] == (2, 1)


def test_a_games_end_has_its_standings_stored_with_nobody_asking(server):
    circle = Circle(server)
    game = circle.duel(*circle.guests)
    last = f"SELECT last_table FROM group_tallies WHERE group_id = '{circle.id}'"
    assert wait_for(lambda: server.sql(last)) == [(game.id,)]


@pytest.mark.slow
def test_the_same_figures_after_a_rebuild_a_backup_and_a_deletion(
    new_database, tmp_path, monkeypatch
):
    monkeypatch.setattr(standings, "_PAGE", 2)
    with ServerThread(url := new_database()) as server:
        circle = Circle(server, 3)
        ada, bo, cy = circle.guests
        games = []
        for winner, loser in ((ada, bo), (cy, ada), (bo, cy), (ada, cy), (ada, bo)):
            games.append(circle.duel(winner, loser))
            circle.results()
        circle.give_place(cy, to=server.guest("Cy again"))
        before = circle.read("/standings")
        server.sql("UPDATE tables SET group_id = NULL")
        server.sql("DELETE FROM results")
        server.sql("UPDATE group_tallies SET tally = '{}'")
        succeed(url, "rebuild")
        assert circle.read("/standings") == before

        succeed(url, "backup", tmp_path / "all.backup")
        succeed(other := new_database(), "restore", tmp_path / "all.backup")
        with ServerThread(other) as restored:
            for part in ("", "/tables", "/standings"):
                assert ada.at(restored).get(circle.path + part) == circle.read(part)

        succeed(url, "delete-table", games[0].id, "--yes")
        assert circle.results() == {"Ada": (3, 2), "Bo": (2, 1), "Cy again": (3, 1)}
        assert circle.read("/standings") == counted_anew(circle)
