"""Bots and the deleted have no stored name, and are worded for whoever reads of them."""

from photosynthesis_server.features.groups import posts
from photosynthesis_server.features.push import words
from photosynthesis_server.platform.config.languages import translate
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.tables.events import Removed, SeatChanged
from tests.app.features.guests.test_names_left import delete
from tests.support.clients import Party
from tests.support.english import english_in
from tests.support.groups import Circle
from tests.support.practice import practice_game
from tests.support.tables import ADA, BO, PureTable

FORMER, ADA_HERSELF = ("Former player", "former"), ("Ada", None)


def names(entries):
    return [(each["name"], each["unnamed"]) for each in entries]


def test_no_english_is_stored_and_programs_still_read_it(own_server):
    party = Party(own_server, start=False, seats=3)
    ada, bo = party.guests
    ada.command(party.id, "add_bot", level="beginner")
    ada.command(party.id, "set_seat", seat_id=3, species="poplar")
    party.start()
    bo.command(party.id, "chat", text="Bye")
    delete(own_server, bo)
    ada.command(party.id, "ask_abandon")
    ada.command(party.id, "play_again")
    record = ada.get(f"/tables/{party.id}/record")
    branch = {"actions": [], "seat": 0, "level": "novice"}
    beginner = ("Beginner bot", "beginner")
    expected = {
        party.id: [ADA_HERSELF, FORMER, beginner],
        ada.post("/records", record)["id"]: [ADA_HERSELF, FORMER, beginner],
        party.view()["rematch"]: [("Strong bot", "strong"), beginner, ADA_HERSELF],
        ada.post(f"/tables/{party.id}/branches", branch)["id"]: [
            ADA_HERSELF,
            *[("Novice bot", "novice")] * 2,
        ],
        ada.post("/me/practice-games", practice_game())["id"]: [
            ("Casual bot", "casual"),
            ADA_HERSELF,
        ],
    }

    assert english_in(own_server) == []
    assert record["players"] == ["Ada", "Former player", "Beginner bot"]
    assert {id: names(ada.view(id)["seats"]) for id in expected} == expected
    assert {id: names(ada.get(f"/tables/{id}/summary")["seats"]) for id in expected} == expected
    assert {
        each["id"]: names(each["seats"]) for each in ada.get("/me/tables")["tables"]
    } == expected
    (line,) = ada.get(f"/tables/{party.id}/chat")["messages"]
    assert (names([line]), line["text"], line["deleted"]) == ([FORMER], "[deleted]", True)


def test_what_people_type_is_kept_whatever_it_says(own_server):
    namesake = own_server.guest("Former player")
    table = namesake.post("/tables", {"seats": 2, "bots": ["strong"]})["id"]
    namesake.command(table, "set_seat", seat_id=2, name="Strong bot")
    namesake.command(table, "chat", text="[deleted]")
    namesake.post(f"/tables/{table}/start")
    copy = namesake.post("/records", namesake.get(f"/tables/{table}/record"))["id"]

    for id in (table, copy):
        assert sorted(names(namesake.view(id)["seats"])) == [
            ("Former player", None),
            ("Strong bot", None),
        ]
    (line,) = namesake.get(f"/tables/{table}/chat")["messages"]
    assert (line["unnamed"], line["deleted"]) == (None, False)
    assert ("events", "Strong bot") in english_in(own_server)


def test_a_record_of_a_level_that_is_unknown_here_keeps_its_name(server):
    record = {"format": 1, "players": ["Ada", "Wizard bot"], "unnamed": [None, "wizard"]}
    ada = server.guest()
    table = ada.post("/records", record | {"actions": []})["id"]
    assert names(ada.view(table)["seats"]) == [ADA_HERSELF, ("Wizard bot", None)]


def test_an_evenings_ranking_marks_someone_who_was_deleted(own_server):
    circle = Circle(own_server, 5)
    ada, bo, *others = circle.guests
    game, _ = circle.split([ada, bo], others)
    game.won_by(bo)
    delete(own_server, bo)
    evening = ada.get(f"/evenings/{circle.read('/evening')['latest']['id']}")
    assert names(evening["ranking"]) == [FORMER, ADA_HERSELF]


def test_push_messages_and_posts_word_them_in_their_language():
    game = PureTable(start=False, seats=4)
    for level in ("casual", "strong"):
        game.command(ADA, "add_bot", level=level)
    game.command(ADA, "set_seat", seat_id=4, name="Strong bot")
    game.command(ADA, "start")
    game.append(SeatChanged(2, "", game.table.seats[1].species))
    game.append(Removed(BO.id, "strong"))

    players = f"Ada, {translate('de', 'names.former')}, Lockerer Bot und Strong bot"
    assert players in words.turn(game.table, "de").body
    assert players in posts.about_table("waiting", game.table, "slack", "de", "")


def test_a_bots_seat_is_asked_for_by_its_name_in_any_language():
    for name in ("casual bot", "Lockerer Bot"):
        game = PureTable(1, start=False, seats=3)
        for level in ("strong", "casual"):
            game.command(ADA, "add_bot", level=level)
        game.command(ADA, "start")
        game.command(Guest("eve", "Eve"), "ask_seat", name=name)
        assert [request.seat_id for request in game.table.requests.open] == [3]
