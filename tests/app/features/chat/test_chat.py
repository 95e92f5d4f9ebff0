import pytest

from photosynthesis_server.features.chat.service import PAGE
from tests.support.clients import Party, refusal


def texts(message):
    return [(line["number"], line["name"], line["text"]) for line in message["messages"]]


def test_chat_and_pointing_cross_processes_and_leave_the_version_alone(pair):
    party, fan = Party(pair[0]), pair[1].guest("Fan")
    with party.host.socket(party.id) as here, fan.socket(party.id) as there:
        here.receive()
        assert there.command("chat", text="  <b>hi</b>\n🌳 ")["version"] == here.version
        assert texts(here.next("chat")) == [(1, "Fan", "<b>hi</b> 🌳")]
        assert party.host.command(party.id, "point", space="D4")["version"] == here.version
        pointed = {"type": "point", "space": "d4", "guest": party.host.id, "name": "Ada"}
        assert (
            here.next("point") == there.next("point") == {**pointed, "unnamed": None, "seat_id": 1}
        )


def test_a_line_names_the_person_at_a_shared_screen_and_a_spectator_has_no_seat(server):
    party = Party(server, start=False, seats=3)
    party.host.command(party.id, "add_seat", name="Kid")
    party.host.command(party.id, "move_seat", seat_id=3, position=0)
    party.host.command(party.id, "chat", text="hi")
    party.host.command(party.id, "chat", text="hi", seat_id=3)
    server.guest("Ada").command(party.id, "chat", text="hi")
    lines = party.host.get(f"/tables/{party.id}/chat")["messages"]
    assert [(m["name"], m["seat_id"]) for m in lines] == [("Ada", 1), ("Kid", 3), ("Ada", None)]


def test_history_comes_on_connecting_and_in_pages(server):
    party = Party(server)
    with party.host.socket(party.id) as socket:
        for number in range(1, PAGE + 3):
            server.refill()
            socket.command("chat", text=f"line {number}")
    with server.client().socket(party.id) as late:
        assert [number for number, *_ in texts(late.next("chat"))] == list(range(3, PAGE + 3))
    assert texts(party.host.get(f"/tables/{party.id}/chat", before=3)) == [
        (1, "Ada", "line 1"),
        (2, "Ada", "line 2"),
    ]


def test_a_message_sent_again_is_said_once(server):
    party = Party(server)
    for _ in range(2):
        party.host.command(party.id, "chat", "1", text="hello")
    assert refusal(party.host.command, party.id, "chat", "1", text="bye") == "id_reused"
    assert texts(party.host.get(f"/tables/{party.id}/chat")) == [(1, "Ada", "hello")]


@pytest.mark.parametrize(
    ("text", "code"),
    [(" ", "text_empty"), ("x" * 501, "text_too_long"), ("\x00", "unstorable_text")],
    ids=range(3),
)
def test_a_bad_message_is_refused(server, text, code):
    party = Party(server)
    assert refusal(party.host.command, party.id, "chat", text=text) == code


def test_the_host_mutes_a_person_or_all_spectators(server):
    party, fan = Party(server), server.guest()
    bo = party.guests[1]

    def silenced():
        talks = [("chat", {"text": "hi"}), ("point", {"space": "a1"})]
        return [
            {refusal(g.command, party.id, kind, **more) for kind, more in talks} for g in (bo, fan)
        ]

    party.host.command(party.id, "mute")
    assert silenced() == [{None}, {"muted"}]
    party.host.command(party.id, "mute", muted=False)
    party.host.command(party.id, "mute", guest=bo.id)
    assert silenced() == [{"muted"}, {None}]
