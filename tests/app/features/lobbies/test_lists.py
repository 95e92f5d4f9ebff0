import pytest

from photosynthesis_server.features.lobbies import lists
from photosynthesis_server.features.lobbies.lists import LISTED_A_HOST, PAGE
from photosynthesis_server.platform import DAY
from photosynthesis_server.platform.jobs.background import HOURLY
from tests.app.features.admin.support import succeed
from tests.support.clients import Party, refusal
from tests.support.games import SETUP, conformance_game
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def server(new_database):
    """Of its own, since public tables and expiry reach every table."""
    with ServerThread(new_database()) as running:
        yield running


def forest_of(game):
    scores = [sum(each["tokens"]) for each in game["players"]]
    return {"sun": game["sun"], "board": game["board"], "scores": scores}


def every_page(client, path):
    pages = [client.get(path)]
    while pages[-1]["next"]:
        pages.append(client.get(path, cursor=pages[-1]["next"]))
    return [[table["id"] for table in page["tables"]] for page in pages]


def test_your_tables_come_with_your_turn_first_and_finished_ones_last(server):
    mine, theirs = Party(server), Party(server, 1, start=False)
    ada, bo = mine.guests
    over = ada.post("/tables", {"seats": 2})
    bo.post(f"/invites/{over['invite']}")
    ada.post(f"/tables/{over['id']}/start")
    ada.post(f"/invites/{theirs.invite}")
    server.advance(seconds=1)
    ada.command(over["id"], "resign")

    listed = [(table["id"], table["your_turn"]) for table in ada.get("/me/tables")["tables"]]
    assert listed == [(mine.id, True), (theirs.id, False), (over["id"], False)]
    mine.play("place a1")
    assert [table["your_turn"] for table in bo.get("/me/tables")["tables"]] == [True, False]
    ada.post(f"/tables/{theirs.id}/leave")
    assert every_page(ada, "/me/tables") == [[mine.id, over["id"]]]


def test_your_tables_have_their_forest_as_the_turn_began_and_the_servers_time(server):
    party = Party(server, start=False, pace={"kind": "slow"})

    def listed():
        return party.host.get("/me/tables")["tables"][0]

    def forest_now():
        return forest_of(party.view()["game"])

    assert listed()["forest"] is None
    party.start()
    assert listed()["forest"] == {"sun": 0, "board": {}, "scores": [0, 0]}
    assert listed()["deadline"] - party.host.get("/me/tables")["time"] == DAY

    party.play(*SETUP)
    began = forest_now()
    party.play("buy seed", "plant a1 b2")
    party.host.command(party.id, "pause")
    assert listed()["forest"] == began != forest_now()
    party.host.command(party.id, "resume")
    party.play("end")
    assert listed()["forest"] == forest_now()
    party.host.command(party.id, "ask_takeback", step=party.view()["step"])
    request = party.view()["requests"][0]["id"]
    party.guests[1].command(party.id, "answer", request_id=request, agree=True)
    party.host.command(party.id, "undo", step=party.view()["step"])
    assert listed()["forest"] == began
    assert "none damaged" in succeed(server.database_url, "verify")
    party.play("plant a1 b2").host.command(party.id, "resign")
    assert listed()["forest"] == forest_now() != began


def test_an_opened_record_has_its_forest_where_it_breaks_off(server):
    ada, actions = server.guest(), conformance_game(4)[:150]
    table = ada.post("/records", {"format": 1, "players": [*"ABCD"], "actions": actions})["id"]
    game = ada.view(table)["game"]
    (listed,) = ada.get("/me/tables")["tables"]
    assert listed["forest"] == forest_of(game)


def test_a_table_goes_with_a_seat_that_is_handed_over(server):
    party, again = Party(server), server.guest()
    again.command(party.id, "ask_seat", name="Bo")
    party.host.command(party.id, "answer", request_id=party.view()["requests"][0]["id"], agree=True)
    assert every_page(again, "/me/tables") == [[party.id]]
    assert every_page(party.guests[1], "/me/tables") == [[]]


def test_lists_are_paged_and_hold_public_tables_only(server):
    host, made = server.guest(), []
    for number in range(PAGE + 3):
        server.clock.offset += number % 2
        made.append(server.guest().post("/tables", {"seats": 2, "visibility": "Public"})["id"])
        host.post(f"/tables/{made[-1]}/join")
    private = host.post("/tables", {"seats": 2})["id"]

    first, second = every_page(server.client(), "/tables")
    assert (len(first), sorted(first + second)) == (PAGE, sorted(made))
    assert made[0] == second[-1]
    first, second = every_page(host, "/me/tables")
    assert sorted(first + second) == sorted([*made, private])
    assert refusal(host.get, "/tables", cursor="2") == "invalid_request"


def public_lobby(server, host):
    server.clock.offset += 1
    return host.post("/tables", {"seats": 2, "visibility": "public"})["id"]


