"""What a table does with what it is told of its people."""

from photosynthesis_server.tables import even_out, events
from photosynthesis_server.tables.form import Form
from tests.support.tables import ADA, BO, EVE, PureTable


def evened(*needs, **options):
    game = PureTable(len(needs), start=False, even_out=True, **options)
    assert game.refusal(ADA, "start") == "not_evened"
    ids = tuple(seat.id for seat in game.table.seats)
    game.append(events.Assessed(ids, tuple(Form(need, games=1) for need in needs)))
    return game


def finish(game):
    """Ada squanders her last light, and so loses."""
    while state := game.table.seat_on_turn and game.table.game:
        if state.round == state.rules.rounds and state.turn == 0:
            game.play("buy tall", "buy tall", "buy medium", "buy medium", "buy medium")
        game.play("end")
    return game.view["next_handicaps"]


def test_a_turn_by_a_stand_in_does_not_keep_a_win_from_moving_the_handicaps():
    def coming(turns):
        game = evened(5, 5)
        game.command(ADA, "start")
        game.begin().wait(minutes=2)
        game.command(ADA, "replace", seat_id=2)
        while len(game.table.parts[1].rounds_stood_in) < turns:
            game.append(events.Acted(("end",)))
        game.command(BO, "reclaim", seat_id=2)
        return finish(game)

    assert coming(2) == coming(0) != [0, 0]
    assert coming(3) == [0, 0]


def test_a_seat_that_becomes_its_guests_own_is_assessed_again():
    game = evened(0, 0, seats=3)
    game.command(BO, "add_seat", name="Kid")
    game.append(events.Assessed((3,), (Form(15),)))
    game.command(BO, "leave", seat_id=2)
    assert [seat.name for seat in even_out.unassessed(game.table)] == ["Kid"]


def test_whoever_took_a_seat_over_is_assessed_before_a_rematch_starts():
    game = evened(0, 20)
    game.command(ADA, "start")
    game.begin().command(EVE, "ask_seat", seat_id=2)
    game.answer(BO)
    game.command(ADA, "resign")
    game.rematch(ADA)
    assert [seat.guest for seat in even_out.unassessed(game.table)] == [EVE.id]
    game.append(events.Assessed((1,), (Form(3, games=9),)))
    assert (game.view["status"], game.seats("handicap")) == ("lobby", [3, 0])


def test_the_hosts_figure_holds_until_a_game_has_been_played_with_it():
    game = evened(0, 5)
    game.command(ADA, "set_seat", seat_id=2, handicap=25)
    game.command(ADA, "start")
    game.begin().command(ADA, "resign")
    assert game.view["next_handicaps"] == [0, 25]
    game.rematch(ADA)
    assert max(finish(game.begin())) < 25
