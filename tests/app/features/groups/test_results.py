"""Every list, figure and post tells of a game alike, and nobody can take one from another."""

import io
import json
import zipfile

import pytest

from photosynthesis_server.platform import Refusal
from photosynthesis_server.platform.outbox.worker import BACK_OFF
from photosynthesis_server.rooms import TableStore
from photosynthesis_server.tables.events import Grouped
from tests.support.clients import Party, refusal
from tests.support.games import conformance_game, opening, play
from tests.support.groups import Channel, Circle
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def own_results(guest):
    results = guest.get("/me/results")
    return results["games"], results["wins"]


def own_tables(guest):
    return [table["id"] for table in guest.get("/me/tables")["tables"]]


def hand_over(party, seat_id, asker, voter):
    asker.command(party.id, "ask_seat", seat_id=seat_id)
    request = voter.view(party.id)["requests"][0]["id"]
    voter.command(party.id, "answer", request_id=request, agree=True)


def test_history_lists_standings_and_the_post_agree_after_a_stand_in_finishes(new_database):
    with Channel() as channel, ServerThread(new_database(), webhook_origins=channel.url) as server:
        circle, actions = Circle(server), conformance_game(2)
        final = play(actions)
        (best,) = final.winners
        leaver, other = circle.guests[best], circle.guests[1 - best]
        party = circle.table(*circle.guests, bot_speed="instant")
        last_turn = max(n for n in range(len(actions)) if play(actions[:n]).turn != best) + 1
        party.play(*actions[: min(last_turn, len(actions) - 1)])
        circle.admin.call("PUT", f"{circle.path}/webhook", {"url": channel.url, "format": "slack"})
        leaver.command(party.id, "leave")
        if last_turn == len(actions):
            other.act(party.id, "end")
        post, view = channel.next()["text"], party.view()

        assert (view["game"]["winners"], view["result"]["winners"]) == ([best], [1 - best])
        for (listed,) in (circle.read("/tables")["tables"], other.get("/me/tables")["tables"]):
            assert (listed["result"], listed["results"]) == (view["result"], view["results"])
        assert circle.results() == {other.name: (1, 1), leaver.name: (1, 0)}
        assert (own_results(other), own_results(leaver)) == ((1, 1), (1, 0))
        assert post.startswith(f"{other.name} won. Final score: {other.name} ")
        assert f"{leaver.name} left the game to a bot." in post


def test_a_game_that_is_resigned_before_it_began_counts_nowhere(server):
    circle = Circle(server)
    ada, bo = circle.guests
    party = circle.table(ada, bo)
    ada.command(party.id, "resign")
    assert (circle.results(), own_results(bo)) == ({"Ada": (0, 0), "Bo": (0, 0)}, (0, 0))
    assert [seat["wins"] for seat in ada.view(party.rematch())["seats"]] == [0, 0]


@pytest.mark.parametrize("when", ["before the end", "after the end"])
def test_a_finished_game_stays_with_a_player_who_is_removed(server, when):
    circle = Circle(server)
    ada, bo = circle.guests
    party = circle.table(ada, bo, spectators=False).begin()
    commands = [("remove", {"guest": bo.id}), ("resign", {})]
    for command, fields in commands if when == "before the end" else reversed(commands):
        ada.command(party.id, command, **fields)
    assert (own_tables(bo), own_results(bo)) == ([party.id], (1, 1))
    assert circle.results() == {"Ada": (1, 0), "Bo": (1, 1)}
    with zipfile.ZipFile(io.BytesIO(bo.request("GET", "/me/games").content)) as games:
        assert [*map(json.loads, map(games.read, games.namelist()))] == [
            bo.get(f"/tables/{party.id}/record")
        ]

    ada.command(party.id, "chat", text="He is gone")
    assert refusal(bo.get, f"/tables/{party.id}/chat") == "removed"
    assert refusal(bo.command, party.id, "chat", text="Am I?") == "removed"
    with bo.socket(party.id) as bos, ada.socket(party.id) as adas:
        assert adas.until_present(ada)["spectators"] == []
        for command, fields in (("chat", {"text": "Good"}), ("mute", {})):
            adas.command(command, **fields)
        bos.until(lambda view: view["muted"]["spectators"])
    assert "chat" not in {message["type"] for message in bos.seen}


def test_a_loser_who_deletes_themselves_leaves_the_winner_the_win_and_the_rating(server):
    circle = Circle(server)
    ada, bo = circle.guests
    circle.duel(ada, bo)
    party = circle.table(ada, bo).begin()
    bo.call("DELETE", "/me")
    wait_for(lambda: party.view()["seats"][1]["bot"])
    ada.command(party.id, "ask_abandon")
    assert (circle.results(), own_results(ada)) == ({"Ada": (2, 2)}, (2, 2))


