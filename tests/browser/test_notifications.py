"""Being told of your turn, and going on to the next game.

No push service is within a test's reach, so the browser's subscription is a stand-in too.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.pages import (
    PATIENCE_MS,
    accessibility_faults,
    button,
    press,
    sideways_scrollers,
    told,
)
from tests.support.clients import Party
from tests.support.groups import Circle
from tests.support.push import PushService
from tests.support.waiting import wait_for

SLOW = {"kind": "slow", "days": 2}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"

_SUBSCRIBE = """(data) => {
  let current = null;
  PushManager.prototype.getSubscription = async () => current;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    self.serverKey = applicationServerKey;
    return current = { ...data, toJSON: () => data, unsubscribe() { current = null } };
  };
}"""
_WATCH_NOTIFICATIONS = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = null;
  registration.showNotification = async (title, options) => {
    await show(title, options);
    self.shown ??= { title, ...options };
  };
}"""


@pytest.fixture
def service(server):
    with PushService() as stand_in:
        yield stand_in.serve(server)
        server.sql("DELETE FROM push_subscriptions")


@pytest.fixture
def notifiable(server, phone, service):
    """Opens a table in a browser that can subscribe to the stand-in."""

    def open_table(party, guest, **options):
        script = f"({_SUBSCRIBE})({json.dumps(service.subscription('first'))})"
        options |= {"permissions": ["notifications"], "before": lambda p: p.add_init_script(script)}
        return phone(f"{server.url}/t/{party.id}", guest, service_workers="allow", **options)

    return open_table


def subscriptions(server):
    rows = server.sql("SELECT endpoint, language FROM push_subscriptions")
    return [(endpoint.rpartition("/")[2], language) for endpoint, language in rows]


def worker_of(page):
    return wait_for(lambda: page.evaluate("1") and page.context.service_workers)[-1]


def deliver(page, server, content):
    """Hands a message to the page's service worker, and returns what that shows."""
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and found)
    worker_of(page).evaluate(_WATCH_NOTIFICATIONS)
    target = {"origin": server.url, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(content)})
    return wait_for(lambda: worker_of(page).evaluate("shown"), "a notification")


def showing(page):
    """The titles of the notifications that the browser has on show."""
    return page.evaluate("""async () => {
      const shown = await (await navigator.serviceWorker.getRegistration()).getNotifications();
      return shown.map(({ title }) => title).sort();
    }""")


def turn_on(page):
    press(page, "Notify me")
    expect(told(page, "You will be notified on your turn.")).to_be_attached()


def look_again(page):
    """Has the worker check its notifications, and waits until it has."""
    worker_of(page).evaluate("closeOutdated()")


@pytest.mark.full_chromium
def test_a_slow_game_offers_notifications_that_an_open_tab_does_not_suppress(
    server, service, notifiable
):
    party = Party(server, pace=SLOW)
    page = notifiable(party, party.guests[1])
    expect(button(page, "Notify me")).to_be_visible()
    assert subscriptions(server) == []
    press(page, "Notify me")
    expect(told(page, "You will be notified on your turn.")).to_be_attached()
    assert subscriptions(server) == [("first", "en")]
    assert page.evaluate("serverKey") == party.host.get("/site")["push_key"]

    party.play("place a1")
    content = service.next().content
    # Noon in UTC on 15 June 2030, which is that day or the next wherever this runs.
    content["deadline"]["time"] = 1_907_755_200_000
    shown = deliver(page, server, content)
    assert (shown["title"], shown["tag"]) == ("Your turn, Bo", party.id)
    assert re.fullmatch(
        r"Ada and Bo: set-up\. Play by (Sat|Sun).*1[56].*\d:\d\d.*\.", shown["body"]
    )
    assert shown["data"]["url"] == f"/t/{party.id}"
    assert shown["icon"] == "/static/latest/images/icon-192.png"

    press(page, "Menu", "Settings")
    page.get_by_role("switch", name="Notify me on my turn").click()
    wait_for(lambda: subscriptions(server) == [])


