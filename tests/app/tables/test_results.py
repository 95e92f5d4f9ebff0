"""How each way of ending a game comes out for each person."""

import pytest

import photosynthesis as ps
from photosynthesis_server.tables import events, openings
from photosynthesis_server.tables.parts import TURNS_OF_GRACE
from photosynthesis_server.tables.results import results_of
from tests.support.games import SETUP, conformance_game, play
from tests.support.tables import ADA, BO, CY, DI, EVE, PureTable

BO_WINS = {"ada": 2, "bo": 1}


def places(game):
    """Of those for whom it counts in a group. The view must name the same winners."""
    rows = [row for row in results_of(game.table) if not row.took_over]
    assert game.view["result"]["winners"] == [row.seat for row in rows if row.place == 1]
    return {row.guest: row.place for row in rows if row.guest and row.counts}


def why_not(game):
    return [row["why_not"] for row in game.view["results"]]


def play_on(game, turns=1000, *, ahead=None):
    """Everyone passes, but that the seat `ahead` is the only one to keep its light."""
    for _ in range(turns):
        if (seat := game.table.seat_on_turn) is None:
            break
        state, actions = game.table.game, []
        if ahead is not None and state.turn != ahead and state.round >= 17:
            while buy := next((a for a in state.legal_actions() if a.verb == "buy"), None):
                state, actions = state.play(buy), [*actions, str(buy)]
        sender = None if seat.bot else next(g for g in (ADA, BO, CY, DI, EVE) if g.id == seat.guest)
        game.append(events.Acted((*actions, "end")), sender)
    return game


def put_bot_in(game, seat_id):
    """Ada does, once that seat's owner has been offline for half a minute of their turn."""
    while game.table.seat_on_turn.id != seat_id:
        play_on(game, 1)
    game.online.discard(game.table.seat_on_turn.guest)
    game.wait(seconds=30)
    game.command(ADA, "replace", seat_id=seat_id)


def give_away(game, seat_id, voter=ADA):
    game.online.discard(BO.id)
    game.command(EVE, "ask_seat", seat_id=seat_id)
    game.answer(voter)


def test_a_whole_game_gives_the_engines_scores_and_winners():
    state, game = play(conformance_game(3), 3), PureTable(3).play(*conformance_game(3))
    rows = results_of(game.table)
    assert [row.score for row in rows] == [player.score for player in state.players]
    assert tuple(row.seat for row in rows if row.won) == state.winners
    assert sorted(rows, key=lambda row: row.place) == sorted(rows, key=lambda row: -row.score)
    assert all(row.counts and row.own_score for row in rows)


def test_records_branches_and_agreed_abandoning_count_for_nobody():
    game = PureTable().begin()
    for guest in (ADA, BO):
        game.command(guest, "ask_abandon")
    assert (places(game), why_not(game)) == ({}, ["abandoned"] * 2)
    record = {"format": 1, "players": ["A", "B"], "actions": [*SETUP]}
    game.open(openings.branch(game.table, ps.Record.from_dict(record).to_dict(), ADA, 0, "casual"))
    assert why_not(play_on(game)) == ["branch"] * 2
    record = ps.Record.from_dict(record | {"actions": conformance_game(2)})
    game.open(openings.imported(record.to_dict(), ADA.id))
    assert (why_not(game), game.view["result"]) == (["record"] * 2, record.result.to_dict())


@pytest.mark.parametrize(("turns", "expected"), [(0, {}), (1, {}), (2, BO_WINS)])
def test_a_game_counts_once_everyone_has_ended_a_turn(turns, expected):
    game = PureTable().play(*SETUP, *["end"] * turns, "buy seed")
    game.command(ADA, "resign")
    assert places(game) == expected


def test_letting_the_clock_end_ones_turn_does_not_keep_a_game_from_counting():
    game = PureTable(pace={"kind": "slow"}).play(*SETUP, "buy seed")
    game.wait(days=1)
    game.play("end").command(ADA, "resign")
    assert places(game) == BO_WINS


@pytest.mark.parametrize(("players", "expected"), [(2, {}), (3, {"ada": 1, "cy": 2})])
def test_someone_who_never_came_has_no_result(players, expected):
    game = PureTable(players).play(*SETUP, *["place a4", "place g1"][: 2 * players - 4])
    put_bot_in(game, 2)
    counted = places(play_on(game, ahead=0))
    assert counted.keys() == expected.keys()
    assert why_not(game)[1] == "not_begun"


