"""A table with no server: commands go through the handlers, and events through the codec."""

from operator import itemgetter

import orjson

import photosynthesis as ps
from photosynthesis_server.platform.errors import GameRefusal, Refusal
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.rooms.codec import decode, encode
from photosynthesis_server.tables import openings, timers
from photosynthesis_server.tables.checks import Sender
from photosynthesis_server.tables.commands import Join, read_command
from photosynthesis_server.tables.consequences import with_consequences
from photosynthesis_server.tables.events import Envelope
from photosynthesis_server.tables.folding import replay
from photosynthesis_server.tables.handlers import handle
from photosynthesis_server.tables.option_inputs import Options
from photosynthesis_server.tables.view import view_of

from .games import opening

ADA, BO, CY, DI, EVE = (Guest(name.lower(), name) for name in ("Ada", "Bo", "Cy", "Di", "Eve"))


class PureTable:
    """Ada hosts Bo, Cy and Di, as far as there are `players`. Everyone seated is online."""

    def __init__(self, players=2, *, start=True, **options):
        self.now = 1_000_000
        self.guests = [ADA, BO, CY, DI][:players]
        self.companions = []
        self.online = {guest.id for guest in self.guests}
        chosen = Options.model_validate({"seats": max(players, 2), "order": "seated", **options})
        self.open(openings.lobby(ADA, chosen.chosen()))
        for guest in self.guests[1:]:
            self.join(guest)
        if start:
            self.command(ADA, "start")

    def open(self, first):
        """Go on at a new table, which has these first events."""
        self.log = [Envelope(n, self.now, None, event) for n, event in enumerate(first, 1)]
        self.table = replay("t", self.log)

    @property
    def view(self):
        return orjson.loads(orjson.dumps(view_of(self.table)))

    def seats(self, *fields):
        """One field of each seat as clients see it, or a tuple of several."""
        return list(map(itemgetter(*fields), self.view["seats"]))

    def sender(self, guest):
        return Sender(guest, self.now, self.online, companions=self.companions)

    def append(self, event, guest=None):
        if event is not None:
            line = Envelope(self.table.version + 1, self.now, guest and guest.id, event)
            line, self.table = with_consequences(self.table, decode(encode(line)))
            self.log.append(decode(encode(line)))

    def join(self, guest):
        """With the current invite."""
        self.append(handle(self.table, self.sender(guest), Join(self.table.invite_version)), guest)

    def command(self, guest, type, /, **fields):
        command = read_command({"type": type, "id": "1", **fields})
        try:
            self.append(handle(self.table, self.sender(guest), command), guest)
        except ps.GameError as error:
            raise GameRefusal(error) from None

    def refusal(self, guest, type, /, **fields):
        """The code with which a command is refused, or None if it is carried out."""
        try:
            self.command(guest, type, **fields)
        except Refusal as refused:
            return refused.code
        return None

    def answer(self, guest, *, agree=True):
        """To the newest request."""
        self.command(guest, "answer", request_id=self.table.requests.open[-1].id, agree=agree)

    def play(self, *actions):
        """Each action is sent by whoever is on turn."""
        for action in actions:
            seat = self.table.seat_on_turn
            self.command(
                Guest(seat.guest, seat.name), "act", step=self.table.moves.step, actions=[action]
            )
        return self

    def begin(self):
        """Play until the game counts."""
        return self.play(*opening(len(self.table.seats)))

    def offer_rematch(self, guest):
        """Go on in the lobby of the next game."""
        self.command(guest, "play_again")
        self.open(openings.rematch(self.table, guest.id, self.log[-1].event))

    def rematch(self, guest):
        """Go on in the next game, to which everyone has said yes."""
        self.offer_rematch(guest)
        for seat in self.table.seats:
            if seat.held:
                self.join(Guest(seat.guest, seat.name))

    def wait(self, *, seconds=0, minutes=0, days=0):
        """Let time pass, and then enforce the deadline as the scheduler would."""
        self.now += round(((days * 24 * 60 + minutes) * 60 + seconds) * 1000)
        self.append(timers.after_deadline(self.table, self.now, self.online))
