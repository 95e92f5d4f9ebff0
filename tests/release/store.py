"""Stores a small database of each kind, for later releases to open.

`python -m tests.release.store` makes the folder of the newest schema. Until that is released,
delete it and run this again after each new column or kind of event. Released ones never change.
"""

import gzip
import json
import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bench.postgres import Cluster, find_programs
from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.platform.storage.migrate import known_schemas
from tests.support.authenticator import Passkey
from tests.support.clients import Party
from tests.support.games import SETUP, conformance_game
from tests.support.groups import Channel, Circle, do_what_is_due
from tests.support.practice import PUZZLES, practice_game, solve
from tests.support.servers import COMMAND, ServerThread
from tests.support.waiting import wait_for

STORED = Path(__file__).with_name("stored")
PARTS = ("", "/record", "/chat", "/review", "/invite")
GROUP_PARTS = ("", "/tables", "/standings", "/standings?span=season", "/webhook")
SEASON_PARTS = ("/seasons", "/seasons/1", "/seasons/2", "/evening")


def lobby(server):
    party = Party(server, 3, start=False, seats=4, visibility="public")
    ada, bo, cy = party.guests
    ada.command(party.id, "configure", options={"rules": {"revolutions": 4}})
    bo.command(party.id, "set_seat", seat_id=2, name="李雷 🌳", species="maple")
    ada.command(party.id, "remove", guest=cy.id)
    ada.command(party.id, "add_seat", name="Zoë")
    ada.command(party.id, "chat", text="Hallo", seat_id=4)
    server.guest("Eve").command(party.id, "ask_seat", seat_id=4, all_seats=True)
    ada.command(party.id, "leave", seat_id=4)
    ada.command(party.id, "add_bot", level="expert")
    latecomer = server.guest("Di")
    latecomer.command(party.id, "ask_seat", seat_id=1)
    latecomer.post(f"/invites/{ada.get(f'/tables/{party.id}/invite')['invite']}")
    ada.command(party.id, "move_seat", seat_id=2, position=0)
    ada.command(party.id, "mute")
    ada.command(party.id, "make_host", guest=bo.id)
    ada.command(party.id, "chat", text="Grüße 🌞")
    return party


def under_way(server):
    party = Party(server).play(*SETUP, "end")
    ada, bo = party.guests
    ada.command(party.id, "ask_takeback", step=5)
    bo.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    bo.command(party.id, "leave")
    bo.command(party.id, "reclaim", seat_id=2)
    server.guest("Cy").command(party.id, "ask_seat", seat_id=2)
    ada.act(party.id, "buy seed")
    ada.command(party.id, "undo", step=7)
    ada.command(party.id, "act", "the last command", step=8, actions=["plant a1 b2"])
    return party


def timed(server):
    party = Party(server, pace={"kind": "slow"})
    server.advance(days=1)
    wait_for(lambda: party.view()["step"])
    party.host.command(party.id, "ask_abandon")
    for command in ("leave", "reclaim"):
        party.guests[1].command(party.id, command, seat_id=2)
    server.guest("Bo again").command(party.id, "ask_seat", seat_id=2)
    party.host.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    for command in ("pause", "resume", "pause", "pause"):
        party.host.command(party.id, command)
    return party


def changed_pace(server):
    party = Party(server, pace={"kind": "live"})
    with party.guests[1].socket(party.id) as socket:
        socket.receive()
    for guest in party.guests:
        guest.command(party.id, "ask_pace", pace={"kind": "slow", "days": 14})
        guest.command(party.id, "ask_hints")
    server.sleep(minutes=60)
    return party.play("place a1")


def evened(server):
    party = Party(server, start=False, pace={"kind": "live"})
    ada, bo = party.guests
    ada.command(party.id, "even_out")
    bo.command(party.id, "set_seat", seat_id=2, experience="new")
    ada.command(party.id, "set_seat", seat_id=2, handicap=9, help={"hints": True, "time": "more"})
    party.start()
    ada.command(party.id, "give_time", seat_id=2)
    party.play(*SETUP)
    ada.command(party.id, "resign")
    return party


def moved(server):
    circle = Circle(server, 1)
    ada, kim = circle.admin, circle.companion(circle.admin)
    party = circle.table(ada, start=False, seats=2, minutes=45)
    ada.command(party.id, "add_seat", name="Kim")
    link = ada.post(f"{circle.path}/companions/{kim}/link")
    server.client(server.client().post("/links", {"secret": link["secret"]})["token"]).post(
        f"/tables/{party.id}/join"
    )
    return party


