"""What holds for every kind of event and command, so that a new one cannot be forgotten."""

from dataclasses import dataclass, is_dataclass, replace
from typing import get_args, get_type_hints

import pytest

from photosynthesis_server.rooms.codec import decode, encode
from photosynthesis_server.tables import erasure, events, naming
from photosynthesis_server.tables.commands import Join, LoggedCommand
from photosynthesis_server.tables.folding import history, replay
from photosynthesis_server.tables.handlers.registry import HANDLERS
from photosynthesis_server.tables.options import Live
from tests.support.tables import ADA, BO, CY, PureTable


def records_in(hint):
    if is_dataclass(hint):
        yield hint
    for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
        yield from records_in(inner)


def test_every_event_is_in_the_union_under_a_kind_of_its_own():
    assert set(get_args(events.Event)) == set(events.KINDS)
    assert len(set(events.KINDS.values())) == len(events.KINDS)


def test_every_command_has_a_handler():
    assert set(get_args(LoggedCommand | Join)) == set(HANDLERS)


def test_every_text_in_an_event_says_whom_it_names():
    named = {record: naming.named_by(record) for record in records_in(events.Event)}
    assert named[events.FirstSeat]["guest"] == {events.Names.GUEST}

    @dataclass
    class Careless:
        friends: tuple[str, ...] | None

    with pytest.raises(TypeError, match=r"Careless\.friends is a plain str"):
        naming.named_by(Careless)


def test_options_that_the_api_would_refuse_still_replay():
    game = PureTable()
    created = game.log[0].event
    options = replace(created.options, pace=Live("live", bank=5, increment=9_999))
    first = decode(encode(game.log[0]._replace(event=replace(created, options=options))))
    assert replay("t", [first, *game.log[1:]]).clock.remaining == (5_000, 5_000)


def erased(guest, game):
    traces = erasure.traces_of(erasure.Wanted(guest.id), game.log, history("t", game.log))
    return erasure.without_names(game.log, traces)


def stored_without(guest, game):
    return "".join(encode(line).data for line in erased(guest, game))


def test_erasing_takes_a_guests_names_out_of_every_event_and_leaves_the_others():
    game = PureTable(start=False, seats=3)
    game.command(BO, "set_seat", seat_id=2, name="Bobby")
    game.command(BO, "add_seat", name="Gran")
    game.command(ADA, "start")
    game.command(BO, "ask_abandon")
    game.command(CY, "ask_seat", seat_id=1)
    names = ['"Ada"', '"Bo"', '"Bobby"', '"Gran"', '"Cy"']
    assert [name for name in names if name in stored_without(BO, game)] == ['"Ada"', '"Cy"']
    assert [name for name in names if name not in stored_without(CY, game)] == ['"Cy"']


def test_erasing_leaves_the_name_of_a_namesake():
    game = PureTable()
    game.command(BO, "set_seat", seat_id=2, name="Ada")
    game.command(BO, "resign")
    game.rematch(ADA)
    seats = replay("t", erased(BO, game)).seats
    assert {seat.guest: seat.name for seat in seats} == {"ada": "Ada", "bo": ""}