@pytest.mark.slow
@pytest.mark.full_chromium
@pytest.mark.parametrize("how", ["move here", "move elsewhere", "pause", "leave", "sign out"])
def test_an_open_table_closes_your_turn_once_it_is_not(server, service, notifiable, how):
    party = Party(server, pace=SLOW)
    bo = party.guests[1]
    page = notifiable(party, bo)
    turn_on(page)
    party.play("place a1")
    deliver(page, server, service.next().content)
    look_again(page)
    assert showing(page) == ["Your turn, Bo"]
    if how == "move here":
        Table(page).play("place a2")
    elif how == "move elsewhere":
        party.play("place a2")
    elif how == "sign out":
        press(page, "Menu", "Settings", "Your devices")
        page.get_by_role("button", name="This device").click()
        press(page, "Sign out")
        page.wait_for_url(f"{server.url}/")
    else:
        bo.command(party.id, how)
    wait_for(lambda: showing(page) == [])


@pytest.mark.slow
@pytest.mark.full_chromium
def test_a_notification_that_arrives_during_a_check_is_not_lost(server, notifiable):
    party = Party(server, pace=SLOW)
    page = notifiable(party, party.guests[1])
    turn_on(page)
    worker_of(page).evaluate(
        """async (patience) => {
      const [checks, deadline] = [[], Date.now() + patience];
      for (const tag of "abcde") {
        let shown = false;
        show({ title: tag, tag }).then(() => { shown = true });
        while (!shown) {
          if (Date.now() > deadline) throw new Error(`${tag} was not shown`);
          checks.push(closeOutdated());
          await new Promise((next) => setTimeout(next));
        }
      }
      await Promise.all(checks);
    }""",
        PATIENCE_MS,
    )
    assert showing(page) == [*"abcde"]


@pytest.mark.slow
@pytest.mark.full_chromium
def test_the_next_message_or_visit_closes_what_was_settled_elsewhere(server, service, notifiable):
    circle = Circle(server, 2)
    ada, bo = circle.guests
    party = Party(server, start=False, pace=SLOW, seats=3)
    bo.post(f"/invites/{party.invite}")
    party.guests.append(bo)
    party.start()
    page = notifiable(party, bo)
    turn_on(page)
    page.goto(f"{server.url}/rules")
    page.wait_for_load_state("networkidle")
    party.play("place a1", "place a2")
    your_turn = service.next().content

    worker_of(page).evaluate("() => { self.online = fetch; self.fetch = () => Promise.reject() }")
    deliver(page, server, your_turn)
    party.play("place a3")
    look_again(page)
    assert showing(page) == ["Your turn, Bo"], "nothing is closed on a guess"
    worker_of(page).evaluate("() => { self.fetch = async () => Response.json({}, {status: 404}) }")
    look_again(page)
    assert showing(page) == ["Your turn, Bo"], "nor on a tunnel's word"
    worker_of(page).evaluate("() => { self.fetch = online }")

    invite = ada.post("/tables", {"seats": 2, "group": circle.id})["invite"]
    news = deliver(page, server, service.next().content)["title"]
    wait_for(lambda: showing(page) == [news])
    look_again(page)
    assert showing(page) == [news]
    server.guest("Cy").post(f"/invites/{invite}")
    page.reload()
    wait_for(lambda: showing(page) == [])


@pytest.mark.slow
@pytest.mark.full_chromium
def test_a_subscription_that_the_browser_replaces_is_passed_on(server, service, notifiable):
    party = Party(server, pace=SLOW)
    page = notifiable(party, party.guests[1], locale="de-CH")
    press(page, "Ja, gern")
    wait_for(lambda: page.evaluate("1") and subscriptions(server) == [("first", "de")])
    worker = worker_of(page)
    worker.evaluate(_SUBSCRIBE, service.subscription("second"))
    worker.evaluate(
        """(oldSubscription) => new Promise((waitUntil, fail) => {
          const event = new Event("pushsubscriptionchange");
          dispatchEvent(Object.assign(event, { oldSubscription, waitUntil }));
          fail(new Error("The worker did not take the event"));
        })""",
        service.subscription("first"),
    )
    assert subscriptions(server) == [("second", "de")]
    assert worker.evaluate("serverKey") == party.host.get("/site")["push_key"]


@pytest.mark.slow
@pytest.mark.full_chromium
def test_an_untimed_game_offers_notifications_once_it_waits_for_someone_away(server, notifiable):
    party = Party(server)
    ada, bo = party.guests
    with ada.socket(party.id) as socket:
        socket.until_present(ada)
        page = notifiable(party, bo)
        socket.until_present(ada, bo)
        expect(page.locator("game-table")).to_be_visible()
        page.wait_for_load_state("networkidle")
        expect(page.locator("aside.banner")).to_have_count(0)
    expect(page.locator("aside.banner")).to_contain_text("when it is your turn and you are away")
    press(page, "Notify me")
    expect(told(page, "You will be notified on your turn.")).to_be_attached()


