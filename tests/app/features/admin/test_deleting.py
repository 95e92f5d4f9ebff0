import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.app.features.admin.support import SETUP, attempt, everything_in, refuse, succeed
from tests.support.clients import Party, refusal
from tests.support.devices import subscribe
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def delete_guest(server, guest):
    """The command waits for the server's sweep, so this hurries that along."""
    with ThreadPoolExecutor(1) as thread:
        deleting = thread.submit(succeed, server.database_url, "delete-guest", guest.id, "--yes")
        wait_for(lambda: server.advance() or deleting.done())
        deleting.result()
    server.advance()


@pytest.mark.slow
def test_a_deleted_table_is_gone_from_the_running_server(own_server, tmp_path):
    url, party, other = own_server.database_url, Party(own_server), Party(own_server)
    party.host.command(party.id, "chat", text="Hello")
    succeed(url, "seat-links", party.id, "--public-url", "https://example.org")
    link = f"https://example.org/t/{party.id.upper()}#ply=2"
    assert "No table has" in refuse(url, "delete-table", party.id[:6], "--yes")
    assert attempt(url, "delete-table", link, typed="n\n").status == 1

    with party.host.socket(party.id) as socket:
        socket.next("snapshot")
        assert "Ada, Bo" in succeed(url, "delete-table", link, typed="y\n")
        own_server.advance()
        assert socket.closing() == (4404, "unknown_table")
    assert refusal(party.view) == "unknown_table"
    assert party.id not in json.dumps(everything_in(url, tmp_path))
    other.play("place a1")


@pytest.mark.slow
def test_a_deleted_guest_leaves_no_name_and_the_games_go_on(own_server, tmp_path):
    url = own_server.database_url
    ada, zed = own_server.guest("Ada"), own_server.guest("Zed-1")

    def table_of(host, *others, start=True, seats=2):
        made = host.post("/tables", {"seats": seats, "order": "seated"})
        for guest in others:
            guest.post(f"/invites/{made['invite']}")
        if start:
            host.post(f"/tables/{made['id']}/start")
        return made["id"]

    playing = table_of(zed, ada)
    for guest, action in zip((zed, ada, zed, ada), SETUP, strict=True):
        guest.act(playing, action)
    zed.command(playing, "set_seat", seat_id=1, name="Zed-2")
    zed.command(playing, "ask_abandon")
    for guest, text in ((zed, "Zed-3"), (ada, "Hello"), (zed, "Zed-4")):
        guest.command(playing, "chat", text=text)
    finished = table_of(ada, zed)
    zed.command(finished, "resign")
    for guest in (ada, zed):
        guest.command(finished, "play_again")
    lobby = table_of(zed, ada, start=False, seats=3)
    zed.command(lobby, "add_seat", name="Zed-5")
    left = table_of(ada, zed, start=False)
    zed.post(f"/tables/{left}/leave")
    asked = table_of(ada, start=False)
    ada.post(f"/tables/{asked}/bots", {"level": "casual"})
    zed.command(asked, "ask_seat", seat_id=2)
    handed_over = table_of(ada, zed)
    own_server.guest("Cy").command(handed_over, "ask_seat", seat_id=2)
    ada.command(
        handed_over, "answer", request_id=ada.view(handed_over)["requests"][0]["id"], agree=True
    )
    watched = table_of(ada, start=False)
    zed.post("/me/links")
    subscribe(own_server, zed, "Zed-6")

    with ada.socket(playing) as follower, zed.socket(watched) as zeds:
        follower.next("chat")
        zeds.until_present(watching=1)
        delete_guest(own_server, zed)
        assert zeds.closing() == (4401, "bad_token")

        view = follower.until(lambda view: view["game"]["turn"] == 1)
        assert [(s["name"], s["guest"]) for s in view["seats"]] == [
            ("Former player", None),
            ("Ada", ada.id),
        ]
        assert (view["host"], view["requests"]) == (ada.id, [])
        with ada.socket(playing) as newcomer:
            said = [(line["name"], line["text"]) for line in newcomer.next("chat")["messages"]]
        assert said == [("Ada", "Hello"), ("Former player", "[deleted]")]
        ada.command(playing, "chat", text="Still here")
        assert follower.next("chat")["messages"][0]["number"] == 4

    assert refusal(zed.get, "/me") == "bad_token"
    stored = everything_in(url, tmp_path)
    assert "Zed-" not in json.dumps(stored)
    private = ("guests", "tokens", "links", "push_subscriptions", "members")
    assert zed.id not in json.dumps([stored[name] for name in private])
    assert succeed(url, "verify") == "Checked 8 tables: none damaged.\n"
    assert ada.view(finished)["result"]["winners"] == [0]

    at_rest = (playing, finished, lobby, left, asked, handed_over)
    remembered = [ada.view(table) for table in at_rest]
    own_server.stop()
    with ServerThread(url) as restarted:
        assert [ada.at(restarted).view(table) for table in at_rest] == remembered
        ada.at(restarted).act(playing, "end")


@pytest.mark.slow
def test_every_process_lets_go_of_a_deleted_guest(postgres):
    url = postgres.new_database()
    with ServerThread(url) as one, ServerThread(url) as other:
        party = Party(one)
        ada, bo = party.guests
        with ada.socket(party.id) as adas, bo.at(other).socket(party.id) as bos:
            adas.until_present(ada, bo)
            delete_guest(other, bo)
            assert bos.closing() == (4401, "bad_token")
            view = adas.until(lambda view: view["seats"][1]["guest"] is None)
        assert view["seats"][1]["name"] == "Former player"
        assert view == ada.at(other).view(party.id)


def test_a_damaged_table_stops_the_deletion_until_it_is_dealt_with(own_server):
    url, party = own_server.database_url, Party(own_server)
    own_server.stop()
    own_server.sql("UPDATE events SET kind = 'lost' WHERE version = 3")
    assert "No guest has" in refuse(url, "delete-guest", "Ada", "--yes")
    assert f"{party.id} does not replay" in refuse(url, "delete-guest", party.host.id, "--yes")
    succeed(url, "delete-table", party.id, "--yes")
    succeed(url, "delete-guest", f" {party.host.id.upper()} ", typed="y\n")
    assert own_server.sql("SELECT name FROM guests") == [("Bo",)]
