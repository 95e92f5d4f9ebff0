"""Even it out: handicaps from people's games, their answers and the bots' levels."""

from functools import cache

import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis_server.tables.form import NEED_OF_EXPERIENCE, NEED_OF_LEVEL
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.groups import Circle
from tests.support.waiting import wait_for

SHORT = {"rules": {"revolutions": 2}, "order": "seated"}
NEWCOMER = round(NEED_OF_EXPERIENCE["new"] - NEED_OF_EXPERIENCE["some"])


@cache
def turn_of(level, state):
    return [str(action) for action in bots.create(level, seed=1).choose_turn(state)]


def play(table, levels):
    """`levels` says how each guest plays. None passes every turn."""
    by_id = {guest.id: guest for guest in levels}
    view = next(iter(levels)).view(table)
    state, step = ps.State.from_dict(view["game"]), view["step"]
    while state.turn is not None:
        guest = by_id[view["seats"][state.turn]["guest"]]
        level = levels[guest] or (state.phase == "setup" and "beginner")
        actions = turn_of(level, state) if level else ["end"]
        guest.command(table, "act", step=step, actions=actions)
        step += 1
        for action in actions:
            state = state.play(action)
    return next(iter(levels)).view(table)


def lobby_of(host, *others, **options):
    table = host.post("/tables", {"seats": 4, **SHORT, **options})
    for guest in others:
        guest.post(f"/invites/{table['invite']}")
    return table["id"]


def played(server, levels, **options):
    host, *others = levels
    table = lobby_of(host, *others, **options)
    host.command(table, "start")
    view = play(table, levels)
    server.advance(minutes=1)
    return view


def seats(guest, table, field="handicap"):
    return [seat[field] for seat in guest.view(table)["seats"]]


def test_it_goes_by_answers_and_levels_and_follows_who_comes_and_goes(server):
    party = Party(server, start=False, seats=4)
    ada, bo = party.guests
    assert refusal(bo.command, party.id, "set_seat", seat_id=2, experience="new") == "not_asked"
    ada.command(party.id, "even_out")
    assert seats(bo, party.id) == [0, 0]
    assert refusal(ada.command, party.id, "set_seat", seat_id=2, experience="well") == (
        "not_your_seat"
    )
    bo.command(party.id, "set_seat", seat_id=2, experience="New")
    assert seats(bo, party.id) == [0, NEWCOMER]
    ada.command(party.id, "add_bot", level="strong")
    needs = [NEED_OF_EXPERIENCE["some"], NEED_OF_EXPERIENCE["new"], NEED_OF_LEVEL["strong"]]
    assert seats(bo, party.id) == [round(need) for need in needs]
    ada.command(party.id, "remove", seat_id=3)
    assert seats(bo, party.id) == [0, NEWCOMER]
    ada.command(party.id, "even_out", on=False)
    assert (seats(bo, party.id), seats(bo, party.id, "basis")) == ([0, 0], [None, None])


def test_someone_is_asked_once_and_the_answer_follows_a_merge(server):
    ada, bo, phone = (server.guest(name) for name in ("Ada", "Bo", "Bo"))
    phone.command(lobby_of(ada, phone, even_out=True), "set_seat", seat_id=2, experience="new")
    phone.post("/links", {"secret": bo.post("/me/links")["secret"], "merge": True})
    table = lobby_of(ada, bo, even_out=True, rules={})
    assert seats(ada, table) == [0, NEWCOMER]
    assert [basis["experience"] for basis in seats(ada, table, "basis")] == [None, "new"]


def test_the_hosts_figure_stays_until_it_is_the_proposal_again(server):
    party = Party(server, start=False, seats=4, even_out=True)
    ada, bo = party.guests
    ada.command(party.id, "set_seat", seat_id=2, handicap=30)
    bo.command(party.id, "set_seat", seat_id=2, experience="new")
    basis = {"games": 0, "experience": "new", "proposed": NEWCOMER, "by_host": True}
    assert (seats(bo, party.id), seats(bo, party.id, "basis")[1]) == ([0, 30], basis)
    ada.command(party.id, "set_seat", seat_id=2, handicap=NEWCOMER)
    bo.command(party.id, "set_seat", seat_id=2, experience="some")
    assert seats(bo, party.id) == [0, 0]
    ada.command(party.id, "set_seat", seat_id=1, handicap=30)
    ada.command(party.id, "even_out")
    assert seats(bo, party.id) == [0, 0]


