"""The count at the end of a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.table import CROWDED, TIED, Table, imported, play_turns, states
from tests.browser.pages import SIZES, resize, sideways_scrollers, stop_clock, table_id
from tests.browser.source import import_source
from tests.support.clients import Party

pytestmark = pytest.mark.slow


def before_the_end(visit, server, game, **options):
    party = Party(server, game["players"], rules=game["rules"])
    play_turns(party, game["actions"][:-1])
    return party, Table.open(visit, server, party.id, party.host, **options)


def test_the_score_is_counted_token_by_token_then_the_light_then_the_tie(visit, server):
    motion = {"reduced_motion": "no-preference", "before": lambda page: page.clock.install()}
    party, table = before_the_end(visit, server, TIED, **motion)
    page, last = table.page, states(TIED)[-1]
    stop_clock(page)
    party.play("end")
    expect(page.locator(".results h2")).to_have_text("The sun sets…")
    seen, spent = [], 0
    while table.control("skip").count():
        now = (page.locator(".results h2").text_content(), page.locator(".harvest > *").count())
        seen += [now] * (now not in seen)
        page.clock.run_for(100)
        spent += 100
        assert spent < 7000
    tokens = sum(len(player.tokens) for player in last.players)
    assert seen == [
        ("The sun sets…", 0),
        *(("Counting the tokens", count + 1) for count in range(tokens)),
        ("A point for every 3 light", tokens),
        ("A tie!", tokens),
    ]
    table.shows_scores(last)
    best = last.players[last.winners[0]].score
    expect(page.locator(".remark")).to_contain_text(f"Level on {best} points")


def test_the_count_can_be_skipped_and_does_not_come_again(visit, server):
    motion = {"reduced_motion": "no-preference", "before": lambda page: page.clock.install()}
    party, table = before_the_end(visit, server, CROWDED, **motion)
    stop_clock(table.page)
    party.play("end")
    table.control("skip").dispatch_event("click")
    table.shows_scores(states(CROWDED)[-1])
    table.page.reload()
    expect(table.control("review")).to_be_visible()
    expect(table.control("skip")).to_have_count(0)


def test_with_reduced_motion_the_result_is_there_at_once(visit, server):
    party, table = before_the_end(visit, server, TIED, before=lambda page: page.clock.install())
    stop_clock(table.page)
    party.play("end")
    table.shows_scores(states(TIED)[-1])


def test_four_long_names_fit_and_the_picture_is_of_the_fullest_forest(visit, server):
    names = [letter * 24 for letter in "WMÖ森"]
    table = Table.open(visit, server, imported(server, CROWDED, names))
    page = table.page
    for size in SIZES:
        resize(page, size)
        assert sideways_scrollers(page) == [], size
        cut = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length"
        assert page.locator(".results :is(td, th)").evaluate_all(cut) == 0, size
    table.press("share-picture")
    expect(page.locator(".result-image")).to_be_visible()
    review = import_source(page, 'export { fullestForest } from "./review/result-image.js";')
    view = server.client().view(table_id(page))
    chosen = review.evaluate("(review, view) => review.fullestForest(view).board", view)

    def growth(board):
        return sum(
            ("seed", "small", "medium", "tall").index(p["piece"]) + 1 for p in board.values()
        )

    boards = [state.to_dict()["board"] for state in states(CROWDED)]
    assert chosen in boards
    assert growth(chosen) == max(map(growth, boards)) > growth(boards[-1])
