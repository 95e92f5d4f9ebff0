"""Presence, several processes, and tables leaving memory."""

from concurrent.futures import ThreadPoolExecutor

from photosynthesis_server.rooms.registry import Rooms
from tests.support.clients import Party, refusal
from tests.support.games import SETUP


def test_everyone_sees_who_is_online_and_who_is_watching(pair):
    one, other = pair
    party, fan = Party(one), other.guest("Fan")
    ada, bo = party.host, party.guests[1].at(other)
    with ada.socket(party.id) as socket:
        with (
            bo.socket(party.id),
            fan.socket(party.id),
            fan.at(one).socket(party.id),
            other.client().socket(party.id),
        ):
            presence = socket.until_present(ada, bo, watching=2)
            assert presence["spectators"] == [{"guest": fan.id, "name": "Fan"}]
        assert socket.until_present(ada, watching=0)["spectators"] == []


def test_players_on_different_processes_play_one_game(pair):
    party = Party(pair[0])
    with party.host.socket(party.id) as ada, party.guests[1].at(pair[1]).socket(party.id) as bo:
        for step, action in enumerate(SETUP):
            mover = (ada, bo)[step % 2]
            mover.until(lambda view, step=step: view["step"] == step)
            assert mover.command("act", step=step, actions=[action])["type"] == "ack"
        assert ada.until(lambda view: view["step"] == 4) == bo.view == party.view()


def test_one_command_sent_to_both_processes_at_once_is_applied_once(pair):
    party = Party(pair[0]).play(*SETUP)
    doors = [party.host.at(server) for server in pair] * 2
    with ThreadPoolExecutor(4) as threads:
        acks = list(
            threads.map(
                lambda d: d.command(party.id, "act", "x", step=4, actions=["buy seed"]), doors
            )
        )
        codes = list(threads.map(lambda d: refusal(d.command, party.id, "undo", step=5), doors))
    assert acks == [acks[0]] * 4
    assert (codes.count(None), codes.count("stale_step")) == (1, 3)
    assert party.view()["step"] == 6


def test_an_idle_table_leaves_memory_and_comes_back_whole(server):
    idle, watched = Party(server).play(*SETUP, "buy seed"), Party(server)
    before = idle.view()
    with server.client().socket(watched.id) as socket:
        socket.receive()
        server.advance(minutes=2)
        assert server.parts[Rooms].loaded(idle.id) is None
        assert server.parts[Rooms].loaded(watched.id)
    assert idle.view() == before
    assert idle.host.command(idle.id, "undo", step=5)["type"] == "ack"


def test_an_idle_table_does_not_follow_play_elsewhere_until_it_is_used(pair):
    one, other = pair
    idle, watched = Party(one), Party(one)
    room, bo = one.parts[Rooms].loaded(idle.id), idle.guests[1]
    with watched.host.socket(watched.id) as socket:
        version = idle.host.at(other).command(idle.id, "mute", guest=bo.id)["version"]
        # Notifications arrive in order, so the first has been heard once this one has.
        watched.host.at(other).command(watched.id, "act", step=0, actions=SETUP[:1])
        socket.until(lambda view: view["step"] == 1)
    assert room.table.version < version

    async def version_found():
        async with one.parts[Rooms].visit(idle.id, fresh=False) as visited:
            return visited.table.version

    assert one.call(version_found()) == room.table.version == version
