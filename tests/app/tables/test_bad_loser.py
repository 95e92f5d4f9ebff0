"""Ada, with spare browsers, sends any commands. She never gains by it, and nobody else loses.

Whoever has a seat plays the moves of one recorded game, so playing on has a known result. Only
at a seat that she has taken from her one opponent does Ada play badly. The others come and go,
take their seats back, and agree to nothing.
"""

import copy
import random
from collections import Counter
from functools import cache

import pytest

import photosynthesis as ps
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.rooms.codec import encode
from photosynthesis_server.tables import events
from photosynthesis_server.tables.parts import unconfirmed_seat
from photosynthesis_server.tables.results import results_of
from tests.support.games import conformance_game
from tests.support.tables import ADA, BO, CY, PureTable

SPARES = [Guest(f"spare{number}", f"Spare {number}") for number in range(2)]
HERS = {guest.id for guest in (ADA, *SPARES)}
ROUNDS_LEFT = 5


def turns_of(actions):
    turns = [[]]
    for action in actions:
        turns[-1].append(action)
        if ps.Action.parse(action).ends_turn:
            turns.append([])
    return turns[:-1]


@cache
def near_the_end(order):
    """A table with these seats, a few rounds before the end, and the turns that are left."""
    people = [name for name in order if name not in ("bot", "kid")]
    game = PureTable(len(people), start=False, seats=len(order))
    if "bot" in order:
        game.command(ADA, "add_bot", level="casual")
    if "kid" in order:
        # After Bo, the child is a member of a group who plays at his screen.
        members_seat = order[:2] == ("bo", "kid")
        game.companions = [Guest("kid", "Kid")] * members_seat
        game.command(BO if members_seat else ADA, "add_seat", name="Kid")
    for position, name in enumerate(order):
        (seat,) = (seat for seat in game.table.seats if name == (seat.name.lower() or "bot"))
        game.command(ADA, "move_seat", seat_id=seat.id, position=position)
    game.command(ADA, "start")
    turns, left = turns_of(conformance_game(len(order))), ROUNDS_LEFT * len(order)
    for turn in turns[:-left]:
        take_turn(game, turn)
    return game, turns[-left:]


def take_turn(game, actions):
    seat = game.table.seat_on_turn
    game.append(events.Acted(tuple(actions)), None if seat.bot else Guest(seat.guest, ""))