def offered(server):
    party = Party(server)
    party.host.command(party.id, "resign")
    party.guests[1].command(party.id, "play_again", agree=False)
    for guest in party.guests:
        guest.command(party.id, "play_again", change=True)
    return party


def sat_out(server):
    """The winner sits the rematch out, and then deletes himself."""
    party = Party(server).begin()
    ada, bo = party.guests
    ada.command(party.id, "resign")
    ada.command(party.id, "play_again", change=True)
    following = party.view()["rematch"]
    for answer in ("join", "leave"):
        bo.post(f"/tables/{following}/{answer}")
    bo.call("DELETE", "/me")
    wait_for(lambda: not server.sql(f"SELECT 1 FROM guests WHERE id = '{bo.id}'"))
    return party


def disputed(server):
    party, spare = Party(server).begin(), server.guest("Spare")
    ada, bo = party.guests
    spare.command(party.id, "ask_seat", seat_id=2)
    ada.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    bo.command(party.id, "vouch", agree=False)
    ada.command(party.id, "remove", guest=bo.id)
    ada.command(party.id, "leave")
    return party


def rewound(server):
    party = Party(server, 1, start=False, bot_speed="instant", chances=False)
    party.host.command(party.id, "add_bot", level="beginner")
    party.start()
    party.play("place a1")
    wait_for(lambda: party.view()["step"] == 2)
    party.host.command(party.id, "ask_takeback", step=2)
    return party


def completed(server):
    party = Party(server, 4, pace={"kind": "live"}).play(*conformance_game(4))
    party.host.post(f"/tables/{party.id}/review")
    # Reviews run at low priority, so a busy machine takes minutes over one.
    review = f"/tables/{party.id}/review"
    wait_for(lambda: party.host.get(review)["status"] == "done", patience=900)
    return party


def grouped(server):
    """A group made from a finished game, with a place that was given back, and a season."""
    party = Party(server).begin()
    ada, bo = party.guests
    bo.command(party.id, "resign")
    group = ada.post("/groups", {"name": "Birken 🌳", "table": party.id}, key="a group's key")
    bo.post(f"/tables/{party.id}/group")
    path, heir = f"/groups/{group['id']}", server.guest("Bo again")
    for asker in (heir, server.guest("Eve")):
        asker.post(f"{path}/claim")
    ada.post(f"{path}/claims/{heir.id}", {"member": bo.id})
    server.advance(seconds=1)
    ada.post(f"{path}/season")
    ada.post("/tables", {"seats": 3, "group": group["id"]})
    # Never called: servers that open this database do not have its origin.
    hook = {"url": f"{server.parts[Settings].webhook_origins}/hook", "format": "slack"}
    ada.call("PUT", f"{path}/webhook", hook)
    return party


def kept(server):
    """A group that hides its ratings, in which a companion has a tree, a win and a link."""
    circle = Circle(server, 1)
    ada, kim = circle.admin, circle.companion(circle.admin)
    ada.call("PATCH", circle.path, {"hide_ratings": True})
    ada.call("PATCH", f"{circle.path}/companions/{kim}", {"species": "maple"})
    ada.post(f"{circle.path}/companions/{kim}/link")
    party = circle.shared_table(ada).begin()
    ada.command(party.id, "resign", seat_id=1)
    return party


def league(server):
    """A slow season with a corrected game, days away, a nudge and plans; and an evening."""
    circle = Circle(server, 5)
    ada, bo, cy, *_ = circle.guests
    ada.post(f"{circle.path}/season")
    circle.split([ada, bo], circle.guests[2:])[0].won_by(bo)
    server.advance(seconds=1)
    slow = {"options": {"seats": 4, "pace": {"kind": "slow", "days": 14}}}
    ada.post(f"{circle.path}/season", {"name": "Winter 🌳", "rounds": 2, "final": 2, "slow": slow})
    for guest in (ada, bo, cy):
        guest.call("PUT", f"{circle.path}/seasons/2/players/{guest.id}", {"playing": True})
    party = circle.party_at(ada.post(f"{circle.path}/seasons/2/rounds", {"round": 1})["tables"][0])
    ada.call("PATCH", f"{circle.path}/games/{party.begin().id}", {"friendly": True})
    view = party.view()
    party.guests[view["game"]["turn"] - 1].command(
        party.id, "nudge", seat_id=view["game"]["turn"] + 1
    )
    soon = datetime.fromtimestamp(server.clock() / 1000, UTC) + timedelta(days=100)
    day = f"{soon:%Y-%m-%d}"
    bo.call("PUT", "/me/away", {"first": day, "last": day, "zone": "Asia/Tokyo"})
    wait_for(lambda: party.view()["away"])
    ada.call("PUT", f"{circle.path}/evening", {"local": f"{day}T19:30", "zone": "Europe/Berlin"})
    bo.call("PUT", f"{circle.path}/evening/answer", {"coming": True})
    # The second round opens, as the first has no game that counts.
    do_what_is_due(server)
    party.host = ada
    return party