@pytest.mark.slow
@pytest.mark.full_chromium
def test_a_hidden_page_tells_of_the_turn_itself_and_a_frozen_one_is_away(
    server, service, notifiable
):
    party = Party(server)
    ada, bo = party.guests
    page = notifiable(party, bo)
    press(page, "Notify me")
    expect(told(page, "You will be notified on your turn.")).to_be_attached()
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    worker_of(page).evaluate(_WATCH_NOTIFICATIONS)
    party.play("place a1")
    shown = wait_for(lambda: worker_of(page).evaluate("shown"), "a notification")
    assert (shown["title"], shown["body"], shown["tag"]) == ("Your turn", "Ada and Bo", party.id)

    party.play("place a2")
    wait_for(lambda: showing(page) == [])
    with ada.socket(party.id) as socket:
        socket.until_present(ada, bo)
        page.evaluate("document.dispatchEvent(new Event('freeze'))")
        socket.until_present(ada)
    party.play("place a3")
    assert service.next().content["title"] == "Your turn, Bo"


@pytest.mark.slow
def test_an_iphone_is_told_that_it_needs_the_home_screen(server, phone):
    party = Party(server, pace=SLOW)
    page = phone(
        f"{server.url}/t/{party.id}",
        party.host,
        user_agent=IPHONE,
        before=lambda page: page.add_init_script(
            "delete self.PushManager; delete self.Notification"
        ),
    )
    expect(page.locator("aside.banner")).to_contain_text("put this site on your home screen")
    press(page, "Show me how")
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    assert accessibility_faults(page) == []
    press(page, "Get a device link")
    expect(page.get_by_role("dialog", name="Play on another device")).to_be_visible()
    page.reload()
    press(page, "Menu", "Settings")
    expect(page.get_by_text("this site must be on the home screen first")).to_be_visible()
    expect(button(page, "Show me how")).to_be_visible()


def table_waiting_for(guest, server, **options):
    table = guest.post("/tables", {"seats": 2, "order": "seated", **options})
    server.guest("Bo").post(f"/invites/{table['invite']}")
    guest.post(f"/tables/{table['id']}/start")
    return table["id"]


@pytest.mark.slow
def test_one_tap_goes_to_the_next_game_that_waits(server, visit):
    ada = server.guest("Ada")
    last, first, second = (
        table_waiting_for(ada, server, pace={"kind": "slow", "days": days}) for days in (9, 1, 3)
    )
    ada.act(table_waiting_for(ada, server, pace=SLOW), "place a1")
    ada.post("/tables", {"seats": 2, "order": "seated", "bots": ["casual"], "start": True})
    table = Table.open(visit, server, first, ada, size="narrow")
    page = table.page
    expect(button(page, "Next game: 2 are waiting for you")).to_be_visible()
    assert (sideways_scrollers(page), accessibility_faults(page)) == ([], [])

    for following in (second, last):
        press(page, "Next game: 2 are waiting for you")
        page.wait_for_url(f"{server.url}/t/{following}")
    ada.act(first, "place a1")
    table.play("place a1")
    press(page, "Next game: 1 is waiting for you")
    page.wait_for_url(f"{server.url}/t/{second}")
    table.on_turn()
    page.wait_for_load_state("networkidle")
    expect(page.locator(".next-game")).to_have_count(0)


@pytest.mark.slow
def test_the_next_game_waits_until_a_move_has_been_sent(server, visit):
    ada, held = server.guest("Ada"), []
    here, there = (table_waiting_for(ada, server, pace=SLOW) for _ in range(2))

    def hold_moves(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: held.append(lambda: upstream.send(message)))

    table = Table.open(
        visit, server, here, ada, before=lambda page: page.route_web_socket("**", hold_moves)
    )
    table.play("place a1")
    press(table.page, "Next game: 1 is waiting for you")
    expect(table.page.get_by_text("Move not sent yet.")).to_be_visible()
    held[0]()
    table.page.wait_for_url(f"{server.url}/t/{there}")
    assert ada.view(here)["step"] == 1