def test_the_hosts_second_browser_gains_nothing_by_the_leaders_seat(server):
    circle, spare = Circle(server), server.guest("Spare")
    ada, bo = circle.guests
    party = circle.table(ada, bo, spectators=False).begin()
    with bo.socket(party.id) as socket:
        socket.receive()
        hand_over(party, 2, spare, ada)
        assert party.view()["seats"][1]["guest"] == bo.id
    with ada.socket(party.id) as socket:
        socket.until_present(ada)
    hand_over(party, 2, spare, ada)
    assert own_tables(bo) == [party.id]
    spare.command(party.id, "resign")
    assert circle.results() == {"Ada": (0, 0), "Bo": (0, 0)}
    bo.command(party.id, "vouch", agree=False)
    assert (circle.results(), own_tables(spare)) == ({"Ada": (1, 0), "Bo": (1, 1)}, [])


def test_a_game_comes_along_when_it_ends_without_the_outsider_who_had_a_seat(server, monkeypatch):
    party, spare = Party(server), server.guest("Spare")
    ada, bo = party.guests
    bo.command(party.id, "resign")
    first, party.id = party.id, party.rematch()
    group = ada.post("/groups", {"name": "Two", "table": first})
    spare.post(f"/group-invites/{ada.get('/groups/' + group['id'])['invite']}")
    hand_over(party.begin(), party.seat_id(bo), spare, ada)
    waiting = f"SELECT attempts FROM outbox WHERE recipient = '{group['id']}'"
    wait_for(lambda: not server.sql(waiting))

    # The database is away for the first try.
    store, failed = server.parts[TableStore], []

    async def append(before, line, after):
        if isinstance(line.event, Grouped) and not failed:
            failed.append(line)
            raise Refusal("unavailable")
        return await TableStore.append(store, before, line, after)

    monkeypatch.setattr(store, "append", append)
    spare.command(party.id, "resign")
    soon = f"{waiting} AND due_at = {server.clock() + BACK_OFF[0]}"
    wait_for(lambda: failed and server.sql(soon))
    server.advance(seconds=10)
    wait_for(lambda: ada.get(f"/groups/{group['id']}/tables")["tables"])


@pytest.mark.slow
def test_a_win_over_a_friend_who_lost_their_cookie_counts_a_week_later(new_database):
    with ServerThread(new_database()) as server:
        circle, heir = Circle(server), server.guest("Bo again")
        ada, bo = circle.guests
        party = circle.table(ada, bo).begin()
        hand_over(party, 2, heir, ada)
        circle.give_place(bo, to=heir)
        heir.command(party.id, "resign")
        server.advance(days=7)
        wait_for(lambda: circle.results() == {"Ada": (1, 1), "Bo again": (1, 0)})


def test_an_admin_cannot_give_themselves_a_members_games(server):
    circle = Circle(server)
    assert refusal(circle.give_place, circle.guests[1], to=circle.admin) == "not_yourself"


@pytest.mark.parametrize("gets_the_seat", [False, True])
def test_a_game_that_is_running_goes_with_a_place_that_is_given_back(server, gets_the_seat):
    circle, heir = Circle(server), server.guest("Bo again")
    ada, bo = circle.guests
    party, invite = circle.table(ada, bo).begin(), circle.invite()
    circle.give_place(bo, to=heir)
    assert refusal(bo.post, f"/group-invites/{invite}") == "unknown_invite"
    if gets_the_seat:
        hand_over(party, 2, heir, ada)
    ada.command(party.id, "resign")
    assert circle.results() == {"Ada": (1, 0), "Bo again": (1, 1)}


@pytest.mark.parametrize("company", ["a bot", "an outsider", "a member who does not answer"])
def test_someone_removed_from_a_group_adds_no_games_to_it(server, company):
    circle, spare = Circle(server), server.guest("Spare")
    ada, bo = circle.guests
    party = circle.table(bo, start=False, seats=3)
    if company == "a bot":
        bo.command(party.id, "add_bot", level="beginner")
    else:
        party.guests.append(spare if company == "an outsider" else ada)
        party.guests[1].post(f"/invites/{party.invite}")
    party.start()
    bo.command(party.id, "resign")
    ada.call("DELETE", f"{circle.path}/members/{bo.id}")

    bo.command(party.id, "play_again")
    following = party.view()["rematch"]
    if company != "a bot":
        spare.post(f"/tables/{following}/join")
    if party.guests[-1] is ada:
        bo.post(f"/tables/{following}/start")
    bo.command(following, "resign")
    assert [table["id"] for table in circle.read("/tables")["tables"]] == [party.id]


def test_a_rematch_that_a_friend_from_outside_offers_stays_in_the_group(server):
    circle, friend = Circle(server), server.guest("Friend")
    party = circle.table(circle.admin, start=False)
    friend.post(f"/invites/{party.invite}")
    party.start()
    friend.command(party.id, "resign")
    party.guests.insert(0, friend)
    party.id = party.rematch()
    party.play(*opening(2))
    friend.command(party.id, "resign")
    assert circle.results()["Ada"] == (1, 1)
