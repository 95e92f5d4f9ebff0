import pytest

from photosynthesis_server.features.play.messages import ServerMessage
from photosynthesis_server.platform.channels import presence
from photosynthesis_server.tables.schemas import View
from tests.support.clients import Party, refusal
from tests.support.games import SETUP, conformance_game, play
from tests.support.servers import ServerProcess


@pytest.fixture
def party(server):
    """Ada is on turn in round 1, with 2 light."""
    return Party(server).play(*SETUP)


def test_a_whole_game_over_sockets_ends_as_the_engine_says(server):
    party, actions = Party(server), conformance_game(2)
    ada, bo = party.guests
    with (
        ada.socket(party.id) as one,
        bo.socket(party.id) as two,
        server.client().socket(party.id) as fan,
    ):
        for step, action in enumerate(actions):
            view = fan.until(lambda view, step=step: view["step"] == step)
            assert action in view["legal"]
            mover = (one, two)[view["game"]["turn"]]
            ack = mover.command("act", step=step, actions=[action])
            assert (ack["type"], ack["version"]) == ("ack", mover.version), "the patch comes first"
        views = [each.until(lambda view: view["status"] == "finished") for each in (one, two, fan)]

    final = play(actions)
    assert views == [party.view()] * 3
    assert views[0]["game"] == final.to_dict()
    assert views[0]["result"] == {"reason": "completed", "winners": list(final.winners)}
    assert views[0]["legal"] == []
    assert View.model_validate(views[0]).model_dump(exclude_unset=True) == views[0]
    for message in one.seen:
        assert ServerMessage.model_validate(message).model_dump(exclude_unset=True) == message
    assert ada.get(f"/tables/{party.id}/record")["actions"] == actions


def test_a_repeated_command_is_acknowledged_and_applied_once(party):
    command = {"id": "once", "step": 4, "actions": ["buy seed"]}
    first = party.host.command(party.id, "act", **command)
    party.play("end")
    with party.host.socket(party.id) as socket:
        assert socket.command("act", **command) == first
    assert party.view()["game"]["players"][0]["available"]["seed"] == 3


@pytest.mark.parametrize("command_id", ["", "\x00", "🌳" * 64, "' OR 1=1 --"])
def test_any_string_is_an_id(party, command_id):
    acks = [party.host.command(party.id, "act", command_id, step=4, actions=["end"]) for _ in "12"]
    assert acks[0] == acks[1] == {"type": "ack", "id": command_id, "version": 8}


def test_an_id_belongs_to_one_command_of_one_guest(party):
    ada, bo = party.guests
    ada.command(party.id, "act", "x", step=4, actions=["end"])
    assert refusal(ada.command, party.id, "act", "x", step=4, actions=["buy seed"]) == "id_reused"
    assert refusal(ada.command, party.id, "undo", "x", step=4) == "id_reused"
    assert bo.command(party.id, "act", "x", step=5, actions=["end"])["type"] == "ack"


def test_a_stale_step_is_refused_but_a_rename_or_chat_spoils_nothing(party):
    ada, bo = party.guests
    assert refusal(ada.command, party.id, "act", step=3, actions=["end"]) == "stale_step"
    bo.command(party.id, "set_seat", seat_id=party.seat_id(bo), name="Bob")
    bo.command(party.id, "chat", text="hurry up")
    ada.command(party.id, "act", step=4, actions=["end"])
    assert party.view()["step"] == 5


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        (["buy seed", "buy tall"], "not_enough_light"),
        (["buy seed", "dance"], "unknown_verb"),
        (["end", "end"], "beyond_turn"),
        (["grow g4"], "not_your_piece"),
        ([], "invalid_request"),
    ],
)
def test_an_act_is_all_or_nothing(party, actions, code):
    before = party.view()
    assert refusal(party.host.act, party.id, *actions) == code
    assert party.view() == before


def test_a_refusal_on_the_socket_names_its_command_and_cause(party):
    with party.host.socket(party.id) as socket:
        assert socket.command("act", "7", step=4, actions=["  BUY   Tall "]) == {
            "type": "refused",
            "id": "7",
            "code": "not_enough_light",
            "message": "Buying a tall tree takes 4 light; you have 2.",
            "details": {"verb": "buy", "cost": 4, "light": 2},
        }


def test_two_tabs_on_one_seat_both_work(party):
    with party.host.socket(party.id) as one, party.host.socket(party.id) as other:
        assert one.command("act", step=4, actions=["buy seed"])["type"] == "ack"
        assert other.command("undo", step=5)["type"] == "ack"
        assert one.until(lambda view: view["step"] == 6) == other.view


def test_a_heartbeat_tells_the_version_and_the_time(server, party, monkeypatch):
    monkeypatch.setattr(presence, "HEARTBEAT_SECONDS", 0.01)
    with server.client().socket(party.id) as socket:
        socket.receive()
        assert socket.next("heartbeat") == {
            "type": "heartbeat",
            "version": 7,
            "time": server.clock(),
        }


@pytest.mark.slow
def test_after_kill_9_the_game_goes_on_where_it_was(new_database):
    with ServerProcess(new_database()) as server:
        party = Party(server).play(*SETUP)
        command = {"id": "last", "step": 4, "actions": ["buy seed"]}
        ack, before = party.host.command(party.id, "act", **command), party.view()
        server.kill()
        server.start()
        assert party.view() == before
        assert party.host.command(party.id, "act", **command) == ack
        party.host.command(party.id, "undo", step=5)
        assert party.view()["game"] == play(SETUP).to_dict()