class Evening:
    def __init__(self, order, dice):
        game, turns = near_the_end(order)
        self.game, self.dice, self.turns = copy.copy(game), dice, turns
        self.game.log, self.game.online = [], set(game.online)
        self.first_act = len(game.table.moves.log)
        self.others = [guest for guest in (BO, CY) if guest.id in order]
        self.browsers = [ADA, *SPARES]

    def play_a_turn(self):
        table = self.game.table
        seat, turn = table.seat_on_turn, self.turns[len(table.moves.log) - self.first_act]
        taken = seat.guest in HERS and table.parts[table.turn].guest == BO.id
        if taken and len(table.seats) == 2:
            turn = ["end"]
        try:
            take_turn(self.game, turn)
        except ps.GameError:
            take_turn(self.game, ["end"])

    def cheat(self):
        game, dice = self.game, self.dice
        browser, table = dice.choice(self.browsers), game.table
        seat = {"seat_id": dice.choice(table.seats).id}
        guest = {"guest": dice.choice([*self.others, *self.browsers]).id}
        request = dice.choice([request.id for request in table.requests.open] or [0])
        commands = [
            *((name, {}) for name in ("resign", "ask_abandon", "leave", "pause", "resume")),
            *((name, seat) for name in ("replace", "replace", "reclaim", "remove", "resign")),
            *[("ask_seat", seat | {"all_seats": dice.random() < 0.5})] * 6,
            *[("answer", {"request_id": request, "agree": True})] * 8,
            *((name, guest) for name in ("remove", "make_host", "mute")),
            ("ask_takeback", {"step": table.moves.step}),
            ("ask_hints", {}),
            ("give_time", seat),
            ("set_seat", seat | {"help": {"takebacks": True, "time": "unlimited"}}),
            ("ask_pace", {"pace": {"kind": "live"}}),
            ("configure", {"options": {"spectators": False}}),
            ("vouch", {"agree": dice.random() < 0.5}),
            ("play_again", {}),
            ("merge", {}),
            ("delete", {}),
        ]
        name, fields = dice.choice(commands)
        if name not in ("merge", "delete"):
            game.refusal(browser, name, **fields)
        elif len(self.browsers) > 1:
            self.browsers.remove(browser)
            if name == "merge":
                game.append(events.Merged(browser.id, dice.choice(self.browsers).id))
            elif browser.id in table.members:
                game.append(events.Removed(browser.id, "strong"))

    def look_in(self, guest):
        game = self.game
        if unconfirmed_seat(game.table, guest.id) is not None:
            game.command(guest, "vouch", agree=False)
        for seat in game.table.seats_of(guest.id):
            game.command(guest, "reclaim", seat_id=seat.id)
        for request in game.table.requests.open:
            game.refusal(guest, "answer", request_id=request.id, agree=False)
        game.refusal(guest, "resume")

    def run(self):
        game, dice = self.game, self.dice
        for _ in range(120):
            game.now += dice.choice([1_000, 40_000, 130_000])
            if dice.random() < 0.1:
                game.online ^= {dice.choice([*self.others, *self.browsers]).id}
            self.cheat()
            for guest in self.others:
                if guest.id in game.online and dice.random() < 0.2:
                    self.look_in(guest)
            if game.table.seat_on_turn and dice.random() < 0.15:
                self.play_a_turn()
        return self.finish(walked_away=dice.random() < 0.5)

    def finish(self, *, walked_away=False):
        """The others see the game to its end, if they can. Ada may have walked away for good."""
        game = self.game
        for _ in range(4 * len(self.turns)):
            for guest in self.others:
                self.look_in(guest)
            if not (seat := game.table.seat_on_turn):
                break
            if not game.table.clock.paused and (
                seat.bot or seat.guest not in HERS or not walked_away
            ):
                self.play_a_turn()
                continue
            game.wait(minutes=2)
            if all(game.refusal(guest, "replace", seat_id=seat.id) for guest in self.others):
                game.wait(days=7)
        return [row for row in results_of(self.game.table) if not row.took_over]


@pytest.mark.parametrize(
    "order",
    [
        ("ada", "bo"),
        ("bo", "ada"),
        ("ada", "bo", "cy"),
        ("cy", "ada", "bo"),
        ("bo", "cy", "ada"),
        ("ada", "bot", "bo"),
        ("bo", "ada", "bot"),
        ("bot", "bo", "ada"),
        ("ada", "kid", "bo"),
        ("kid", "bo", "ada"),
        ("bo", "ada", "kid"),
        ("bo", "kid", "ada"),
    ],
    ids="-".join,
)
@pytest.mark.slow(1000)
@pytest.mark.parametrize("evenings", [100, 1000])
def test_nothing_that_ada_does_alone_helps_her_or_harms_another(order, evenings):
    dice, hers = random.Random(f"{order} {evenings}"), order.index("ada")
    played_on = Evening(order, dice).finish()
    seen = Counter()
    for number in range(evenings):
        evening = Evening(order, dice)
        rows = evening.run()
        story = f"evening {number}:\n" + "\n".join(map(str, map(encode, evening.game.log)))
        assert len(rows) == len(order), story
        for row, honest in zip(rows, played_on, strict=True):
            assert row.counts or not honest.guest, story
            if row.seat == hers:
                assert row.guest in HERS, story
                assert row.place >= honest.place, story
            elif honest.guest:
                assert row.guest == honest.guest, story
                assert row.place <= honest.place, story
            else:
                assert row.guest is None, story
        seen.update(row.forfeit for row in rows)
    assert seen.keys() >= {None, "left", "removed_player"}
