"""A rematch is an offer: each person answers at the old table, and is seated at the next."""

from concurrent.futures import ThreadPoolExecutor

from photosynthesis_server.platform.jobs.background import HOURLY
from tests.support.clients import Party, refusal
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

LIVE = {"kind": "live", "bank": 60}


def finished(server, players=2, **options):
    """Bo wins a game of two."""
    party = Party(server, players, **options).begin()
    for guest in party.guests[: 1 if players == 2 else None]:
        guest.command(party.id, "resign" if players == 2 else "ask_abandon")
    return party


def seats(view, *fields):
    return [tuple(seat[field] for field in fields) for seat in view["seats"]]


def test_when_all_agree_it_is_one_click_each_and_the_chat_and_tally_come_along(server):
    party = finished(server, pace=LIVE)
    ada, bo = party.guests
    ada.command(party.id, "chat", text="Again?")
    ada.command(party.id, "play_again")
    following = party.view()["rematch"]
    assert party.view()["rematch_offer"] == {"by": 1, "yes": [1], "no": []}
    lobby = ada.view(following)
    assert (lobby["status"], lobby["host"], lobby["starts_itself"]) == ("lobby", ada.id, True)
    assert seats(lobby, "name", "held", "wins") == [("Bo", True, 1), ("Ada", False, 0)]

    bo.command(party.id, "chat", text="One more")
    for _ in range(2):
        bo.command(party.id, "play_again", "the same click")
    view = bo.view(following)
    assert (view["status"], view["clock"]["deadline"]) == ("playing", None)
    chat = bo.get(f"/tables/{following}/chat")["messages"]
    assert [(line["number"], line["text"]) for line in chat] == [(1, "Again?"), (2, "One more")]
    with bo.socket(following) as socket:
        assert socket.receive()["view"]["clock"]["deadline"] == server.clock() + 60_000
        assert socket.view["absent"] == [2]


def test_one_declines_and_a_spectator_takes_the_seat(server):
    party, di = finished(server, 3), server.guest("Di")
    ada, bo, cy = party.guests
    bo.command(party.id, "play_again")
    following = party.view()["rematch"]
    assert refusal(di.post, f"/tables/{following}/join") == "table_full"
    cy.command(party.id, "play_again", agree=False)
    ada.command(party.id, "play_again")
    assert party.view()["rematch_offer"] == {"by": 2, "yes": [1, 2], "no": [3]}
    assert ada.view(following)["status"] == "lobby"
    di.post(f"/tables/{following}/join")
    cy.command(party.id, "play_again")
    bo.post(f"/tables/{following}/start")
    assert seats(di.view(following), "name") == [("Bo",), ("Ada",), ("Di",)]


def test_starting_without_someone_does_not_take_them_along(server):
    party = finished(server, 3)
    ada, bo, cy = party.guests
    ada.command(party.id, "play_again", change=True)
    following = party.view()["rematch"]
    assert refusal(ada.post, f"/tables/{following}/start") == "too_few_players"
    bo.post(f"/tables/{following}/join")
    ada.post(f"/tables/{following}/start")
    view = ada.view(following)
    assert (seats(view, "name"), len(view["game"]["players"])) == ([("Bo",), ("Ada",)], 2)
    assert [table["id"] for table in cy.get("/me/tables")["tables"]] == [party.id]


def test_someone_who_changes_their_mind_keeps_their_tally(server):
    party = finished(server)
    ada, bo = party.guests
    bo.command(party.id, "play_again", agree=False)
    ada.command(party.id, "play_again")
    following = party.view()["rematch"]
    assert seats(ada.view(following), "name") == [("Ada",)]
    bo.command(party.id, "play_again")
    assert seats(ada.view(following), "name", "wins") == [("Ada", 0), ("Bo", 1)]


def test_no_bot_plays_on_for_someone_who_left_the_last_game(server):
    party = Party(server)
    ada, bo = party.guests
    bo.command(party.id, "leave")
    ada.command(party.id, "resign")
    ada.command(party.id, "play_again")
    assert seats(ada.view(party.view()["rematch"]), "bot", "held") == [(None, True), (None, False)]


def test_against_bots_the_next_game_starts_at_once(server):
    party = Party(server, 1, start=False)
    party.host.command(party.id, "add_bot", level="beginner")
    for command in ("start", "resign", "play_again"):
        party.host.command(party.id, command)
    wait_for(lambda: party.host.view(party.view()["rematch"])["step"] == 1)


def test_two_offers_at_once_through_two_servers_make_one_game(pair):
    party = finished(pair[0])
    guests = [guest.at(server) for guest, server in zip(party.guests, pair, strict=True)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda guest: guest.command(party.id, "play_again"), guests))
    assert party.host.view(party.view()["rematch"])["status"] == "playing"
    assert len(party.host.get("/me/tables")["tables"]) == 2


