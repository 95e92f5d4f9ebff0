"""A member of a group who plays at another's screen has a result, but no say."""

from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.tables import events, openings
from tests.support.tables import ADA, BO, EVE, PureTable

KID = Guest("kid", "Kid", "maple")


def family():
    """Ada plays Bo, and Kid at Bo's screen."""
    game = PureTable(start=False, seats=4)
    game.companions = [KID]
    game.command(BO, "add_seat", name=" kid")
    return game


def started():
    game = family()
    game.command(ADA, "start")
    return game.begin()


def test_the_name_of_a_companion_seats_that_member_once_with_their_tree():
    game = family()
    assert game.seats("name", "guest", "member", "species")[2] == ("Kid", "bo", "kid", "maple")
    assert game.refusal(BO, "add_seat", name="Kid") == "already_seated"


def test_two_at_one_screen_are_one_voice():
    game = started()
    game.online.remove(ADA.id)
    game.wait(minutes=1)
    while game.table.turn:
        game.play("end")
    game.wait(minutes=1)
    game.command(BO, "replace", seat_id=1)
    game.command(BO, "ask_abandon")
    rows = [(row["guest"], row["place"], row["forfeit"]) for row in game.view["results"]]
    assert rows == [("ada", 1, None), ("bo", 2, "abandoned"), ("kid", 2, "abandoned")]


def test_a_members_seat_is_not_given_away_over_the_head_of_its_screen():
    game = started()
    game.online.remove(BO.id)
    game.command(EVE, "ask_seat", seat_id=3)
    assert game.view["requests"][0]["voters"] == [BO.id]


def test_the_game_stays_theirs_when_they_move_to_a_device_of_their_own():
    game = started()
    game.command(KID, "ask_seat", seat_id=3)
    game.answer(BO)
    while game.table.seat_on_turn:
        game.play("end")
    assert [(row["guest"], row["counts"]) for row in game.view["results"]] == [
        ("ada", True),
        ("bo", True),
        ("kid", True),
    ]
    game.rematch(ADA)
    assert game.seats("guest", "member")[1] == ("kid", None)


def test_a_merge_and_a_rematch_keep_the_member():
    game = started()
    game.append(events.Merged("kid", "grown"))
    game.companions = [KID._replace(id="grown")]
    while game.table.seat_on_turn:
        game.play("end")
    assert game.view["results"][2]["guest"] == "grown"
    game.rematch(ADA)
    assert game.seats("member") == [None, "grown", None]


def test_on_their_own_device_they_answer_for_themselves():
    game = started()
    game.command(KID, "ask_seat", seat_id=3)
    game.answer(BO)
    game.command(ADA, "make_host", guest=KID.id)
    game.command(KID, "remove", guest=ADA.id)
    assert [part.forfeit for part in game.table.parts] == [None, None, "removed_player"]


def test_a_member_can_play_alone_at_anothers_screen():
    game = family()
    game.command(BO, "leave", seat_id=2)
    game.command(ADA, "start")
    game.begin().command(ADA, "resign")
    rows = [(row["guest"], row["won"], row["counts"]) for row in game.view["results"]]
    assert rows == [("ada", False, True), ("kid", True, True)]


def test_a_member_stays_with_a_screen_that_moves_to_a_new_device():
    game = started()
    game.command(EVE, "ask_seat", seat_id=2, all_seats=True)
    game.answer(BO)
    while game.table.seat_on_turn:
        game.play("end")
    game.rematch(ADA)
    assert game.seats("member") == [None, "kid", None]


def test_a_member_who_sits_down_from_their_own_device_has_the_same_seat():
    game = family()
    game.join(KID)
    assert game.seats("guest", "member")[2:] == [("kid", None)]


def test_a_seat_is_no_longer_the_members_once_renamed_or_after_they_have_moved_on():
    game = family()
    game.command(BO, "set_seat", seat_id=3, name="Grandpa")
    assert game.seats("member") == [None] * 3

    game = started()
    while game.table.seat_on_turn:
        game.play("end")
    game.companions = []
    game.command(ADA, "play_again")
    assert game.view["results"][2]["guest"] == "kid"
    game.open(openings.rematch(game.table, ADA.id, game.log[-1].event))
    assert game.seats("member") == [None] * 3
