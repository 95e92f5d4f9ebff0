"""The home page, and the ways from it to a table."""

import json
import re

import pytest
from playwright.sync_api import expect

from bench.postgres import free_port
from tests.browser.pages import (
    HOME_NETWORK_NAME,
    accessibility_faults,
    answering,
    button,
    press,
    table_id,
)
from tests.support.clients import Party
from tests.support.games import conformance_game
from tests.support.servers import ServerThread


def host(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Play with friends")


def test_a_name_and_one_click_give_a_link_that_seats_a_friend_once_they_agree(server, phone):
    ada = phone(server.url)
    press(ada, "Play with friends")
    expect(ada.get_by_role("alert").first).to_have_text("Type your name first.")
    host(ada, "A" * 25)
    expect(ada.get_by_role("alert").first).to_have_text("A name may have at most 24 characters.")
    host(ada, "<b>آدا</b> 🌳")
    link = ada.get_by_label("Invite link").input_value()

    bo = phone(link)
    expect(bo.get_by_role("heading", level=1)).to_have_text(
        "\u2068<b>آدا</b> 🌳\u2069 invites you to play"
    )
    assert len(server.client().view(table_id(ada))["seats"]) == 1
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Take a seat")
    expect(button(ada, "Start with 2 players")).to_be_enabled()

    expect(bo.get_by_text("Waiting for")).to_be_visible()
    bo.goto(link, wait_until="commit")
    assert table_id(bo) == table_id(ada)


@pytest.mark.slow
def test_a_code_works_however_it_is_typed_or_pasted(server, phone):
    party = Party(server, 1, start=False)
    page = phone(server.url)
    spoken = f" {party.invite.lower().replace('-', ' ')} "
    for typed in (spoken, f"Come and play! https://elsewhere.example/join/{party.invite}."):
        page.goto(server.url)
        page.get_by_label("Code, link or recovery key").fill(typed)
        press(page, "Go")
        expect(page.get_by_role("heading", level=1)).to_have_text("Ada invites you to play")


@pytest.mark.slow
def test_an_invite_without_a_seat_says_why_and_offers_what_can_be_done(server, phone):
    party = Party(server, 1, start=False)
    page = phone(f"{server.url}/join/{party.invite}")
    heading = page.get_by_role("heading", level=1)
    page.get_by_label("Your name").fill("Late")
    party.host.command(party.id, "add_bot", level="beginner")
    press(page, "Take a seat")
    expect(heading).to_have_text("This table is full")

    party.start()
    press(page, "Look for a free seat")
    expect(heading).to_have_text("This game has started")
    page.get_by_role("link", name="Watch the game").click()
    expect(page.locator("game-table")).to_be_visible()

    for path, title in {
        "/join/2222-2222": "This invite leads nowhere",
        "/t/nothing": "There is no table here",
        "/no/such/page": "Lost in the woods",
    }.items():
        page.goto(server.url + path)
        expect(heading).to_have_text(title)
        expect(page.get_by_label("Code, link or recovery key")).to_be_visible()


def test_one_click_without_a_name_starts_a_game_against_the_chosen_bot(server, phone):
    page = phone(server.url)
    page.get_by_label("The bot’s level").select_option("casual")
    press(page, "Play a bot")
    view = server.client().view(table_id(page))
    assert view["status"] == "playing"
    assert {seat["bot"] for seat in view["seats"]} == {None, "casual"}
    assert view["options"]["hints"]


@pytest.mark.slow
def test_public_tables_appear_by_themselves_and_can_be_joined(database_url, phone):
    with ServerThread(database_url) as server:
        bo = server.guest("Bo")
        page = phone(server.url, bo, before=lambda page: page.clock.install())
        expect(button(page, "Play with friends")).to_be_visible()
        public = Party(server, 1, start=False, visibility="public")
        page.clock.fast_forward(10_000)
        page.get_by_role("region", name="Public tables").get_by_role("link").click()
        press(page, "Take a seat")
        expect(page.get_by_role("button", name="You · ")).to_be_visible()
        assert public.view()["seats"][1]["guest"] == bo.id


@pytest.mark.slow
def test_the_operators_link_opens_tables_without_a_question(database_url, phone):
    with ServerThread(database_url, passphrase="tall oak & ash") as server:
        ada = phone(f"{server.url}/#passphrase=tall%20oak%20%26%20ash")
        expect(ada).to_have_url(f"{server.url}/")
        ada.reload()
        host(ada, "Ada")
        expect(ada.get_by_label("Invite link")).to_be_visible()
        assert "oak" not in ada.evaluate("JSON.stringify(localStorage)")

        outdated = phone(f"{server.url}/#passphrase=acorn")
        host(outdated, "Bo")
        expect(outdated.get_by_label("Passphrase")).to_be_visible()


@pytest.mark.slow
def test_a_private_server_under_a_sub_path_on_plain_http(database_url, phone):
    port = free_port()
    address = f"http://{HOME_NETWORK_NAME}:{port}/forest"
    with ServerThread(database_url, port=port, public_url=address, passphrase="acorn"):
        ada = phone(f"{address}/")
        withheld = "[isSecureContext, !!crypto.randomUUID, !!navigator.clipboard]"
        assert ada.evaluate(withheld) == [False, False, False]
        host(ada, "Ada")
        ada.get_by_label("Passphrase").fill("chestnut")
        press(ada, "Continue")
        expect(ada.get_by_text("That is not the passphrase.")).to_be_visible()
        assert accessibility_faults(ada) == []
        ada.get_by_label("Passphrase").fill("acorn")
        press(ada, "Continue")

        press(ada, "Copy invite")
        message = ada.get_by_role("textbox", name="Message")
        message.press("ControlOrMeta+v")
        expect(message).to_have_value(re.compile(f"^{address}/join/"))
        bo = phone(message.input_value())
        bo.get_by_label("Your name").fill("Bo")
        press(bo, "Take a seat")
        press(ada, "Start with 2 players")
        expect(bo.locator("game-table")).to_be_visible()
        press(bo, "Menu")
        press(bo, "Settings")
        expect(bo.get_by_text("Notifications need an HTTPS address")).to_be_visible()


@pytest.mark.slow
def test_a_host_on_loopback_shares_the_address_that_others_can_use(server, phone):
    party = Party(server, 1, start=False)
    page = phone(f"{server.url}/t/{party.id}", party.host)
    warning = page.get_by_text("This address works on this computer only")
    expect(warning).to_be_visible()
    for setting, address in {
        "public_url": "https://forest.example/play",
        "network_url": "http://192.0.2.7:8000",
    }.items():
        site = {**party.host.get("/site"), setting: address}
        page.route("**/api/v1/site", answering(site))
        page.reload()
        expect(page.get_by_label("Invite link")).to_have_value(f"{address}/join/{party.invite}")
        expect(warning).to_be_hidden()


@pytest.mark.slow
def test_a_downloaded_record_opens_again_from_a_file_in_any_encoding(server, phone, tmp_path):
    party = Party(server).play(*conformance_game(2)[:9])
    page = phone(f"{server.url}/t/{party.id}", party.host)
    press(page, "Menu", "Leave or end the game")
    press(page, "Resign")
    press(page, "Resign")
    expect(button(page, "Rematch")).to_be_visible()
    press(page, "Menu", "Share and other screens")
    with page.expect_download() as download:
        press(page, "Download the record")
    text = download.value.path().read_text()
    assert json.loads(text)["result"] == {"reason": "resigned", "winners": [1]}

    saved = tmp_path / "game.txt"
    saved.write_text(text, encoding="utf-16", newline="\r\n")
    page.goto(server.url)
    press(page, "Open a record")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(saved)
    assert party.host.get(f"/tables/{table_id(page)}/record") == json.loads(text)


def test_a_pasted_record_that_is_bad_names_its_cause_in_german(server, phone):
    record = {"format": 1, "players": ["Ada", "Bo"], "actions": ["place a1", "place a1"]}
    page = phone(server.url, locale="de-AT")
    press(page, "Aufzeichnung öffnen")
    pasted = page.get_by_label("Oder füge die Aufzeichnung ein")
    for text, cause in {
        json.dumps(record): "Aktion 2, „place a1“, ist nicht spielbar: a1 ist schon besetzt.",
        json.dumps({**record, "format": 3}): "hat Format 3",
        json.dumps({**record, "players": []}): "zwei bis vier Namen",
        "{\n  oops": "Zeile 2, Spalte 3",
    }.items():
        pasted.fill(text)
        press(page, "Öffnen")
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(cause)
        expect(pasted).to_have_value(text)
    pasted.fill(json.dumps({**record, "actions": ["PLACE A1"]}))
    press(page, "Öffnen")
    assert server.client().view(table_id(page))["origin"] == "record"