def test_no_command_starts_a_game_that_someone_has_not_agreed_to(server):
    party = finished(server)
    assert refusal(party.host.command, party.id, "rematch") == "unknown_command"


def test_the_tally_goes_by_person_through_games_sat_out(server):
    party = finished(server)
    ada, bo = party.guests
    bo.command(party.id, "play_again", agree=False)
    ada.command(party.id, "play_again")
    second = party.view()["rematch"]
    ada.command(second, "add_bot", level="beginner")
    for command in ("start", "resign"):
        ada.command(second, command)
    assert ada.view(second)["sat_out"] == [{"name": "Bo", "unnamed": None, "wins": 1}]
    ada.command(second, "play_again", change=True)
    third = ada.view(second)["rematch"]
    ada.command(third, "remove", seat_id=1)
    bo.call("PATCH", "/me", {"name": "Bob"})
    for _ in range(2):
        bo.post(f"/tables/{third}/join")
        assert seats(bo.view(third), "name", "wins") == [("Ada", 0), ("Bob", 1)]
        assert bo.view(third)["sat_out"] == []
        bo.post(f"/tables/{third}/leave")


def test_playing_after_all_seats_everyone_at_the_screen_or_nobody(server):
    party = Party(server, start=False, seats=3)
    ada, bo = party.guests
    bo.command(party.id, "add_seat", name="Kid")
    party.start()
    for guest in party.guests:
        guest.command(party.id, "ask_abandon")
    bo.command(party.id, "play_again", agree=False)
    ada.command(party.id, "play_again")
    following = party.view()["rematch"]
    ada.command(following, "add_bot", level="casual")
    assert bo.get(f"/tables/{party.id}/rematch")["seat"] is None
    bo.command(party.id, "play_again")
    assert party.view()["rematch_offer"]["no"] == [2, 3]

    ada.command(following, "remove", seat_id=2)
    assert bo.get(f"/tables/{party.id}/rematch")["seat"] == "free"
    bo.command(party.id, "play_again")
    assert seats(bo.view(following), "name", "own", "species") == [
        ("Ada", True, "oak"),
        ("Bo", True, "spruce"),
        ("Kid", False, "poplar"),
    ]


def test_the_answers_follow_who_comes_and_goes_at_the_next_table(server):
    party = finished(server, 3)
    ada, bo, cy = party.guests
    ada.command(party.id, "play_again", change=True)
    following = party.view()["rematch"]

    def answers():
        offer = party.view()["rematch_offer"]
        return offer["yes"], offer["no"]

    bo.post(f"/tables/{following}/join")
    assert answers() == ([1, 2], [])
    bo.post(f"/tables/{following}/leave")
    assert answers() == ([1], [2])
    bo.post(f"/invites/{party.invite}")
    assert answers() == ([1, 2], [])
    ada.post(f"/tables/{following}/start")
    assert answers() == ([1, 2], [3])
    assert cy.get(f"/tables/{party.id}/rematch") == {
        "id": following,
        "status": "playing",
        "seat": None,
        "watch": True,
        "current": None,
    }


def test_an_old_invite_seats_at_the_current_lobby_with_spectators_off(server):
    party, di = finished(server, seats=3, spectators=False), server.guest("Di")
    party.host.command(party.id, "play_again")
    following = party.view()["rematch"]
    assert party.guests[1].post(f"/invites/{party.invite}") == {"id": party.id}
    assert di.post(f"/invites/{party.invite}") == {"id": following}
    assert seats(di.view(following), "name", "held") == [
        ("Bo", True),
        ("Ada", False),
        ("Di", False),
    ]
    party.host.command(following, "remove", guest=di.id)
    assert refusal(server.guest().post, f"/invites/{party.invite}") == "already_started"


def test_whoever_was_shut_out_of_the_next_table_needs_its_invite(server):
    party = finished(server)
    ada, bo = party.guests
    ada.command(party.id, "play_again")
    following = party.view()["rematch"]
    watcher = server.guest("Di")
    ada.command(following, "remove", guest=bo.id)
    assert not ada.view(following)["open_to_watchers"]
    assert [each.get(f"/tables/{party.id}/rematch")["seat"] for each in (bo, watcher)] == [None] * 2
    bo.command(party.id, "play_again")
    assert refusal(server.guest("Bo").post, f"/tables/{following}/join") == "invite_needed"
    assert seats(ada.view(following), "name") == [("Ada",)]


def test_an_offer_whose_lobby_has_expired_can_be_made_again(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        party = finished(server)
        ada, bo = party.guests
        ada.command(party.id, "play_again")
        expired = party.view()["rematch"]
        server.advance(days=8)
        server.run_jobs(HOURLY)
        bo.command(party.id, "play_again")
        view = party.view()
        assert view["rematch"] != expired
        assert view["rematch_offer"] == {"by": 2, "yes": [2], "no": []}
        assert bo.view(view["rematch"])["host"] == bo.id
