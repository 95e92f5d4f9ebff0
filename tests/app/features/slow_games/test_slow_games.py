"""Nights and days away reach a player's games; nudges and chat lines reach the player."""

from datetime import UTC, datetime, timedelta

import pytest

from photosynthesis_server.platform import DAY, HOUR
from photosynthesis_server.platform.config.languages import translate
from tests.support.clients import Party, refusal
from tests.support.push import PushService
from tests.support.waiting import wait_for

HOURS, DAYS = {"kind": "slow", "hours": 4}, {"kind": "slow"}


def go_to_hour(server, hour):
    """Of UTC. Gives the midnight before."""
    server.advance(seconds=(hour * HOUR - server.clock()) % DAY / 1000)
    return server.clock() - hour * HOUR


def settled(party, server):
    wait_for(lambda: not server.sql("SELECT 1 FROM outbox WHERE channel = 'excuses'"))
    return party.view()["clock"]["deadline"]


def go_away(server, guest, first, last):
    today = datetime.fromtimestamp(server.clock() / 1000, UTC).date()
    days = {"first": str(today + timedelta(first)), "last": str(today + timedelta(last))}
    return guest.call("PUT", "/me/away", days | {"zone": "UTC"})


def test_each_player_has_their_own_night_and_cannot_move_it_during_their_turn(own_server):
    midnight = go_to_hour(own_server, 11)
    party = Party(own_server, start=False, pace=HOURS)
    ada, bo = party.guests
    ada.call("PATCH", "/me/slow-games", {"zone": "asia/tokyo"})
    bo.call("PATCH", "/me/slow-games", {"zone": "UTC"})
    party.start()
    assert settled(party, own_server) == midnight + 25 * HOUR
    ada.call("PATCH", "/me/slow-games", {"zone": "UTC"})
    assert settled(party, own_server) == midnight + 25 * HOUR
    for action in ("place a1", "place g4"):
        assert settled(party.play(action), own_server) == midnight + 15 * HOUR
    assert "tokyo" not in str(own_server.sql("SELECT data FROM events")).lower()


def test_days_away_hold_in_every_slow_game_also_one_that_starts_later(own_server):
    midnight = go_to_hour(own_server, 12)
    party = Party(own_server, pace=DAYS)
    ada, bo = party.guests
    assert go_away(own_server, ada, 0, 4)["days_left"] == 25
    assert settled(party, own_server) == midnight + 6 * DAY
    assert party.view()["away"] == [
        {"seat_id": 1, "begins": midnight + 12 * HOUR, "ends": midnight + 5 * DAY}
    ]

    own_server.advance(days=2)
    made = ada.post("/tables", {"seats": 2, "order": "seated", "pace": DAYS})
    bo.post(f"/invites/{made['invite']}")
    ada.post(f"/tables/{made['id']}/start")
    settled(party, own_server)
    assert ada.view(made["id"])["clock"]["deadline"] == midnight + 6 * DAY

    back = ada.call("DELETE", "/me/away")
    assert (back["away"], back["days_left"]) == (None, 28)
    assert settled(party, own_server) == own_server.clock() + DAY


def test_the_allowance_is_thirty_days_a_year_and_a_refusal_loses_nothing(own_server):
    ada = own_server.guest()
    go_to_hour(own_server, 12)
    assert {
        refusal(go_away, own_server, ada, *days) for days in ((-3, -1), (3, 2), (400, 401))
    } == {"bad_days_away"}
    planned = go_away(own_server, ada, 1, 30)
    assert (planned["days_left"], refusal(go_away, own_server, ada, 1, 31)) == (0, "too_long_away")
    assert ada.get("/me/slow-games") == planned
    own_server.advance(days=100)
    assert refusal(go_away, own_server, ada, 0, 0) == "too_long_away"

    heir = own_server.guest()
    ada.post("/recoveries", heir.post("/me/recovery") | {"merge": True})
    assert heir.get("/me/slow-games") == planned | {"away": None}
    own_server.advance(days=300)
    assert go_away(own_server, heir, 0, 0)["days_left"] == 29
    heir.call("DELETE", "/me")
    assert own_server.sql("SELECT 1 FROM absences UNION SELECT 1 FROM slow_settings") == []


@pytest.mark.slow
def test_a_nudge_and_a_players_chat_line_are_pushed(own_server):
    with PushService() as service:
        party = Party(own_server, 3, pace=DAYS)
        ada, bo, cy = party.guests
        service.serve(own_server).subscribe(ada, bo, cy)
        cy.call("PATCH", "/me/slow-games", {"chat": False})

        def pushed():
            wait_for(lambda: not own_server.sql("SELECT 1 FROM outbox WHERE channel = 'push'"))
            all_ = [service.next() for _ in range(service.received.qsize())]
            return [(each.browser, each.content["title"], each.content["body"]) for each in all_]

        bo.command(party.id, "nudge", seat_id=1)
        assert pushed() == [("Ada", "A nudge from Bo: your turn, Ada", "Ada, Bo and Cy: set-up.")]
        for guest, text in ((bo, "Well?"), (bo, "Hello?"), (own_server.guest("Eve"), "Buy now")):
            guest.command(party.id, "chat", text=text)
        assert pushed() == [("Ada", "Bo in the game of Ada, Bo and Cy", "Well?")]
        own_server.advance(minutes=6)
        bo.command(party.id, "chat", text="Still there?")
        assert [text for *_, text in pushed()] == ["Still there?"]
        own_server.advance(minutes=6)
        service.subscribe(ada, language="de")
        bo.command(party.id, "chat", phrase="well_played")
        assert [text for *_, text in pushed()] == [translate("de", "phrase.well_played")]
