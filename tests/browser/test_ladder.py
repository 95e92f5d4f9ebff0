from playwright.sync_api import expect

from tests.browser.pages import table_id
from tests.support.clients import play_until_it_counts


def test_a_loss_suggests_the_level_below_and_the_list_shows_the_record(server, visit):
    ada = server.guest("Ada")
    choices = {"spectators": False, "chances": False, "hints": False, "bot_speed": "fast"}
    table = ada.post("/tables", {"seats": 2, "bots": ["casual"], "start": True, **choices})["id"]
    ada.command(table, "mute")
    play_until_it_counts(ada, table)
    ada.command(table, "resign")
    page = visit(f"{server.url}/t/{table}", ada)
    page.get_by_role("button", name="Try an easier bot: Hobbyist").click()
    expect(page.locator(".players")).to_contain_text("Hobbyist")
    earlier, later = ada.view(table), ada.view(table_id(page))
    assert (later["options"], later["muted"]) == (earlier["options"], earlier["muted"])

    page.goto(server.url)
    levels = page.get_by_label("The bot’s level")
    expect(levels).to_have_value("hobbyist")
    expect(levels).to_contain_text("6 · Casual (won 0 of 1)")
