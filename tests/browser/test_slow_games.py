"""What keeps a slow game moving: plans, nudges and days away."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import accessibility_faults, button, press, told
from tests.support.clients import Party
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def plans_of(party, guest):
    return guest.get(f"/tables/{party.id}/plans")["plans"]


def test_a_plan_outlasts_an_outage_follows_its_player_and_saves_their_turn(database_url, visit):
    with ServerThread(database_url) as server:
        party = Party(server, pace={"kind": "slow"}).play(*SETUP)
        bo = party.guests[1]
        phone = Table.open(visit, server, party.id, bo)
        phone.page.route("**/plans/*", lambda route: route.abort())
        phone.press("plan")
        phone.play("plant g4 f4")
        phone.page.reload()
        expect(phone.page.locator(".prompt")).to_contain_text("plant f4 from g4")
        assert plans_of(party, bo) == []
        phone.page.unroute("**/plans/*")
        wait_for(lambda: plans_of(party, bo))

        laptop = Table.open(visit, server, party.id, bo, size="desktop").page
        laptop.get_by_role("switch", name="Play if time runs out").click()
        wait_for(lambda: plans_of(party, bo)[0]["on_timeout"])
        party.play("end")
        server.advance(days=1)
        expect(told(laptop, "Your time ran out, and your plan was played.")).to_be_attached()
        assert party.view()["game"]["board"]["f4"] == {"seat": 1, "piece": "seed"}


def test_a_nudge_and_days_away(server, visit):
    party = Party(server, pace={"kind": "slow"})
    ada, bo = (Table.open(visit, server, party.id, guest).page for guest in party.guests)
    press(bo, "Menu", "Nudge Ada")
    expect(told(ada, "A nudge from Bo: it is your turn.")).to_be_attached()
    press(bo, "Menu")
    expect(button(bo, "Days away")).to_be_visible()
    expect(button(bo, "Nudge Ada")).to_have_count(0)
    press(bo, "Close")

    press(ada, "Menu", "Days away")
    assert accessibility_faults(ada) == []
    last = ada.get_by_label("Last day")
    soon = last.input_value()
    last.fill(f"{int(soon[:4]) + 1}-12-31")
    press(ada, "Mark these days")
    expect(ada.get_by_text("You have 30 of a year’s 30 days away left.")).to_be_visible()
    last.fill(soon)
    press(ada, "Mark these days")
    expect(ada.get_by_text("You are away from")).to_be_visible()
    expect(bo.get_by_text("Ada is away until")).to_be_visible()
    press(ada, "Close", "I’m back")
    expect(bo.get_by_text("Ada is away until")).to_have_count(0)


@pytest.mark.parametrize(
    ("rounds", "within", "turn", "length"),
    [
        (0, "the coming days", "4 hours", "About 6 days, 11 at most."),
        (10, "the week", "6 hours", "About 3 days, 7 at most."),
        (15, "the week", "1 day", "About 1 day, 6 at most."),
    ],
)
def test_a_week_is_promised_only_at_a_pace_that_keeps_it(
    server, visit, rounds, within, turn, length
):
    party = Party(server).play(*SETUP, *["end"] * 2 * rounds)
    page = Table.open(visit, server, party.id, party.host).page
    press(page, "Menu", "Table options")
    expect(page.get_by_role("button", name="Finish this over")).to_have_accessible_name(
        f"Finish this over {within} {turn} a turn, if everyone agrees. {length}"
    )
