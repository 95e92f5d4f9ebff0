import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.coach.chances import Estimates
from tests.support.clients import Party, refusal
from tests.support.games import SETUP


@pytest.fixture
def jobs(server, monkeypatch):
    asked, pool = [], server.parts[Estimates].pool
    run = pool.run
    server.parts[Estimates]._bodies.clear()
    monkeypatch.setattr(pool, "run", lambda *job: asked.append(job) or run(*job))
    return asked


@pytest.mark.slow
def test_they_are_worked_out_once_a_turn_and_only_when_asked_for(server, jobs):
    party = Party(server).play(*SETUP)
    path = f"/tables/{party.id}/chances"
    assert jobs == []
    with ThreadPoolExecutor() as crowd:
        first, *others = crowd.map(lambda _: server.client().get(path), range(5))
    assert others == [first] * 4
    assert (first["round"], first["turn"]) == (1, 0)
    assert sum(first["chances"]) == pytest.approx(1, abs=0.002)
    party.play("buy seed")
    assert (server.client().get(path), len(jobs)) == (first, 1)
    party.play("end", "end", "end")
    assert (server.client().get(path)["round"], len(jobs)) == (2, 2)


def test_the_seated_need_hints_and_the_host_can_forbid_them_until_the_end(server):
    party = Party(server, hints=False).play(*SETUP)
    path, watcher = f"/tables/{party.id}/chances", server.guest()
    assert refusal(party.host.get, path) == "hints_off"
    assert len(watcher.get(path)["chances"]) == 2
    party.host.command(party.id, "configure", options={"chances": False})
    assert refusal(watcher.get, path) == "chances_off"
    party.host.command(party.id, "resign")
    assert len(party.host.get(path)["chances"]) == 2


def test_a_lobby_has_none(server):
    party = Party(server, start=False)
    assert refusal(server.client().get, f"/tables/{party.id}/chances") == "not_started"


def test_a_full_queue_or_a_crash_is_refused_and_the_next_request_tries_again(server, monkeypatch):
    path, pool = f"/tables/{Party(server).id}/chances", server.parts[Estimates].pool
    server.parts[Estimates]._bodies.clear()
    with monkeypatch.context() as patch:
        patch.setattr(Estimates, "most_waiting", 0)
        assert refusal(server.client().get, path) == "bots_busy"
    with monkeypatch.context() as patch:
        patch.setattr(pool, "_idle", [])
        patch.setattr(pool, "command", (sys.executable, "-c", ""))
        assert refusal(server.client().get, path) == "bots_busy"
    assert len(server.client().get(path)["chances"]) == 2
