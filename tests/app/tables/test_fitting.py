"""The preset "45 minutes"."""

import pytest

from photosynthesis_server.tables import openings
from tests.support.tables import ADA, BO, CY, DI, PureTable


def length(game):
    """Its revolutions, and the minutes that its clocks allow."""
    options, people = game.view["options"], sum(map(bool, game.seats("guest")))
    revolutions, pace = options["rules"]["revolutions"], options["pace"]
    return revolutions, people * (pace["bank"] + (6 * revolutions + 2) * pace["increment"]) // 60


def test_it_follows_the_people_who_come_and_go():
    game = PureTable(start=False, seats=4)
    game.command(ADA, "configure", options={"minutes": 45})
    assert length(game) == (4, 43)
    game.command(ADA, "add_bot", level="casual")
    game.join(CY)
    assert length(game) == (3, 44)
    game.command(ADA, "remove", seat_id=3)
    game.command(CY, "add_seat", name="Kid")
    assert length(game) == (2, 42)
    game.command(CY, "leave")
    assert length(game) == (4, 43)


def test_a_split_fits_each_of_its_tables():
    game = PureTable(start=False, minutes=45)
    players = [openings.Player(each, each.id) for each in (ADA, BO, CY, DI)]
    game.open(openings.held_lobby(players, ADA.id, game.table.options, "group"))
    for guest in (BO, CY, DI):
        game.join(guest)
    assert (game.view["status"], length(game)) == ("playing", (2, 42))


@pytest.mark.parametrize(
    ("change", "minutes"),
    [
        ({"rules": {"revolutions": 4, "last_light": True}, "hints": True}, 45),
        ({"rules": {"revolutions": 3}}, None),
        ({"pace": {"kind": "untimed"}}, None),
    ],
)
def test_only_another_length_or_pace_turns_it_off(change, minutes):
    game = PureTable(start=False, minutes=45)
    game.command(ADA, "configure", options=change)
    assert game.view["options"]["minutes"] == minutes


def test_a_pace_that_the_players_chose_stays_for_the_rematch():
    game = PureTable(minutes=45)
    for guest in (ADA, BO):
        game.command(guest, "ask_pace", pace={"kind": "slow"})
    game.command(ADA, "resign")
    game.rematch(ADA)
    assert game.view["options"]["pace"]["kind"] == "slow"
