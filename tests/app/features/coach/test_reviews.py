import json
import sys

import pytest

from photosynthesis_server.features.coach.reviews import Reviews
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for
from tests.support.workers import answering


def resigned(server):
    party = Party(server).play(*SETUP, "end", "end")
    assert refusal(party.host.post, f"/tables/{party.id}/review") == "not_finished"
    party.host.command(party.id, "resign")
    return party


def wait_for_review(party, condition):
    return wait_for(lambda: condition(now := party.host.get(f"/tables/{party.id}/review")) and now)


@pytest.mark.slow
def test_a_review_is_made_once_and_stored(server):
    party = resigned(server)
    path = f"/tables/{party.id}/review"
    assert party.host.get(path) == {"status": "none", "progress": 0, "review": None}
    party.host.post(path)
    done = wait_for_review(party, lambda now: now["status"] == "done")
    assert sum(done["review"]["curve"][-1]["chances"]) > 0.99
    assert party.guests[1].post(path) == done
    assert server.sql(f"SELECT attempts FROM reviews WHERE table_id = '{party.id}'") == [(1,)]


@pytest.mark.slow
def test_a_review_shows_progress_holds_up_no_bot_and_goes_on_after_a_restart(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", bot_processes=1) as server:
        server.parts[Reviews].pool.command = answering(("progress", 0.5))
        party = resigned(server)
        party.host.post(f"/tables/{party.id}/review")
        assert wait_for_review(party, lambda now: now["progress"] == 0.5)["status"] == "running"
        other = Party(server, hints=True)
        assert other.host.get(f"/tables/{other.id}/hint")["actions"]

        server.stop()
        server.clock.offset += 15_000
        server.start()
        wait_for_review(party, lambda now: now["status"] == "done")


@pytest.mark.slow
def test_a_review_that_keeps_crashing_fails_and_can_be_asked_for_again(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        pool, party = server.parts[Reviews].pool, resigned(server)
        sound, pool.command = pool.command, (sys.executable, "-c", "")
        party.host.post(f"/tables/{party.id}/review")
        wait_for_review(party, lambda now: now["status"] == "failed")
        pool.command = sound
        party.host.post(f"/tables/{party.id}/review")
        wait_for_review(party, lambda now: now["status"] == "done")


def test_a_review_that_the_first_release_stored_has_turning_points(server):
    party = resigned(server)
    mistake = {"seat": 0, "round": 1, "ply": 4, "played": ["end"], "better": ["buy seed", "end"]}
    mistakes = [mistake | {"points_lost": 2, "chance_lost": lost} for lost in (0.004, 0.005)]
    stored = json.dumps({"curve": [], "mistakes": mistakes})
    server.sql(
        f"INSERT INTO reviews (table_id, requested_at, review) VALUES ('{party.id}', 0, '{stored}')"
    )
    review = party.host.get(f"/tables/{party.id}/review")["review"]
    read = [each | {"after_played": [], "after_better": []} for each in mistakes]
    assert (review["mistakes"], review["turning_points"]) == (read, read[1:])


def test_a_position_is_assessed_unless_that_would_be_cheating(server):
    party = Party(server).play(*SETUP)
    path, trial = f"/tables/{party.id}/assessment", {"actions": SETUP, "turn": ["End"]}
    assert refusal(party.host.post, path, trial) == "hints_off"
    party.host.command(party.id, "resign")
    nobody = server.client()
    judged = nobody.post(path, trial)
    assert (len(judged["chances"]), judged["best"][-1]) == (2, "end")
    assert judged["points_lost"] > 0
    assert nobody.post(path, trial | {"turn": judged["best"]})["points_lost"] < 0.5
    assert refusal(nobody.post, path, trial | {"turn": ["end", "end"]}) == "not_one_turn"
    assert refusal(nobody.post, path, {"actions": ["end"]}) == "invalid_record_action"