def test_a_few_of_each_hosts_tables_are_listed_and_first_those_where_the_host_is(server):
    ada, bo, visitor = server.guest(), server.guest("Bo"), server.guest("Cy")
    adas = [public_lobby(server, ada) for _ in range(25)]
    bos = public_lobby(server, bo)
    for _ in range(PAGE):
        public_lobby(server, server.guest())

    def listed():
        every = [table for page in every_page(visitor, "/tables") for table in page]
        assert len(every) == len(set(every))
        return [table for table in every if table in (*adas, bos)]

    assert listed() == [bos, *adas[::-1][:LISTED_A_HOST]]
    with visitor.socket(adas[1]) as watching, ada.socket(adas[0]) as hosting:
        watching.until_present(watching=1)
        hosting.until_present(ada)
        assert listed() == [adas[0], bos, adas[-1], adas[-2]]
        first, second, *_ = visitor.get("/tables")["tables"]
        assert (first["id"], first["host_present"], second["host_present"]) == (adas[0], 1, 0)
    wait_for(lambda: listed()[0] == bos, "the host to be gone")


@pytest.mark.slow
def test_a_host_who_is_connected_to_another_process_counts_as_there(pair):
    one, other = pair
    party = Party(one, 1, start=False, visibility="public")
    public_lobby(one, one.guest())
    with party.host.at(other).socket(party.id) as socket:
        socket.until_present(party.host)
        assert one.client().get("/tables")["tables"][0]["id"] == party.id


def test_a_lobby_without_spectators_is_listed_and_shown_while_it_has_a_seat(server):
    server.advance(seconds=1)
    party = Party(server, 1, start=False, visibility="public", spectators=False)
    nobody, summary = server.client(), f"/tables/{party.id}/summary"
    assert nobody.get("/tables")["tables"][0] == {**nobody.get(summary), "host_present": False}
    server.guest("Bo").post(f"/tables/{party.id}/join")
    assert party.id not in every_page(nobody, "/tables")[0]
    assert refusal(nobody.get, summary) == "spectators_off"


def test_a_public_table_is_joined_and_watched_from_the_list_until_it_ends(server):
    server.advance(seconds=1)
    party, visitor = Party(server, 1, start=False, visibility="public"), server.guest("Bo")

    def newest():
        table = visitor.get("/tables")["tables"][:1]
        return [(t["status"], len(t["seats"])) for t in table if t["id"] == party.id]

    assert newest() == [("lobby", 1)]
    visitor.post(f"/tables/{party.id}/join")
    party.start()
    assert newest() == [("playing", 2)]
    visitor.command(party.id, "resign")
    assert newest() == []


def test_a_lobby_expires_after_a_quiet_week_and_a_game_never_does(server):
    forgotten, tended, game = Party(server, start=False), Party(server, start=False), Party(server)
    server.advance(days=6)
    tended.host.command(tended.id, "configure", options={"seats": 3})
    with forgotten.host.socket(forgotten.id) as socket:
        socket.receive()
        server.clock.offset += 2 * 86_400_000
        server.run_jobs(HOURLY)
        server.advance()
        assert socket.closing() == (4404, "unknown_table")
    assert refusal(forgotten.view) == "unknown_table"
    assert tended.view()["status"] == "lobby"
    server.advance(days=4000)
    server.run_jobs(HOURLY)
    assert game.view()["status"] == "playing"


def test_a_lobby_lasts_until_a_week_after_its_last_chat(server):
    party = Party(server, start=False)
    for _ in range(3):
        party.host.command(party.id, "chat", text="Tomorrow?")
        server.advance(days=6)
        server.run_jobs(HOURLY)
    assert party.view()["status"] == "lobby"
    server.advance(days=2)
    server.run_jobs(HOURLY)
    server.advance()
    assert refusal(party.view) == "unknown_table"


def test_the_operator_can_turn_public_tables_off(server):
    earlier = Party(server, 1, start=False, visibility="public")
    server.stop()
    with ServerThread(server.database_url, no_public_tables=True) as closed:
        host = earlier.host.at(closed)
        assert (host.get("/site")["public_tables"], host.get("/tables")["tables"]) == (False, [])
        codes = {
            refusal(host.post, "/tables", {"seats": 2, "visibility": "public"}),
            refusal(host.command, earlier.id, "configure", options={"visibility": "public"}),
            refusal(closed.guest().post, f"/tables/{earlier.id}/join"),
        }
    server.start()
    assert codes == {"public_tables_off"}


def test_waiting_games_go_by_their_deadlines_soonest_first(server, monkeypatch):
    monkeypatch.setattr(lists, "PAGE", 2)
    ada, bo, made = server.guest("Ada"), server.guest("Bo"), {}
    for name, days in {"old": 3, "untimed": None, "soon": 1, "late": 7, "new": 3}.items():
        pace = {"kind": "slow", "days": days} if days else {"kind": "untimed"}
        table = ada.post("/tables", {"seats": 2, "order": "seated", "pace": pace})
        bo.post(f"/invites/{table['invite']}")
        ada.post(f"/tables/{table['id']}/start")
        made[table["id"]] = name
        server.clock.offset += 1000
    # A change that is no move leaves the deadline where it was.
    ada.command(next(iter(made)), "set_seat", seat_id=1, name="Ada L.")

    page, listed = {"next": ""}, []
    while page["next"] is not None:
        page = ada.get("/me/tables", cursor=page["next"])
        listed += page["tables"]
    assert [made[table["id"]] for table in listed] == ["soon", "old", "new", "late", "untimed"]
    clocks = [ada.view(table["id"])["clock"] for table in listed]
    assert [table["deadline"] for table in listed] == [each and each["deadline"] for each in clocks]
