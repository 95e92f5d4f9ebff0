import asyncio
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.features.bots import players
from photosynthesis_server.features.bots.players import Players
from photosynthesis_server.features.bots.thinking import choose
from photosynthesis_server.features.timers.scheduler import Scheduler
from photosynthesis_server.platform.clock import DAY
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.platform.jobs.process_pool import ProcessPool
from photosynthesis_server.tables.model import Moves
from tests.support.clients import Party, play_until_it_counts, refusal
from tests.support.games import SETUP, play
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for
from tests.support.workers import answering

STALLING = (sys.executable, "-c", "import sys; sys.stdin.read()")


def against_a_bot(server, level="casual", **options):
    party = Party(server, 1, start=False, **options)
    party.host.post(f"/tables/{party.id}/bots", {"level": level})
    party.start()
    return party


def play_idly(socket, until):
    """Place, and then end each turn at once."""
    while not until(view := socket.until(lambda view: until(view) or view["game"]["turn"] == 0)):
        assert socket.command("act", step=view["step"], actions=view["legal"][-1:])["type"] == "ack"
    return view


@pytest.mark.slow
def test_a_bot_plays_each_of_its_turns_once_with_two_servers_running(pair):
    party = against_a_bot(pair[0])
    with party.host.at(pair[1]).socket(party.id) as socket:
        view = play_idly(socket, lambda view: view["status"] == "finished")
    ends = [
        entry["round"] for entry in view["log"] if entry["seat"] == 1 and "end" in entry["actions"]
    ]
    assert ends == list(range(1, 19))
    assert view["result"]["winners"] == [1]


@pytest.mark.slow
def test_a_turn_that_was_interrupted_by_a_restart_goes_on_at_once(new_database):
    with ServerThread(new_database()) as server:
        server.parts[Players].pool.command = STALLING
        party = against_a_bot(server).play("place a1")
        wait_for(lambda: server.sql("SELECT 1 FROM tables WHERE claimed_until > 0"))
        server.stop()
        assert server.sql("SELECT claimed_until FROM tables") == [(0,)]
        # As a server that was killed would leave it.
        server.sql(f"UPDATE tables SET claimed_until = {server.clock() + DAY}")
        server.start()
        with party.host.socket(party.id) as socket:
            assert len(socket.until(lambda view: view["game"]["turn"] == 0)["log"]) == 2


def test_a_claim_that_is_renewed_after_its_release_stays_free(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        party = Party(server, 2)
        server.call(server.parts[Scheduler]._set_claims([party.id], server.clock() + DAY))
        assert server.sql("SELECT claimed_until FROM tables") == [(0,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        (sys.executable, "-c", "raise SystemExit(1)"),
        STALLING,
        answering(*[("answer", {"actions": ["place z9"]})] * 3),
    ],
    ids=["crashes", "overruns", "cheats"],
)
def test_a_failing_bot_falls_back_to_a_quick_legal_turn(tmp_path, command, caplog):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        server.parts[Players].pool.command = command
        if command == STALLING:
            server.parts[Players].pool.patience = 0.1
        party = against_a_bot(server, "expert")
        with party.host.socket(party.id) as socket:
            view = play_idly(socket, lambda view: view["game"]["round"] == 2)
    assert [entry["actions"] for entry in view["log"] if entry["seat"] == 1][:3] == [
        ["place g3"],
        ["place g1"],
        ["grow g3"],
    ]
    # As `level`, it would replace the line's own level in a JSON log.
    warning = next(record for record in caplog.records if record.msg.startswith("bot failed"))
    assert warning.fields["bot"] == "expert"


def test_a_quick_turn_is_always_legal():
    state = ps.new_game(4, ps.Rules(shade_blocks=True))
    while state.phase != "over":
        for action in players.quick_turn(state):
            state = state.play(action)
    assert any(player.tokens for player in state.players)


def test_a_bot_pauses_before_each_act_and_buys_with_what_follows(tmp_path):
    waits = []

    async def wait(seconds):
        waits.append(seconds)

    turns = ["place g4"], ["place d7"], ["buy seed", "plant g4 f4", "end"], ["end"]
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", bot_pause=10) as server:
        server.parts[Players].pool.command = answering(
            *(("answer", {"actions": turn}) for turn in turns)
        )
        server.parts[Players].sleep = wait
        party = against_a_bot(server)
        with party.host.socket(party.id) as socket:
            for step, action in ((0, "place a1"), (2, "place d1"), (4, "end")):
                socket.until(lambda view, step=step: view["step"] == step)
                socket.command("act", step=step, actions=[action])
            log = socket.until(lambda view: view["step"] == 8)["log"]
    assert [entry["actions"] for entry in log[5:7]] == [["buy seed", "plant g4 f4"], ["end"]]
    assert len(waits) == 5
    assert 0 < max(waits) <= 10


def test_the_pool_is_bounded_and_thinks_at_low_priority():
    async def think():
        pool, game = ProcessPool(2, 60), ps.new_game()
        await asyncio.gather(*(pool.run(choose, game, "beginner", False, 0) for _ in range(5)))
        priorities = [os.getpriority(os.PRIO_PROCESS, process.pid) for process in pool._idle]
        await pool.close()
        return priorities

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, think()).result() == [min(19, os.nice(0) + 10)] * 2


