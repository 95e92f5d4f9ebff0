from playwright.sync_api import expect

from tests.support.clients import Party
from tests.support.games import conformance_game

BUDGET, MOST_REQUESTS = 115_000, 10


def test_a_first_visit_to_a_table_stays_within_its_budget(server, visit):
    """All headers and bodies as sent, and the socket's messages, for a newcomer on turn."""
    party = Party(server, 4).play(*conformance_game(4)[:80])
    on_turn = party.guests[party.view()["game"]["turn"]]
    requests, frames = [], []

    def listen(page):
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    page = visit(f"{server.url}/t/{party.id}", on_turn, before=listen, tips=True)
    expect(page.locator(".tip")).to_be_visible()
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    bodies = sum(size["responseBodySize"] for size in sizes)
    headers = sum(size["responseHeadersSize"] for size in sizes)
    messages = sum(len(frame.encode()) for frame in frames)
    print(f"{len(sizes)} responses: {bodies} + {headers} of headers + {messages} on the socket")
    assert all(request.url.startswith(f"{server.url}/") for request in requests)
    assert bodies + headers + messages <= BUDGET
    assert len(requests) <= MOST_REQUESTS
