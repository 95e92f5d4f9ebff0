import pytest

from photosynthesis_server.features.push import words
from photosynthesis_server.features.push.notices import notice_of, reminder_at
from photosynthesis_server.features.push.protocol import NO_CONTACT, contact_of
from photosynthesis_server.platform.clock import HOUR
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.tables.clocks import deadline
from tests.support.games import SETUP
from tests.support.tables import ADA, BO, CY, PureTable


@pytest.mark.parametrize(("pace", "told"), [("slow", True), ("untimed", True), ("live", False)])
def test_turns_and_results_are_told_except_in_live_games(pace, told):
    game = PureTable(pace={"kind": pace})
    first, second = game.table, game.play("place a1").table
    game.command(BO, "resign")
    notices = [notice_of(first, second), notice_of(second, game.table)]
    assert notices == ([("turn", {"bo"}), ("result", {"ada", "bo"})] if told else [None, None])


def test_a_move_within_a_turn_and_a_pause_are_not_told():
    game = PureTable(pace={"kind": "slow"}).play(*SETUP)
    before = game.table
    assert notice_of(before, game.play("buy seed").table) is None
    game.command(BO, "pause")
    assert (notice_of(before, game.table), reminder_at(game.table)) == (None, None)


@pytest.mark.parametrize(("pace", "notice"), [("slow", ("turn", {"ada"})), ("untimed", None)])
def test_against_bots_only_a_clock_is_worth_a_message(pace, notice):
    game = PureTable(1, start=False, pace={"kind": pace})
    game.command(ADA, "add_bot", level="casual")
    lobby = game.table
    game.command(ADA, "start")
    assert notice_of(lobby, game.table) == notice
    assert words.turn(game.table, "de").body == "Ada und Lockerer Bot: Aufbau."


@pytest.mark.parametrize(("days", "hours_left"), [(1, 6), (3, 18), (14, 24)])
def test_when_the_reminder_comes(days, hours_left):
    table = PureTable(pace={"kind": "slow", "days": days}).table
    assert deadline(table) - reminder_at(table) == hours_left * HOUR


def test_names_stay_text_and_keep_their_direction():
    game = PureTable(3, start=False)
    game.command(BO, "set_seat", seat_id=2, name="{round} <b>")
    game.command(CY, "set_seat", seat_id=3, name="נועה")
    game.command(ADA, "start")
    game.play(*SETUP, "place a2", "place a3")
    assert words.turn(game.table, "en").body == "Ada, {round} <b> and \u2068נועה\u2069: round 1."


def test_an_early_end_is_worded():
    resigned, abandoned, too_soon = PureTable().begin(), PureTable(), PureTable()
    for game in (resigned, too_soon):
        game.command(ADA, "resign")
    abandoned.command(ADA, "ask_abandon")
    abandoned.answer(BO)
    assert [words.result(game.table, "en")[:2] for game in (resigned, abandoned, too_soon)] == [
        ("Bo won", "Ada and Bo: the game ended by resignation."),
        ("The game is over", "Ada and Bo: the game was abandoned."),
        ("Bo won", "Ada and Bo: the game ended by resignation. The game does not count."),
    ]


@pytest.mark.parametrize(
    ("settings", "contact"),
    [
        ({"public_url": "https://Trees.example.org:8443/forest"}, "https://trees.example.org"),
        *(
            ({"public_url": f"https://{host}"}, NO_CONTACT)
            for host in ("pi.local", "pi", "localhost", "pi.home.arpa", "192.168.1.2", "[::1]")
        ),
        ({}, NO_CONTACT),
        ({"push_contact": " ada@example.org "}, "mailto:ada@example.org"),
        ({"push_contact": "MailTo: <ada@example.org>"}, "mailto:ada@example.org"),
        ({"push_contact": "HTTPS://example.org/Ada"}, "https://example.org/Ada"),
    ],
)
def test_the_contact_is_the_operators_or_else_a_public_name(settings, contact):
    assert contact_of(Settings(**settings)) == contact