def test_games_without_handicaps_tell_and_the_ending_says_what_comes_next(server):
    ada, bo = server.guest("Ada"), server.guest("Bo")
    levels = {ada: "beginner", bo: "strong"}
    assert played(server, levels)["next_handicaps"] is None
    table = lobby_of(ada, bo)
    ada.command(table, "even_out")
    first, none = seats(ada, table)
    assert (first > 0, none) == (True, 0)
    assert [basis["games"] for basis in seats(ada, table, "basis")] == [1, 1]
    assert refusal(ada.command, table, "set_seat", seat_id=1, experience="new") == "not_asked"

    ada.command(table, "start")
    coming = play(table, levels)["next_handicaps"]
    assert (coming[0] > first, coming[1]) == (True, 0)
    for guest in levels:
        guest.command(table, "play_again")
    assert ada.view(ada.view(table)["rematch"])["game"]["handicaps"] == coming[::-1]
    assert seats(ada, lobby_of(ada, bo, even_out=True)) == coming


@pytest.mark.slow
def test_resigning_moves_nothing_and_one_thrown_game_moves_little(server):
    ada, bo = server.guest("Ada"), server.guest("Bo")
    for _ in range(8):
        before = played(server, {ada: "strong", bo: "amateur"}, even_out=True)["next_handicaps"]
    table = lobby_of(ada, bo, even_out=True)
    ada.command(table, "start")
    for guest, action in zip((ada, bo) * 3, (*SETUP, "end", "end"), strict=True):
        guest.act(table, action)
    bo.command(table, "resign")
    assert ada.view(table)["next_handicaps"] == before
    after = played(server, {ada: "strong", bo: None}, even_out=True)["next_handicaps"]
    assert 0 <= after[1] - before[1] <= 2


def test_a_groups_table_goes_by_the_groups_games_alone(server):
    circle = Circle(server)
    ada, bo = circle.guests
    played(server, {ada: "beginner", bo: "strong"})
    assert seats(ada, lobby_of(ada, bo, group=circle.id, even_out=True)) == [0, 0]
    coming = played(server, {ada: "strong", bo: "beginner"}, group=circle.id, even_out=True)
    assert coming["next_handicaps"][1] > 0
    table = lobby_of(ada, bo, group=circle.id, even_out=True)
    assert seats(ada, table) == coming["next_handicaps"]


@pytest.mark.parametrize(("known", "status"), [(True, "playing"), (False, "lobby")])
def test_a_splits_table_is_evened_out_and_starts_by_itself_if_all_are_known(server, known, status):
    circle = Circle(server, 5)
    ada = circle.guests[0]
    for member in circle.guests:
        table = lobby_of(member, group=circle.id, even_out=True)
        if known:
            member.command(table, "set_seat", seat_id=1, experience="some")
    ids = [member.id for member in circle.guests]
    for table in ada.post(f"/groups/{circle.id}/split", {"guests": ids})["tables"]:
        wait_for(lambda table=table: all(seats(ada, table, "basis")))
        for member in circle.guests:
            if member.id in seats(ada, table, "guest"):
                member.post(f"/tables/{table}/join")
        assert ada.view(table)["status"] == status


def test_starting_without_the_strongest_measures_against_those_who_play(server):
    party = Party(server, 3, start=False, even_out=True)
    ada, bo, cy = party.guests
    cy.command(party.id, "set_seat", seat_id=3, experience="well")
    bo.command(party.id, "set_seat", seat_id=2, experience="new")
    party.start()
    for guest in party.guests:
        guest.command(party.id, "ask_abandon")
    for guest in (ada, bo):
        guest.command(party.id, "play_again")
    following = party.view()["rematch"]
    ada.command(following, "start")
    assert ada.view(following)["game"]["handicaps"] == [NEWCOMER, 0]


def test_a_table_is_not_started_before_its_handicaps_could_be_seen(server):
    wanted = {"seats": 2, "bots": ["casual"], "start": True, "even_out": True}
    assert refusal(server.guest().post, "/tables", wanted) == "invalid_request"
