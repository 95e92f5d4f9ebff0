"""A group with its members, its socket, and a stand-in for a chat service on loopback."""

import json
import queue
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

from photosynthesis_server.features.evenings.dates import Dates
from photosynthesis_server.features.evenings.gatherings import Evenings
from photosynthesis_server.features.seasons.rounds import Rounds

from .clients import Party, Socket
from .games import conformance_game
from .waiting import PATIENCE

NAMES = (
    "Ada",
    "Bo",
    "Cy",
    "Di",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
    "Ivy",
    *(f"No. {n}" for n in range(10, 22)),
)


def do_what_is_due(server):
    """What its jobs for evenings and seasons would do within a second."""
    for part in (Dates, Evenings, Rounds):
        server.call(server.parts[part].do_what_is_due())


class Circle:
    """Ada's group."""

    def __init__(self, server, members=2, *, name="Tuesday foresters", passphrase=None):
        self.server = server
        self.guests = [server.guest(each) for each in NAMES[:members]]
        self.admin = self.guests[0]
        if passphrase:
            self.admin.post("/me/passphrase", {"passphrase": passphrase})
        made = self.admin.post("/groups", {"name": name})
        self.id, self.path = made["id"], f"/groups/{made['id']}"
        for guest in self.guests[1:]:
            server.clock.offset += 1
            guest.post(f"/group-invites/{made['invite']}")

    def read(self, part="", **params):
        return self.admin.get(self.path + part, **params)

    def invite(self):
        return self.read()["invite"]

    def table(self, *players, start=True, **options):
        """The first hosts, and they play in this order."""
        return GroupParty(self.id, players, start, options)

    def duel(self, winner, loser):
        """A finished game, a moment after the one before."""
        self.server.clock.offset += 1
        party = self.table(winner, loser).begin()
        loser.command(party.id, "resign")
        return party

    def companion(self, keeper, name="Kim"):
        """Their guest's id."""
        return keeper.post(f"{self.path}/companions", {"name": name})["guest"]

    def shared_table(self, keeper, name="Kim", *others, **options):
        """A game under way, in which the keeper's companion plays last."""
        party = self.table(keeper, *others, start=False, seats=len(others) + 2, **options)
        keeper.command(party.id, "add_seat", name=name)
        party.start()
        return party

    def handicapped_game(self, strong, weak, handicap=9):
        """Played to its end."""
        self.server.clock.offset += 1
        party = self.table(strong, weak, start=False)
        strong.command(party.id, "set_seat", seat_id=2, handicap=handicap)
        party.start()
        return party.play(*conformance_game(2))

    def split(self, *tables, asker=None, **fields):
        """Each table is its guests in the order of play. Without any, all members are seated."""
        wish = {"guests": [guest.id for guest in self.guests]}
        if tables:
            wish = {"tables": [[guest.id for guest in table] for table in tables]}
        made = (asker or self.admin).post(f"{self.path}/split", wish | fields)["tables"]
        return [self.party_at(table) for table in made]

    def plan_evening(self):
        """Next week."""
        day = datetime.fromtimestamp(self.server.clock() / 1000, UTC) + timedelta(days=7)
        date = {"local": f"{day:%Y-%m-%d}T19:30", "zone": "Europe/Berlin"}
        self.admin.call("PUT", f"{self.path}/evening", date)
        return self.read("/evening")

    def party_at(self, table):
        return HeldParty(table, self)

    def season(self, number="latest"):
        return self.read(f"/seasons/{number}")

    def points(self, number="latest"):
        """The names of those who have played, the best first, each with their points."""
        rows = self.season(number)["standings"]
        return [(row["name"], row["points"]) for row in rows if row["games"]]

    def give_place(self, member, *, to):
        to.post(f"{self.path}/claim")
        self.admin.post(f"{self.path}/claims/{to.id}", {"member": member.id})

    def results(self, **params):
        """Each name's games and wins."""
        rows = self.read("/standings", **params)["standings"]
        return {row["name"]: (row["games"], row["wins"]) for row in rows}


class GroupParty(Party):
    def __init__(self, group, players, start, options):
        self.guests, self.host = list(players), players[0]
        usual = {"seats": max(len(players), 2), "order": "seated", "group": group}
        made = self.host.post("/tables", usual | options)
        self.id, self.invite = made["id"], made["invite"]
        for guest in players[1:]:
            guest.post(f"/tables/{self.id}/join")
        if start:
            self.start()


class HeldParty(Party):
    """At a table that the group has seated."""

    def __init__(self, table, circle):
        self.id, self.host, self._clock = table, circle.admin, circle.server.clock
        by_id = {guest.id: guest for guest in circle.guests}
        self.guests = [by_id[seat["guest"]] for seat in self.view()["seats"]]
        self.host = self.guests[0]

    @property
    def names(self):
        return [seat["name"] for seat in self.view()["seats"]]

    def sit(self):
        for guest in self.guests:
            guest.post(f"/tables/{self.id}/join")
        return self

    def won_by(self, winner):
        """Of two."""
        self.sit().begin()
        self._clock.offset += 1
        next(guest for guest in self.guests if guest is not winner).command(self.id, "resign")
        return self


class GroupSocket(Socket):
    first = "group"

    def __init__(self, guest, group):
        address = f"ws{guest.url.removeprefix('http')}/api/v1/groups/{group}/socket"
        super().__init__(address, guest.headers)

    def until_here(self, *guests):
        wanted = sorted(guest.id for guest in guests)
        while (message := self.receive())["here"] != wanted:
            pass
        return message

    def until_version(self, version):
        while self.receive()["version"] < version:
            pass


class Channel(HTTPServer):
    """Use it in a `with`. It gives the statuses in `answers` first, and then 204."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Inbox)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.received = [], queue.Queue()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def next(self):
        """The next post's JSON."""
        path, kind, body = self.received.get(timeout=PATIENCE)
        assert (kind, "elsewhere" in path) == ("application/json", False)
        return json.loads(body)


class _Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        channel, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        self.send_response(status := channel.answers.pop(0) if channel.answers else 204)
        self.send_header("location", f"{channel.url}/elsewhere")
        if status == 429:
            self.send_header("retry-after", "90")
        self.send_header("content-length", "0")
        channel.received.put((self.path, self.headers["content-type"], body))
        self.end_headers()

    def log_message(self, *_):
        pass
