"""Seating members: splits, latecomers, and tables with held seats."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import refusal
from tests.support.groups import Circle, GroupSocket

SLOW = {"kind": "slow", "days": 1}


def open_tables(circle):
    tables = circle.read("/tables", only="open")["tables"]
    return sorted(sorted(seat["name"] for seat in table["seats"]) for table in tables)


def ids(guests):
    return [guest.id for guest in guests]


def test_the_seating_is_shown_first_and_opened_as_the_organiser_has_moved_it(server):
    circle = Circle(server, 5)
    ada, bo, cy, di, eve = circle.guests
    shown = bo.post(f"{circle.path}/seating", {"by": "Rotation", "guests": ids(circle.guests)})
    assert ([*map(len, shown["tables"])], shown["fixture"], open_tables(circle)) == (
        [3, 2],
        None,
        [],
    )
    quick = shown["options"] | {"pace": {"kind": "live", "bank": 300}}
    first, second = circle.split([eve, bo], [di, ada, cy], asker=bo, options=quick)
    assert (first.sit().names, second.sit().names) == (["Eve", "Bo"], ["Di", "Ada", "Cy"])
    view = second.view()
    assert (view["status"], view["options"]["pace"]["bank"]) == ("playing", 300)


def test_a_seating_that_cannot_be_is_refused(server):
    circle = Circle(server, 5)
    ada, bo, cy, di, eve = ids(circle.guests)
    kim = circle.companion(circle.admin)
    assert [
        refusal(circle.admin.post, f"{circle.path}/split", {"tables": tables})
        for tables in (
            [[ada, bo, cy, di, eve]],
            [[ada, bo, cy, di], [eve]],
            [[ada, bo, cy], [di, eve, ada]],
            [[ada, bo, cy], [di, eve, kim]],
            [[ada, bo, cy], [di, "stranger"]],
        )
    ] == ["bad_seating"] * 3 + ["screen_apart", "unknown_member"]
    assert open_tables(circle) == []


def test_splitting_again_for_a_latecomer_replaces_the_tables_that_have_not_started(server):
    circle = Circle(server, 7)
    ada, bo, cy, di, eve, fay, gus = circle.guests
    begun, waiting = circle.split([ada, bo], [cy, di, eve])
    begun.sit()
    cy.post(f"/tables/{waiting.id}/join")
    with cy.socket(waiting.id) as socket:
        socket.receive()
        # At once, and again after more than a minute.
        assert len(circle.split(guests=ids([ada, bo, cy, di, eve, fay]))) == 2
        server.advance(minutes=2)
        assert socket.closing()[1] == "unknown_table"
    assert open_tables(circle) == [["Ada", "Bo"], ["Cy", "Di", "Eve", "Fay"]]
    circle.split()
    seated = [name for table in open_tables(circle) for name in table]
    assert (sorted(seated), len(open_tables(circle))) == ([each.name for each in circle.guests], 3)
    assert begun.view()["status"] == "playing"
    assert gus.name in seated


def test_a_second_tap_opens_nothing_more_but_another_look_can_move_people(server):
    circle = Circle(server, 5)
    ada, bo, cy, di, eve = circle.guests
    first = circle.split([ada, bo, cy], [di, eve], replaces=[])
    assert ids(circle.split([ada, bo, cy], [di, eve], replaces=[])) == ids(first)
    shown = ada.post(f"{circle.path}/seating", {})
    assert shown["replaces"] == ids(first)
    circle.split([ada, di], [bo, cy, eve], replaces=shown["replaces"])
    assert open_tables(circle) == [["Ada", "Di"], ["Bo", "Cy", "Eve"]]


def test_a_split_never_inherits_a_slow_pace(server):
    circle = Circle(server, 5)
    circle.table(circle.admin, start=False, pace=SLOW, rules={"revolutions": 2})
    options = circle.split()[0].view()["options"]
    assert (options["pace"], options["rules"]["revolutions"]) == ({"kind": "untimed"}, 2)
    chosen = circle.split(options={"seats": 4, "pace": SLOW})[0].view()["options"]
    assert chosen["pace"]["kind"] == "slow"


def test_sitting_down_elsewhere_moves_you_but_not_out_of_a_slow_lobby(server):
    circle = Circle(server, 5)
    ada, bo, cy, di, eve = circle.guests
    slow = circle.table(bo, start=False, pace=SLOW, seats=4)
    first, second = circle.split([ada, bo, cy], [di, eve])
    bo.post(f"/tables/{second.id}/join")
    assert (first.names, second.names) == (["Ada", "Cy"], ["Di", "Eve", "Bo"])
    assert len(slow.view()["seats"]) == 1


def test_a_held_table_starts_with_the_last_yes_and_a_late_no_gives_nothing_away(server):
    circle = Circle(server, 4)
    ada, bo, cy, di = circle.guests
    hold = f"{circle.path}/tables"
    assert refusal(bo.post, hold, {"guests": [server.guest().id]}) == "unknown_member"
    assert refusal(bo.post, hold, {"guests": [bo.id]}) == "bad_seating"
    made = bo.post(hold, {"guests": ids([cy, di])}, key="once")
    assert bo.post(hold, {"guests": ids([cy, di])}, key="once") == made
    party = circle.party_at(made["id"]).sit()
    cy.command(party.id, "leave", if_held=True)
    view = party.view()
    assert (view["status"], [seat["bot"] for seat in view["seats"]]) == ("playing", [None] * 3)

    declined = circle.party_at(ada.post(hold, {"guests": ids([bo, cy])})["id"])
    for _ in range(2):
        cy.command(declined.id, "leave", if_held=True)
    assert sorted(declined.names) == ["Ada", "Bo"]


@pytest.mark.slow
def test_rotation_reads_who_has_met_from_the_groups_games(server):
    circle = Circle(server, 6)
    for pair in zip(circle.guests[::2], circle.guests[1::2], strict=True):
        circle.duel(*pair)
    for party in circle.split(by="rotation"):
        assert {circle.guests.index(guest) // 2 for guest in party.guests} == {0, 1, 2}


@pytest.mark.slow
def test_two_who_split_at_once_get_the_same_tables_which_start_with_the_last_yes(pair):
    circle = Circle(pair[0], 6)
    here = [guest.at(pair[n % 2]) for n, guest in enumerate(circle.guests[:5])]
    with contextlib.ExitStack() as stack, ThreadPoolExecutor() as pool:
        sockets = [stack.enter_context(GroupSocket(guest, circle.id)) for guest in here]
        for socket in sockets[:2]:
            socket.until_here(*here)
        first, second = pool.map(lambda guest: guest.post(f"{circle.path}/split", {}), here[:2])
    assert first == second
    by_id, seated = {guest.id: guest for guest in here}, []
    for table in first["tables"]:
        seats = here[0].view(table)["seats"]
        seated += [seat["guest"] for seat in seats]
        for seat in (seat for seat in seats if seat["held"]):
            assert here[0].view(table)["status"] == "lobby"
            by_id[seat["guest"]].post(f"/tables/{table}/join")
        assert here[0].view(table)["status"] == "playing"
    assert sorted(seated) == sorted(by_id)


@pytest.mark.slow
def test_a_split_by_rating_seats_the_strongest_together(server):
    circle = Circle(server, 6)
    weak, strong = circle.guests[::2], circle.guests[1::2]
    for winner, loser in zip(strong, weak, strict=True):
        circle.duel(winner, loser)
    ids, split = [guest.id for guest in circle.guests], f"{circle.path}/split"
    assert refusal(circle.admin.post, split, {"guests": ids[:4]}) == "cannot_split"
    assert refusal(circle.admin.post, split, {"guests": [*ids, "x"]}) == "unknown_member"
    tables = circle.admin.post(split, {"by": "Rating", "guests": ids})["tables"]
    seated = [{seat["guest"] for seat in circle.admin.view(table)["seats"]} for table in tables]
    assert seated == [{guest.id for guest in half} for half in (strong, weak)]


def test_a_slow_split_in_between_leaves_nobody_with_two_seats_tonight(server):
    circle = Circle(server, 6)
    circle.split()
    circle.split(options={"seats": 4, "pace": {"kind": "slow"}})
    circle.split(circle.guests[:2], circle.guests[2:])
    tables = circle.read("/tables")["tables"]
    assert sorted((each["options"]["pace"]["kind"], len(each["seats"])) for each in tables) == [
        ("slow", 3),
        ("slow", 3),
        ("untimed", 2),
        ("untimed", 4),
    ]