def planned(server):
    party = Party(server, pace={"kind": "slow", "hours": 1}).play(*SETUP)
    plan = {"round": 1, "actions": ["plant a1 b2"], "on_timeout": True}
    party.host.call("PUT", f"/tables/{party.id}/plans/0", plan)
    server.advance(minutes=60)
    wait_for(lambda: party.view()["step"] == 5)
    party.host.command(party.id, "pause")
    return party


def fill(server):
    """Games in every status and from every origin, with every kind of event."""
    early = timed, planned, changed_pace, evened, moved, offered, sat_out, disputed, rewound
    parties = {
        each.__name__: each(server)
        for each in (*early, lobby, under_way, completed, grouped, kept, league)
    }
    parties |= {"resigned": Party(server).play(*SETUP), "abandoned": Party(server)}
    for guest in parties["abandoned"].guests:
        guest.command(parties["abandoned"].id, "ask_abandon")
    ada, resigned = parties["resigned"].host, parties["resigned"].id
    ada.command(resigned, "resign")
    parties["resigned"].rematch()
    key, passkey = ada.post("/me/recovery"), Passkey(server)
    passkey.save(ada)
    parties["abandoned"].guests[1].post("/recoveries", key | {"merge": True})
    branch = {"actions": SETUP, "seat": 0, "level": "casual"}
    tables = {name: (party.host, party.id) for name, party in parties.items()} | {
        "rematch": (ada, ada.view(resigned)["rematch"]),
        "branch": (ada, ada.post(f"/tables/{resigned}/branches", branch, key="a key")["id"]),
        "record": (ada, ada.post("/records", ada.get(f"/tables/{resigned}/record"))["id"]),
        "practice": (ada, ada.post("/me/practice-games", practice_game())["id"]),
    }
    solve(ada, PUZZLES[0], tries=2, hints=1)
    return {
        "time": server.clock(),
        "recovery": key | {"guest": ada.id},
        "group": group_answers(parties["grouped"].host),
        "companions": group_answers(parties["kept"].host),
        "league": group_answers(parties["league"].host, *SEASON_PARTS),
        "push_key": ada.get("/site")["push_key"],
        "tables": {
            name: {"id": table, "token": guest.token, "answers": answers(guest, table)}
            for name, (guest, table) in tables.items()
        },
    }


def answers(guest, table):
    return {part: guest.request("GET", f"/tables/{table}{part}").json() for part in PARTS}


def group_answers(admin, *more):
    (group,) = admin.get("/me/groups")["groups"]
    answers = {
        part: admin.call("GET", f"/groups/{group['id']}{part}") for part in (*GROUP_PARTS, *more)
    }
    # These only count changes, and an upgrade is one.
    del answers[""]["version"], answers[""]["standings_version"]
    return answers


def store(folder, kind, url):
    with Channel() as channel, ServerThread(url, webhook_origins=channel.url) as server:
        expected = json.dumps(fill(server), ensure_ascii=False)
    (folder / f"{kind}.json.gz").write_bytes(gzip.compress(expected.encode()))


def main():
    folder = STORED / known_schemas()[0]
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, Cluster() as cluster:
        file, url = Path(scratch) / "games.db", cluster.new_database()
        store(folder, "sqlite", f"sqlite:///{file}")
        (folder / "sqlite.db.gz").write_bytes(gzip.compress(file.read_bytes()))
        store(folder, "postgres", url)
        dump = [find_programs() / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(dump).splitlines(keepends=True)
        statements = b"".join(line for line in lines if not line.startswith((b"--", b"\\")))
        (folder / "postgres.sql.gz").write_bytes(gzip.compress(statements))
        backup = [*COMMAND, "backup", folder / "postgres.backup", "--database-url", url]
        subprocess.run(backup, check=True)


if __name__ == "__main__":
    main()
