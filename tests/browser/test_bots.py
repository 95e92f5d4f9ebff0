"""The packed worker, under the page's own Content-Security-Policy."""

import pytest

import photosynthesis as ps
from bench.twins.node import LEVELS, twins
from tests.browser.source import import_source
from tests.support.games import conformance_game, play

SOURCE = """
import { Bots } from "./bots/bots.js";
export { BOT_FILES, LOCAL_LEVELS } from "./bots/bots.js";
export const bots = new Bots();
"""
ASK = """({ bots }, asked) => Promise.all(
  asked.map(([game, level]) => bots.turn(game, level, 7).catch((error) => error.name)),
)"""
MIDDLE = play(conformance_game(2)[:60])


class Page:
    def __init__(self, visit, server):
        page = visit(server.url, service_workers="block")
        self.context, self.module, self.fetched = page.context, import_source(page, SOURCE), []
        self.context.on("request", self._note)

    def _note(self, request):
        if request.url.endswith(("/bots.js", ".npz")):
            self.fetched.append(request.url.rsplit("/", 1)[1])

    def ask(self, *questions):
        """All at once. A rejection gives its error's name."""
        return self.module.evaluate(ASK, [[state.to_dict(), level] for state, level in questions])


@pytest.fixture
def page(phone, server):
    return Page(phone, server)


def test_the_worker_answers_many_at_once_and_fetches_only_what_it_needs(page):
    questions = [(MIDDLE, "beginner"), (MIDDLE, "strong"), (ps.new_game(2), "casual")]
    with twins() as create:
        turns = [[*map(str, create(level, 7).choose_turn(state))] for state, level in questions]
    assert page.module.evaluate("({ LOCAL_LEVELS }) => LOCAL_LEVELS") == LEVELS
    assert page.fetched == []
    assert page.ask(questions[0]) == turns[:1]
    assert page.fetched == ["bots.js"]
    assert page.ask(*questions[::-1], (MIDDLE, "master")) == [*turns[::-1], "Error"]
    assert page.fetched == ["bots.js", "2-players.npz"]

    page.ask((ps.new_game(3), "strong"), (ps.new_game(4), "strong"))
    listed = page.module.evaluate("({ BOT_FILES }) => BOT_FILES")
    assert sorted(page.fetched) == sorted(name.split("/")[1] for name in listed)


def test_a_file_that_fails_to_load_rejects_the_turns_and_is_fetched_afresh(page):
    failures = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="Bad gateway"),
        lambda route: route.fulfill(content_type="text/plain", body="<h1>The tunnel is down</h1>"),
    ]
    for file in ("**/packed/bots.js", "**/*.npz"):
        for fail in failures:
            page.context.route(file, fail)
            assert page.ask((MIDDLE, "strong"), (MIDDLE, "novice")) == ["Error"] * 2
            page.context.unroute(file)
    assert page.ask((MIDDLE, "strong"))[0][-1] == "end"


def test_closing_rejects_what_is_pending_and_the_next_turn_starts_again(page):
    closing = """({ bots }, game) => {
      const turn = bots.turn(game, "beginner", 7);
      bots.close();
      return turn.catch((error) => error.name);
    }"""
    assert page.module.evaluate(closing, MIDDLE.to_dict()) == "AbortError"
    assert page.ask((MIDDLE, "beginner"))[0][-1] == "end"
