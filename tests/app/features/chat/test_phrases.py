"""A phrase is a chat line that stores only an id, and each line has its place in the game."""

from typing import get_args

import pytest

from photosynthesis_server.features.chat.service import CHAT, LONGEST_PAGE
from photosynthesis_server.tables.commands import Phrase
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.waiting import wait_for


def read(guest, table, *fields, **query):
    lines = guest.get(f"/tables/{table}/chat", **query)["messages"]
    return [tuple(line[field] for field in fields) for line in lines]


def places(party, table=None):
    return dict(read(party.host, table or party.id, "text", "ply"))


def test_a_phrase_is_stored_as_its_id_and_worded_for_programs(server):
    party = Party(server)
    with server.client().socket(party.id) as watcher:
        watcher.receive()
        party.host.command(party.id, "chat", phrase="well_played")
        (line,) = watcher.next("chat")["messages"]
    assert (line["phrase"], line["text"], line["seat_id"]) == ("well_played", "Well played", 1)
    stored = server.sql(f"SELECT text, phrase FROM chat WHERE table_id = '{party.id}'")
    assert stored == [("", "well_played")]
    for phrase in get_args(Phrase):
        party.host.command(party.id, "chat", phrase=phrase)
    assert len({*read(party.host, party.id, "text")}) == len(get_args(Phrase))


@pytest.mark.parametrize("words", [{}, {"phrase": "boo"}, {"phrase": "wow", "text": "Wow"}])
def test_a_line_is_a_text_or_a_known_phrase(server, words):
    party = Party(server)
    assert refusal(party.host.command, party.id, "chat", **words) == "invalid_request"


def test_a_phrase_sent_again_is_said_once(server):
    party = Party(server)
    for _ in range(2):
        party.host.command(party.id, "chat", "1", phrase="hello")
    for other in ({"phrase": "wow"}, {"text": "Hello"}):
        assert refusal(party.host.command, party.id, "chat", "1", **other) == "id_reused"
    assert read(party.host, party.id, "phrase") == [("hello",)]


def test_phrases_are_muted_and_limited_as_chat(server):
    party = Party(server)
    ada, bo = party.guests
    ada.command(party.id, "mute", guest=bo.id)
    assert refusal(bo.command, party.id, "chat", phrase="wow") == "muted"
    for _ in range(CHAT.burst):
        ada.command(party.id, "chat", phrase="wow")
    assert refusal(ada.command, party.id, "chat", text="hi") == "rate_limited"


def test_a_line_stays_at_its_move_or_goes_back_with_what_is_taken_back(server):
    party = Party(server, start=False)
    ada, bo = party.guests

    def say(text):
        bo.command(party.id, "chat", text=text)

    def send(command, **more):
        ada.command(party.id, command, step=party.view()["step"], **more)

    say("lobby")
    party.start()
    party.play(*SETUP)
    say("set up")
    send("act", actions=["plant a1 a2", "plant d1 d2"])
    say("undone")
    assert places(party) == {"lobby": 0, "set up": 4, "undone": 6}
    send("undo")
    party.play("plant a1 b2", "end")
    say("taken back")
    send("ask_takeback")
    bo.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    party.play("plant d1 d2", "end")
    bo.command(party.id, "resign")
    say("over")
    assert places(party) == {"lobby": 0, "set up": 4, "undone": 4, "taken back": 5, "over": 7}


def test_lines_that_come_along_to_a_rematch_are_not_part_of_its_game(server):
    party = Party(server).play(*SETUP)
    party.host.command(party.id, "resign")
    party.host.command(party.id, "chat", phrase="good_game")
    rematch = party.rematch()
    party.host.command(rematch, "chat", phrase="good_luck")
    assert read(party.host, rematch, "phrase", "ply") == [("good_game", None), ("good_luck", 0)]


def test_an_erased_phrase_says_nothing_and_has_no_place(server):
    party, fan = Party(server), server.guest("Fan")
    fan.command(party.id, "chat", phrase="oops")
    fan.call("DELETE", "/me")
    wait_for(lambda: read(party.host, party.id, "phrase", "ply") == [(None, None)])


def test_a_reader_chooses_how_many_lines_come(server):
    party = Party(server)
    for text in "abc":
        party.host.command(party.id, "chat", text=text)
    assert read(party.host, party.id, "text", count=2) == [("b",), ("c",)]
    assert refusal(read, party.host, party.id, count=LONGEST_PAGE + 1) == "invalid_request"