def test_under_load_turns_share_the_time_and_a_hint_goes_before_those_that_wait(monkeypatch):
    monkeypatch.setattr(players, "time", SimpleNamespace(monotonic=lambda: 100))
    game, jobs = ps.new_game(), []

    async def answer(job, _progress):
        _, (*_, explain, until) = pickle.loads(job)
        jobs.append(("hint" if explain else "turn", until - 100))
        await asyncio.sleep(0)
        return "answer", {"actions": ["place a1"]}

    async def crowd():
        bots_here = Players(Settings(bot_processes=1))
        bots_here.pool._run = answer
        turns = [bots_here._choose("expert", game) for _ in range(21)]
        await asyncio.gather(*turns, bots_here.hint(SimpleNamespace(game=game, moves=Moves())))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, crowd()).result()
    kinds, seconds = zip(*jobs[:3], strict=True)
    assert kinds == ("turn", "hint", "turn")
    assert seconds == pytest.approx([1.2, 1.2 / 22, 1.2 / 21])
    assert len(jobs) == 22


def test_every_level_takes_a_seat_and_a_guests_record_against_it_is_kept(server):
    ada = server.guest("Ada")
    for level in bots.LADDER:
        table = ada.post("/tables", {"seats": 2, "bots": [level.upper()]})["id"]
        assert ada.get(f"/tables/{table}")["view"]["seats"][1]["bot"] == level
    for level in ("skilled", "novice", "skilled"):
        table = ada.post("/tables", {"seats": 2, "bots": [level], "start": True})["id"]
        play_until_it_counts(ada, table)
        ada.command(table, "resign")
    assert ada.get("/me/results")["bots"] == [
        {"level": "novice", "games": 1, "wins": 0},
        {"level": "skilled", "games": 2, "wins": 0},
    ]


def test_a_hint_is_a_whole_legal_turn_with_a_reason(server):
    party = Party(server, hints=True).play(*SETUP)
    hint = party.host.get(f"/tables/{party.id}/hint")
    assert (hint["step"], play([*SETUP, *hint["actions"]]).turn) == (4, 1)
    assert hint["reasons"][0]["message"]
    assert refusal(party.guests[1].get, f"/tables/{party.id}/hint") == "not_your_turn"


def test_hints_are_on_by_default_only_against_bots(server):
    assert against_a_bot(server).view()["options"]["hints"] is True
    assert against_a_bot(server, hints=False).view()["options"]["hints"] is False
    friends = Party(server)
    friends.host.command(friends.id, "remove", guest=friends.guests[1].id)
    assert refusal(friends.host.get, f"/tables/{friends.id}/hint") == "hints_off"


def test_a_bot_plays_for_who_leaves_until_they_take_the_seat_back(server):
    party = Party(server).play(*SETUP)
    ada, bo = party.guests
    with bo.socket(party.id) as socket:
        ada.post(f"/tables/{party.id}/leave")
        view = socket.until(lambda view: view["game"]["turn"] == 1)
    assert (view["seats"][0]["bot"], view["host"]) == ("strong", bo.id)
    ada.command(party.id, "reclaim", seat_id=party.seat_id(ada))
    party.play("end", "end", "end")
    bo.command(party.id, "resign")
    result = {"reason": "resigned", "winners": [0], "replaced": [0]}
    assert party.view()["result"] == ada.get(f"/tables/{party.id}/record")["result"] == result
