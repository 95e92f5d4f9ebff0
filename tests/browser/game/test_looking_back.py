"""The replay, trying moves, and the review."""

import functools
import json
import re
import struct

import pytest
from playwright.sync_api import expect

import photosynthesis as ps
from tests.browser.game.table import TWO, Table, actions_at, imported, legal, reach, states
from tests.browser.pages import accessibility_faults, press, sideways_scrollers
from tests.browser.source import import_source
from tests.client.coach import STRONG, game_between

HISTORY = states(TWO)


def round_start(number):
    return next(n for n, s in enumerate(HISTORY) if s.round == number and s.phase == "play")


def marked(page, mark):
    plots = page.locator(f".review .plot.{mark}")
    return set(plots.evaluate_all("(plots) => plots.map((plot) => plot.dataset.plot)"))


def at(table, ply):
    expect(table.page.locator(".scrubber")).to_have_value(str(ply))
    table.shows(HISTORY[ply])


@pytest.mark.slow
def test_stepping_by_action_turn_and_round_with_buttons_keys_and_links(visit, server):
    start = round_start(9)
    table = Table.open(
        visit,
        server,
        imported(server, TWO),
        fragment=f"#ply={start}",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page = table.page
    at(table, start)
    table.press("next_action")
    at(table, start + 1)
    table.press("next_turn")
    at(table, TWO["actions"].index("end", start + 1) + 1)
    table.press("next_round")
    at(table, round_start(10))
    for key, ply in [
        ("ArrowUp", start),
        ("ArrowLeft", start - 1),
        ("Shift+ArrowRight", start),
        ("End", len(HISTORY) - 1),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        at(table, ply)

    page.locator(".scrubber").fill("40")
    at(table, 40)
    expect(page).to_have_url(re.compile("#ply=40$"))
    table.press("link")
    expect(page.locator(".toast")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    page.locator(".scrubber").fill(str(len(HISTORY) - 3))
    table.press("play")
    at(table, len(HISTORY) - 1)
    expect(table.control("play")).to_be_visible()
    table.press("return")
    table.shows_scores(HISTORY[-1])
    assert "#" not in page.url


@pytest.mark.slow
def test_looking_back_in_a_live_game_is_private_and_offers_no_bot(visit, server):
    party, state = reach(server, TWO, lambda state: state.round == 5)
    ply = HISTORY.index(state)
    table = Table.open(visit, server, party.id, party.guests[1])
    table.press("replay")
    table.page.locator(".scrubber").fill(str(round_start(1)))
    before = HISTORY[round_start(1)]
    table.shows(before)
    expect(table.control("branch")).to_have_count(0)

    table.press("try")
    (plant, *_) = legal(before, "plant")
    table.play(plant)
    table.play("end")
    table.shows(before.play(plant).play("end"))
    expect(table.prompt).to_contain_text("Trying moves as Bo")
    expect(table.page.locator(".chances")).to_have_count(0)
    table.press("stop")
    table.shows(before)
    assert actions_at(party) == TWO["actions"][:ply]

    party.play("end")
    expect(table.page.locator(".scrubber")).to_have_attribute("max", str(ply + 1))
    expect(table.control("return")).to_have_text("Your turn")
    table.press("return")
    table.shows(state.play("end"))
    table.on_turn()


def test_playing_on_against_a_bot(visit, server):
    ply = round_start(7)
    source = imported(server, TWO)
    table = Table.open(visit, server, source, fragment=f"#ply={ply}")
    table.press("branch")
    table.page.get_by_label("The bot’s level").select_option("beginner")
    table.page.get_by_role("button", name="Start the game").click()
    table.page.wait_for_url(lambda url: source not in url)
    table.on_turn()
    table.shows(HISTORY[ply])
    expect(table.page.locator('[data-seat="1"]')).to_contain_text("Beginner bot")


@pytest.mark.slow
def test_the_charts_have_tables_and_steer_the_replay(visit, server):
    source = imported(server, TWO)
    rounds = server.client().get(f"/tables/{source}/replay")["rounds"]
    table = Table.open(visit, server, source, size="desktop")
    page = table.page
    table.press("review")
    page.get_by_label("Add the light up").uncheck()
    for name in ("score", "earned", "lost_to_shade"):
        figures = [str(figure) for entry in rounds for figure in entry[name]]
        expect(page.locator(f'[data-chart="{name}"] td')).to_have_text(figures)
    lost = [str(sum(entry["lost_to_shade"][seat] for entry in rounds)) for seat in (0, 1)]
    expect(page.locator(".shading-totals td")).to_have_text(lost)

    page.locator('[data-chart="score"] > svg').click(position={"x": 5, "y": 50})
    expect(page.get_by_role("slider", name="Round")).to_have_value("0")
    page.get_by_role("slider", name="Round").fill("11")
    expect(page.locator(".review-stage")).to_contain_text("Round 12, at its end")
    end = HISTORY[round_start(13) - 1]
    assert marked(page, "occupied") == set(end.board)
    expect(page.locator('[data-chart="score"] .log-share')).to_have_text(
        [str(player.score) for player in end.players]
    )
    table.press("show-round")
    at(table, round_start(13) - 1)

    table.press("review")
    table.press("picture")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">II", picture[16:24]) == (1080, 1350)
    # The middle of the forest is painted green, so its style sheets reached the picture.
    red, green, blue = page.evaluate(
        """async () => {
          const image = document.querySelector(".result-image");
          await image.decode();
          const pen = new OffscreenCanvas(1080, 1350).getContext("2d");
          pen.drawImage(image, 0, 0);
          return [...pen.getImageData(540, 640, 1, 1).data].slice(0, 3);
        }"""
    )
    assert green > max(red, blue)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["narrow", "desktop"])
def test_the_coach_shows_your_own_turns_says_why_and_lets_you_try_again(visit, server, size):
    party, _ = reach(server, TWO, lambda state: state.round == 5)
    party.host.command(party.id, "resign")
    table = Table.open(visit, server, party.id, party.guests[1], size=size)
    page = table.page
    # These arrive later, and on a short screen they move the button from under the tap.
    for late in ("Get a key", "Make a group from this"):
        expect(page.get_by_role("button", name=late)).to_be_visible()
    table.press("review")
    table.press("ask-expert")
    chances = page.locator('[data-chart="chances"] tr')
    expect(chances).to_have_count(6, timeout=120_000)
    expect(chances.last.locator("td")).to_have_text(["0%", "100%"])
    assert (accessibility_faults(page), sideways_scrollers(page)) == ([], [])

    review = party.host.get(f"/tables/{party.id}/review")["review"]
    card = page.locator(".turn-card.open")
    own = {f"retry-{each['ply']}": each for each in review["turning_points"] if each["seat"] == 1}
    mistake = own[card.locator('[data-do^="retry-"]').get_attribute("data-do")]
    start = HISTORY[mistake["ply"]]
    played, better = (
        functools.reduce(ps.State.play, [a for a in mistake[side] if a != "end"], start).board
        for side in ("played", "better")
    )
    expect(card.locator(".why")).to_have_text(re.compile(r"^[^{}]+\.$"))
    differing = {space for space in ps.SPACES if played.get(space) != better.get(space)}
    assert (marked(page, "occupied"), marked(page, "selected")) == (set(better), differing)
    page.get_by_role("radio", name="Played").check()
    assert (marked(page, "occupied"), marked(page, "selected")) == (set(played), differing)
    expect(page.get_by_role("heading", name="The best turn")).to_be_visible()

    table.press(f"retry-{mistake['ply']}")
    other = (
        [legal(start, "place")[-1]] if start.phase == "setup" else [legal(start, "buy")[0], "end"]
    )
    trial = {"actions": TWO["actions"][: mistake["ply"]], "turn": other}
    lost = party.host.post(f"/tables/{party.id}/assessment", trial)["points_lost"]
    for turn, verdict in [
        (mistake["played"], "That is what was played"),
        (other, f"The expert’s turn is about {max(1, int(lost + 0.5))} point"),
        (mistake["better"], "That is the expert’s turn"),
    ]:
        table.shows(start)
        for action in turn:
            table.play(action)
        expect(table.prompt).to_contain_text(verdict)
        table.press("back-to-review" if turn is mistake["better"] else "again")
    expect(card.locator(f'[data-do="retry-{mistake["ply"]}"]')).to_be_visible()
    expect(card.locator(".why")).to_be_in_viewport()


def with_a_stored_review(visit, server, **options):
    """Ada has passed since round 5, and her first turn is explained by the rounds after it."""
    record = game_between([lambda s: ["end"] if s.round > 4 else STRONG(s), STRONG])
    source = server.guest().post("/records", record.to_dict())["id"]
    line = {"played": ["end"], "better": ["buy seed", "end"], "points_lost": 3, "chance_lost": 0}
    line |= {"seat": 0, "round": 1, "ply": 4, "after_played": ["end"] * 7}
    grown = record.actions[0].spaces[0]
    line |= {"after_better": ["end", "end", f"grow {grown}", "end", "end", "end", "end", "end"]}
    curve = [{"ply": 0, "round": 1, "chances": [0.5, 0.5]}]
    # Two corners of an empty forest, as an earlier release stored them: there is no reason.
    empty = {key: line[key] for key in ("seat", "round", "points_lost", "chance_lost")}
    empty |= {"ply": 0, "played": ["place a1"], "better": ["place a4"]}
    stored = json.dumps({"curve": curve, "mistakes": [], "turning_points": [empty, line]})
    server.sql(
        f"INSERT INTO reviews (table_id, requested_at, review) VALUES ('{source}', 0, '{stored}')"
    )
    table = Table.open(visit, server, source, **options)
    table.press("review")
    return table, record.states()[4], line


@pytest.mark.slow
def test_a_card_shows_the_line_that_follows_and_a_habit_is_named(visit, server):
    table, start, line = with_a_stored_review(visit, server, size="narrow")
    page, grow = table.page, line["after_better"][2]
    expect(page.locator(".habit h4")).to_have_text("Letting light spill")
    card = page.locator(".turn-card:not(.habit)")
    expect(card.locator("h4")).to_have_text(["Round 1: lost about 3 points"])
    expect(card.locator(".why")).to_contain_text("by the end of round 4: ")
    expect(card.locator(".line li").first).to_have_text(f"Round 2: {grow}.")
    assert marked(page, "selected") == set()
    page.get_by_role("radio", name="Rd 2").check()
    expect(card.locator("figcaption")).to_contain_text(f"B: save the light. A: {grow}.")
    assert (marked(page, "occupied"), marked(page, "selected")) == ({*start.board}, {grow[-2:]})
    page.get_by_role("radio", name="Played").check()
    expect(card.locator("figcaption")).to_contain_text("A: save the light.")
    assert (accessibility_faults(page), sideways_scrollers(page)) == ([], [])


_RETRY_ALONE = """
import { Surface } from "./game/surface.js";
import { fileUrl } from "./browser/site.js";
import { addMessages } from "./i18n/translate.js";
import { Retry } from "./review/retry.js";
export async function open([tableId, start, mistake]) {
  for (const { default: area } of await Promise.all([
    import(fileUrl("packed/en.js")),
    import(fileUrl("packed/later_en.js")),
  ])) addMessages(area);
  const seats = () => ["oak", "maple"].map((species) => ({ name: species, species }));
  const surface = new Surface({ frame: () => retry.frame() });
  window.heard = [];
  const [leave, onFound] = ["left", "found"].map((what) => () => heard.push(what));
  const ways = { leave, onFound, leaveLabel: "Next puzzle" };
  const retry = new Retry({ surface, seats, tableId }, start, mistake, ways);
  document.body.replaceChildren(surface.element);
  surface.source = retry;
}
"""


@pytest.mark.slow
def test_a_turn_is_tried_again_away_from_its_table(visit, server):
    ply, source = round_start(3), imported(server, TWO)
    actions = TWO["actions"][:ply]
    judged = server.client().post(f"/tables/{source}/assessment", {"actions": actions})
    mistake = {"seat": HISTORY[ply].turn, "played": ["end"], "better": judged["best"]}
    log = [{"seat": 0, "round": 1, "actions": [action]} for action in actions]
    start = {"game": HISTORY[ply].to_dict(), "log": log}
    page = visit(f"{server.url}/rules", size="phone")
    import_source(page, _RETRY_ALONE).evaluate(
        "(module, given) => module.open(given)", [source, start, mistake | {"points_lost": 3}]
    )
    table = Table(page)
    for turn, verdict, heard in [
        (["buy seed", "end"], "The expert’s turn is about", []),
        (judged["best"], "That is the expert’s turn", ["found"]),
    ]:
        for action in turn:
            table.play(action)
        expect(table.prompt).to_contain_text(verdict)
        assert page.evaluate("heard") == heard
        if not heard:
            table.press("again")
    press(page, "Next puzzle")
    assert page.evaluate("heard") == ["found", "left"]


@pytest.mark.slow
def test_trying_moves_shows_the_chances_as_they_change(visit, server):
    source, ply = imported(server, TWO), round_start(3)
    table = Table.open(visit, server, source, fragment=f"#ply={ply}")
    table.press("try")
    for more in ([], ["end"]):
        for action in more:
            table.play(action)
        trial = {"actions": TWO["actions"][:ply] + more}
        chances = server.client().post(f"/tables/{source}/assessment", trial)["chances"]
        expect(table.page.locator('.chances[aria-busy="false"] b')).to_have_text(
            [re.compile(rf" {int(chance * 100 + 0.5)}%") for chance in chances]
        )


@pytest.mark.slow
def test_with_spectators_off_a_position_is_shared_as_a_copy(visit, server):
    party, _ = reach(server, TWO, lambda state: state.round == 3, spectators=False)
    table = Table.open(visit, server, party.id, party.host, fragment="#ply=7")
    table.press("link")
    expect(table.page.get_by_role("dialog")).to_contain_text("only its players can open")
    press(table.page, "Share a copy of the game")
    link = table.page.get_by_label("Link to the copy").input_value()
    assert party.id not in link
    at(Table(visit(link, size="phone")), 7)
