import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.guests import merging
from photosynthesis_server.features.guests.departures import Departures
from photosynthesis_server.platform.guest import Guest
from photosynthesis_server.platform.storage import schema
from photosynthesis_server.platform.storage.database import Unavailable
from photosynthesis_server.rooms.opener import Opener
from photosynthesis_server.rooms.store import TableStore
from photosynthesis_server.tables import openings
from photosynthesis_server.tables.option_inputs import Options
from tests.app.features.admin.support import succeed
from tests.support.authenticator import Passkey
from tests.support.clients import Party, refusal
from tests.support.devices import another_device, link_of, subscribe, subscriptions
from tests.support.groups import Circle
from tests.support.practice import PUZZLES, solve, store_review, turning_point
from tests.support.servers import ServerThread

# The database tables with rows that belong to a guest. Logs go on saying who sent what.
PERSONAL = {name for name, table in schema.metadata.tables.items() if "guest_id" in table.c}
PERSONAL -= {"events", "mentions", "departures"}


def merge(guest, into):
    return guest.post("/links", link_of(into) | {"merge": True})


def holders(server, guest):
    rows = f"WHERE guest_id = '{guest.id}'"
    return {name for name in PERSONAL if server.sql(f"SELECT 1 FROM {name} {rows}")}


@pytest.mark.slow
def test_all_that_a_guest_has_passes_on_and_can_be_deleted(new_database):
    with ServerThread(new_database(), passphrase="oak") as server:
        old, ada, bo = server.guest("Old"), server.guest("Ada"), server.guest("Bo")
        old.post("/me/passphrase", {"passphrase": "oak"})
        tables = [old.post("/tables", {"seats": 2, "order": "seated"}) for _ in range(3)]
        lobby, playing, finished = (table["id"] for table in tables)
        for table in tables[1:]:
            bo.post(f"/invites/{table['invite']}")
            old.post(f"/tables/{table['id']}/start")
        bo.command(finished, "resign")
        old.command(lobby, "even_out")
        old.command(lobby, "set_seat", seat_id=1, experience="new")
        old.command(playing, "chat", text="Hello")
        solve(old, PUZZLES[0])
        store_review(server, finished, turning_point(0, 1, 0))
        old.call("PUT", f"/me/costly-turns/{finished}/0")
        phone, key = another_device(server, old), old.post("/me/recovery")
        subscribe(server, phone, "phone")
        Passkey(server).save(old)
        link_of(old)
        circle = Circle(server, passphrase="oak")
        circle.duel(*circle.guests)
        circle.give_place(circle.guests[1], to=old)
        old.post(f"{circle.path}/claim")
        old.call("PUT", f"/tables/{playing}/plans/0", {"round": 1, "actions": ["buy seed"]})
        day = circle.plan_evening()["date"]["local"][:10]
        old.call("PUT", f"{circle.path}/evening/answer", {"coming": True})
        old.call("PUT", "/me/away", {"first": day, "last": day, "zone": "Asia/Tokyo"})
        slow = {"options": {"seats": 4, "pace": {"kind": "slow"}}}
        for terms in ({}, {"rounds": 2, "slow": slow}):
            circle.admin.post(f"{circle.path}/season", terms)
        old.call("PUT", f"{circle.path}/seasons/2/players/{old.id}", {"playing": True})
        server.sql(
            f"INSERT INTO outbox VALUES ('1', 'x', 'push', NULL, '{old.id}', '{{}}', 0, {2**60}, 0)"
        )
        assert holders(server, old) == PERSONAL, "give the guest a row in each new table"

        answer = merge(old, ada)
        assert answer == {"id": ada.id, "name": "Ada", "token": old.token, "table": None}
        assert (holders(server, old), holders(server, ada)) == (set(), PERSONAL)
        assert ada.get("/me/totals") == {"lobby": 1, "playing": 1, "finished": 1}
        assert {ada.view(table)["host"] for table in (lobby, playing, finished)} == {ada.id}
        assert ada.get(f"/tables/{playing}/chat")["messages"][0]["guest"] == ada.id
        assert phone.get("/me")["id"] == server.client().post("/recoveries", key)["id"] == ada.id
        assert subscriptions(server, ada) == ["phone"]
        ada.post("/tables", {"seats": 2})
        assert "none damaged" in succeed(server.database_url, "verify")

        succeed(server.database_url, "delete-guest", ada.id, "--yes")
        # A table's last chat line stays as a blank, and a past season keeps a nameless place.
        assert holders(server, ada) == {"chat", "entrants"}