@pytest.mark.parametrize("ending", ["resign", "ask_abandon"])
@pytest.mark.parametrize("trick", ["replace", "remove"])
def test_getting_rid_of_the_opponent_and_ending_the_game_is_a_loss(trick, ending):
    game = PureTable().begin()
    if trick == "replace":
        put_bot_in(game, 2)
    else:
        game.command(ADA, "remove", guest=BO.id)
    game.command(ADA, ending)
    assert places(game) == BO_WINS


def test_whoever_removes_a_player_loses_even_by_beating_the_bot():
    game = PureTable().begin()
    game.command(ADA, "remove", guest=BO.id)
    assert places(play_on(game, ahead=0)) == BO_WINS
    assert game.view["results"][0]["forfeit"] == "removed_player"


@pytest.mark.parametrize("way", ["leave", "delete", "pause", "never move"])
def test_walking_away_after_removing_a_player_ends_the_game_as_their_win(way):
    game = PureTable().begin()
    game.command(ADA, "remove", guest=BO.id)
    if way == "delete":
        game.append(events.Removed(ADA.id, "strong"))
    elif way == "leave":
        game.command(ADA, "leave")
    else:
        play_on(game, 1).command(ADA, "pause" if way == "pause" else "mute")
        game.wait(days=6)
        assert game.view["status"] == "playing"
        game.wait(days=1)
    assert places(game) == BO_WINS


@pytest.mark.parametrize(("ahead", "expected"), [(0, {"ada": 1, "bo": 2}), (1, BO_WINS)])
def test_a_bot_that_another_put_in_plays_for_the_seats_owner(ahead, expected):
    game = PureTable().begin()
    put_bot_in(game, 2)
    assert places(play_on(game, ahead=ahead)) == expected
    assert [row["own_score"] for row in game.view["results"]] == [True, False]


def test_two_may_abandon_without_a_friend_who_has_gone_quiet():
    game = PureTable(3).begin()
    put_bot_in(game, 3)
    for guest in (ADA, BO):
        game.command(guest, "ask_abandon")
    assert why_not(game) == ["abandoned"] * 3


def test_a_bot_in_the_opponents_seat_does_not_agree_to_hints_or_a_clock():
    game = PureTable().begin()
    put_bot_in(game, 2)
    game.command(ADA, "ask_hints")
    game.command(ADA, "ask_pace", pace={"kind": "live", "bank": 30})
    assert [request["voters"] for request in game.view["requests"]] == [[BO.id]] * 2


@pytest.mark.parametrize(("away", "place"), [(TURNS_OF_GRACE, 1), (TURNS_OF_GRACE + 1, 2), (99, 2)])
def test_leaving_for_more_than_a_moment_is_a_loss_and_the_other_wins(away, place):
    game = PureTable().begin()
    game.command(BO, "leave")
    play_on(game, 2 * away, ahead=1).command(BO, "reclaim", seat_id=2)
    assert places(play_on(game, ahead=1)) == {"ada": 3 - place, "bo": place}
    assert game.view["game"]["winners"] == [1]


def test_leaving_after_ones_last_turn_costs_nothing():
    game = play_on(PureTable().begin(), 33, ahead=1)
    game.command(BO, "leave")
    assert places(play_on(game, ahead=1)) == BO_WINS


def test_a_turn_counts_as_the_stand_ins_even_if_its_owner_ends_it():
    game = PureTable().begin()
    for _ in range(TURNS_OF_GRACE + 1):
        while game.table.turn != 1:
            play_on(game, 1)
        game.command(BO, "leave")
        game.append(events.Acted(("buy seed",)))
        game.command(BO, "reclaim", seat_id=2)
        game.play("end")
    assert game.view["at_stake"] == [0]


def test_abandoning_while_the_other_is_at_the_door_is_a_loss():
    game = PureTable().begin()
    game.command(BO, "leave")
    game.command(ADA, "ask_abandon")
    assert places(game) == BO_WINS


def test_a_bystander_who_agrees_to_stop_after_a_removal_does_not_lose():
    game = PureTable(3).begin()
    game.command(ADA, "remove", guest=CY.id)
    game.command(ADA, "pause")
    game.wait(days=30)
    for guest in (ADA, BO):
        game.command(guest, "ask_abandon")
    assert places(game) == {"ada": 3, "cy": 1}


