"""People do things in any order. Whatever comes of it must replay, and reach every screen."""

import random

import jsonpatch
import orjson
import pytest

import photosynthesis as ps
from photosynthesis_server.platform.errors import Refusal
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.rooms.codec import decode, encode
from photosynthesis_server.rooms.listing import listing_of
from photosynthesis_server.rooms.projections import MEMBERS
from photosynthesis_server.tables import even_out, openings, timers
from photosynthesis_server.tables.checks import Sender
from photosynthesis_server.tables.commands import Join, read_command
from photosynthesis_server.tables.consequences import with_consequences
from photosynthesis_server.tables.events import (
    KINDS,
    Assessed,
    Envelope,
    HandedOver,
    HostChanged,
    Merged,
)
from photosynthesis_server.tables.folding import begin, fold
from photosynthesis_server.tables.form import Form
from photosynthesis_server.tables.handlers import handle
from photosynthesis_server.tables.option_inputs import Options
from photosynthesis_server.tables.view import patch_for, view_of

GUESTS = [Guest(name, name.upper()) for name in "abcde"]
KID = Guest("k", "Kid")
TERMS = [
    {"handicap": 9},
    {"experience": "new"},
    {"help": {"takebacks": True}},
    *({"help": {"time": time}} for time in ("more", "unlimited")),
]


def as_sent(value):
    return orjson.loads(orjson.dumps(value))


def any_event(table, sender, dice):
    seat = {"seat_id": dice.choice([seat.id for seat in table.seats] or [1])}
    request = dice.choice([request.id for request in table.requests.open] or [0])
    action = dice.choice((table.game and table.game.legal_actions()) or ["end"])
    commands = {
        **{name: {} for name in ("start", "pause", "resume", "leave", "ask_abandon", "ask_hints")},
        **dict.fromkeys(("replace", "reclaim", "remove"), seat),
        "ask_seat": {**seat, "all_seats": dice.random() < 0.5},
        **{name: {"step": table.moves.step} for name in ("undo", "ask_takeback")},
        "act": {"step": table.moves.step, "actions": [str(action)]},
        "ask_pace": {"pace": {"kind": dice.choice(["untimed", "live", "slow"])}},
        "add_bot": {"level": "casual"},
        "add_seat": {"name": dice.choice(["Gran", "Kid"])},
        "even_out": {"on": dice.random() < 0.7},
        "give_time": seat,
        "set_seat": seat | dice.choice(TERMS),
        "make_host": {"guest": dice.choice(GUESTS).id},
        "answer": {"request_id": request, "agree": dice.random() < 0.8},
    }
    kind = dice.choice([*commands, *["act"] * 10, "join", "join", "wait", "merge"])
    if (waiting := even_out.unassessed(table)) and dice.random() < 0.5:
        return Assessed((waiting[0].id,), (Form(dice.randrange(20), dice.randrange(2)),))
    if kind == "merge":
        return Merged(*dice.sample("abcdek", 2)) if dice.random() < 0.3 else None
    if kind == "join":
        return handle(table, sender, Join(table.invite_version))
    if kind == "wait":
        return timers.after_deadline(table, sender.now, sender.online) or timers.arrivals(
            table, sender.online
        )
    return handle(table, sender, read_command({"type": kind, "id": "1", **commands[kind]}))


def history(pace, dice):
    """Each event at one table, with the table before and after it."""
    # The order by lot is not seeded.
    wanted = {"seats": dice.randint(2, 4), "pace": {"kind": pace}, "order": "seated"}
    options = Options.model_validate(wanted).chosen()
    table, now = begin("t", Envelope(1, 0, None, openings.lobby(GUESTS[0], options)[0])), 0
    for _ in range(300):
        now += dice.choice([1_000, 50_000, 700_000, 90_000_000])
        sender = Sender(dice.choice(GUESTS), now, dice.sample("abcde", dice.randint(0, 5)))
        sender = sender._replace(companions=[KID])
        try:
            if not (event := any_event(table, sender, dice)):
                continue
            by = None if isinstance(event, Merged) else sender.guest.id
            line = Envelope(table.version + 1, now, by, event)
            line, after = with_consequences(table, line)
        except (Refusal, ps.GameError):
            continue
        yield table, line, after
        table = after


@pytest.mark.parametrize("pace", ["untimed", "live", "slow"])
def test_each_event_replays_and_keeps_views_and_listings_true(pace):
    dice, followed = random.Random(pace), set()
    for before, line, after in (step for _ in range(30) for step in history(pace, dice)):
        assert decode(encode(line)) == line
        assert fold(before, line) == after

        view, ops = view_of(before), patch_for(before, after)
        assert jsonpatch.apply_patch(as_sent(view), as_sent(ops), True) == as_sent(view_of(after))

        assert not after.plain_move or listing_of(before) == listing_of(after)
        assert bool(MEMBERS.update(before, after)) == (MEMBERS.rows(before) != MEMBERS.rows(after))
        named = {guest for guest in "abcde" if f'"{guest}"' in encode(line).data}
        assert after.guests.mentioned >= before.guests.mentioned | after.members | named
        if after.game:
            assert after.game.handicaps == tuple(seat.handicap for seat in after.seats)
        assert not after.members & after.guests.removed
        if isinstance(line.event, Merged):
            assert repr(line.event.guest) not in repr(after.with_guests(mentioned=None))
        for given in (event for event in line.then if isinstance(event, HandedOver)):
            (shown,) = (r for r in view["requests"] if r["id"] == given.request_id)
            # A host for whom a bot stands in passes the role on by answering.
            with_role = shown["host"] and not isinstance(line.then[0], HostChanged)
            assert (given.seat_ids, given.host) == (shown["seat_ids"], with_role)
        if line.then:
            followed.add(KINDS[type(line.event)])
    assert followed >= {"seated", "unseated", "stood_in", "answered", "assessed"}