def test_open_sockets_come_back_as_the_right_guest_in_every_process(pair):
    one, other = pair
    private, watched, ada = Party(one, spectators=False), Party(one), one.guest("Ada")
    host, old = private.guests
    old.command(private.id, "chat", text="Hello")
    with (
        host.at(other).socket(private.id) as hosts,
        old.at(other).socket(private.id) as seated,
        old.socket(watched.id) as watching,
    ):
        hosts.until_present(host, old)
        watching.next("snapshot")
        merge(old, ada)
        assert seated.closing() == watching.closing() == (4409, "guest_merged")
        hosts.until(lambda view: view["seats"][1]["guest"] == ada.id)
        other.advance()
        with old.at(other).socket(private.id) as again:
            assert again.next("snapshot")["guest"] == ada.id
            assert again.next("chat")["messages"][0]["guest"] == ada.id


def test_a_removal_follows_a_guest_who_never_did_anything_at_that_table(server):
    party, pest, disguise = Party(server), server.guest(), server.guest()
    party.host.command(party.id, "remove", guest=pest.id)
    merge(pest, disguise)
    assert refusal(disguise.view, party.id) == "removed"


def test_a_merge_that_fails_changes_nothing_and_does_not_spend_the_link(server, monkeypatch):
    party, ada = Party(server), server.guest()
    link, before = link_of(ada) | {"merge": True}, party.view()

    async def fail(*_, **__):
        raise Unavailable(OSError())

    with monkeypatch.context() as patch:
        patch.setattr(merging, "drop_surplus_devices", fail)
        assert refusal(party.host.post, "/links", link) == "unavailable"
        patch.setattr(merging, "MAX_TABLES", 0)
        assert refusal(party.host.post, "/links", link) == "too_much_to_merge"
    assert (party.view(), party.host.get("/me")["id"]) == (before, party.host.id)
    assert party.host.post("/links", link)["id"] == ada.id


def test_a_merge_is_tried_again_when_a_move_gets_in_first(pair, monkeypatch):
    one, other = pair
    party, ada, log = Party(one), one.guest(), one.parts[TableStore].log
    append_all, outcomes = log.append_all, []

    async def move_first(*arguments):
        if not outcomes:
            await asyncio.to_thread(party.host.at(other).act, party.id, "place a1")
        outcomes.append(await append_all(*arguments))
        return outcomes[-1]

    monkeypatch.setattr(log, "append_all", move_first)
    merge(party.guests[1], ada)
    assert outcomes == [False, True]
    ada.act(party.id, "place g4")


def test_a_double_tap_merges_once(server):
    party, ada = Party(server), server.guest()
    body = ada.post("/me/recovery") | {"merge": True}
    version = ada.get(f"/tables/{party.id}")["version"]
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(lambda _: party.host.post("/recoveries", body), range(3)))
    assert {answer["id"] for answer in answers} == {ada.id}
    assert ada.get(f"/tables/{party.id}")["version"] == version + 1


def test_two_guests_who_merge_into_each_other_at_once_become_one(server):
    ada, bo = Party(server).guests
    bodies = [guest.post("/me/recovery") | {"merge": True} for guest in (bo, ada)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda g, body: refusal(g.post, "/recoveries", body), (ada, bo), bodies))
    assert ada.get("/me") == bo.get("/me")
    assert ada.get("/me/totals")["playing"] == 1


@pytest.mark.parametrize("caller", ["nobody", "the same"])
def test_merge_without_another_guest_just_signs_in(server, caller):
    ada = server.guest()
    answer = merge(server.client() if caller == "nobody" else ada, ada)
    assert server.client(answer["token"]).get("/me")["id"] == ada.id


def test_a_table_that_was_being_opened_during_the_merge_follows(server):
    old, ada = server.guest(), server.guest()
    merge(old, ada)

    async def first_events():
        return openings.lobby(Guest(old.id, "Old"), Options(seats=2).chosen())

    table = server.call(server.parts[Opener].open(first_events, None))
    server.advance(minutes=1)
    server.call(server.parts[Departures].work())
    with ada.socket(table) as socket:
        socket.until(lambda view: view["host"] == view["seats"][0]["guest"] == ada.id)