def test_changing_device_before_ones_first_turn_keeps_the_game():
    game = PureTable().play(*SETUP, "end")
    give_away(game, 2, voter=BO)
    game.command(EVE, "act", step=5, actions=["end"])
    game.command(ADA, "resign")
    assert places(game) == BO_WINS


def test_a_win_over_a_lost_browser_counts_after_a_week():
    game = PureTable().begin()
    give_away(game, 2)
    game.command(EVE, "resign")
    game.wait(days=6)
    assert places(game) == {}
    game.wait(days=1)
    assert places(game) == {"ada": 1, "bo": 2}
    assert game.refusal(BO, "vouch", agree=False) == "unknown_request"


@pytest.mark.parametrize("ending", ["abandon", "play on"])
def test_deleting_oneself_leaves_the_other_the_win(ending):
    game = PureTable().begin()
    game.append(events.Removed(ADA.id, "strong"))
    game.command(BO, "ask_abandon") if ending == "abandon" else play_on(game, ahead=0)
    assert places(game) == BO_WINS


def test_a_game_stays_with_whoever_began_it():
    game = PureTable().begin()
    give_away(game, 1)
    game.command(EVE, "resign")
    assert places(game) == BO_WINS
    last = game.view["results"][-1]
    assert (last["guest"], last["place"], last["took_over"]) == (EVE.id, 2, True)


def test_a_seat_that_changes_hands_before_its_first_turn_is_the_new_owners():
    game = PureTable()
    give_away(game, 2)
    game.begin().command(ADA, "resign")
    assert places(game) == {"ada": 2, "eve": 1}


@pytest.mark.parametrize(("agree", "expected"), [(True, {"ada": 1, "bo": 2}), (False, BO_WINS)])
def test_a_win_over_a_seat_that_one_gave_away_alone_waits_for_its_owner(agree, expected):
    game = PureTable().begin()
    give_away(game, 2)
    game.command(EVE, "resign")
    assert (places(game), why_not(game)[:2]) == ({}, ["seat_given"] * 2)
    assert game.view["unconfirmed"] == [{"seat": 1, "guest": BO.id, "by": 0}]
    assert game.refusal(EVE, "vouch", agree=True) == "unknown_request"
    game.command(BO, "vouch", agree=agree)
    assert (places(game), game.view["unconfirmed"]) == (expected, [])


def test_a_seat_that_was_given_away_wins_for_its_owner_or_comes_back():
    game = PureTable().begin()
    give_away(game, 2)
    assert places(play_on(game, ahead=1)) == BO_WINS

    game = PureTable(spectators=False).begin()
    give_away(game, 2)
    game.command(ADA, "remove", guest=BO.id)
    game.command(BO, "vouch", agree=False)
    assert (game.seats("guest"), game.table.guests.removed) == ([ADA.id, BO.id], set())


def test_two_players_or_a_merge_settle_that_a_seat_was_rightly_given():
    game = PureTable(3).begin()
    give_away(game, 2)
    assert game.seats("guest")[1] == BO.id, "with results at stake, the host does not decide alone"
    game.answer(CY)
    assert (game.seats("guest")[1], game.view["unconfirmed"]) == (EVE.id, [])

    game = PureTable().begin()
    give_away(game, 2)
    game.command(EVE, "resign")
    game.append(events.Merged(BO.id, into=EVE.id))
    assert places(game) == {"ada": 1, "eve": 2}


def test_two_guests_who_merge_keep_the_worse_result():
    for guest, into in ((ADA, BO), (BO, ADA)):
        game = play_on(PureTable(3).begin(), ahead=0)
        worse = places(game)["bo"]
        game.append(events.Merged(guest.id, into.id))
        assert (places(game)[into.id], worse > 1) == (worse, True)


def test_a_shared_screen_counts_only_its_owners_seat_even_if_that_is_handed_on():
    game = PureTable(start=False, seats=3)
    game.command(ADA, "add_seat", name="Kid")
    game.command(ADA, "start")
    give_away(game.begin(), 1)
    assert places(play_on(game, ahead=2))["ada"] > 1
    assert [row["guest"] for row in game.view["results"]] == [ADA.id, BO.id, None, EVE.id]


def test_nothing_after_the_end_changes_a_result():
    game = PureTable().begin()
    game.command(ADA, "resign")
    before = game.view["results"]
    give_away(game, 2)
    game.command(ADA, "remove", guest=EVE.id)
    game.append(events.Removed(ADA.id, "strong"))
    assert game.view["results"] == before
