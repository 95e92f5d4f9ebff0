"""Opening a record, and deleting one's own tables."""

import io
import json
import os
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessibility_faults, button, press, table_id
from tests.support.clients import refusal
from tests.support.games import SETUP

RECORD = json.dumps({"format": 1, "players": ["Priya Rao", "Bo"], "actions": SETUP})


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


@pytest.mark.slow
def test_a_newcomer_is_told_of_the_zip_and_opens_and_deletes_a_record(server, phone):
    download = io.BytesIO()
    with zipfile.ZipFile(download, "w") as games:
        games.writestr("many games", os.urandom(2**20))
    page = phone(server.url)
    press(page, "Open a record")
    choose_file(page, "photosynthesis-games-1.zip", download.getvalue())
    expect(page.get_by_text("This is a zip file. Unpack it")).to_be_visible()
    choose_file(page, "game.json", RECORD.encode())
    table = table_id(page)

    friend = phone(page.url, server.guest("Bo"))
    press(friend, "Menu")
    expect(button(friend, "Share and other screens")).to_be_visible()
    friend.wait_for_load_state("networkidle")
    expect(button(friend, "Delete this record")).to_have_count(0)

    press(page, "Menu", "Delete this record")
    assert accessibility_faults(page) == []
    press(page, "Cancel")
    assert refusal(server.client().view, table) is None
    press(page, "Menu", "Delete this record")
    button(page, "Delete for good").dblclick()
    page.wait_for_url(f"{server.url}/")
    expect(button(page, "Open a record")).to_be_visible()
    expect(page.get_by_text("Priya Rao")).to_have_count(0)
    expect(friend.get_by_text("There is no table here")).to_be_visible()


@pytest.mark.slow
def test_a_deletion_that_does_not_arrive_says_so_and_can_be_tried_again(server, phone):
    ada = server.guest()
    table = ada.post("/tables", {"seats": 2, "bots": ["beginner"], "start": True})["id"]
    page = phone(f"{server.url}/t/{table}", ada)
    page.route(f"**/api/v1/tables/{table}", lambda route: route.abort(), times=1)
    press(page, "Menu", "Leave or end the game", "Delete this game", "Delete for good")
    expect(page.get_by_role("log")).to_contain_text("The server cannot be reached.")
    press(page, "Menu", "Leave or end the game", "Delete this game", "Delete for good")
    page.wait_for_url(f"{server.url}/")
    assert refusal(ada.view, table) == "unknown_table"
