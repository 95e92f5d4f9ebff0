from playwright.sync_api import expect

from tests.browser.game.table import Table
from tests.browser.source import import_source
from tests.support.games import SETUP, play

_SCREEN = """
import { LocalTable } from "./game/local-table.js";
import { GameScreen } from "./game/screen.js";
import { loadMessages } from "./i18n/translate.js";

await loadMessages();

export function open(game) {
  const seats = [{ name: "Ada", species: "oak" }, { name: "Bo", species: "maple" }];
  const panel = {
    when: ({ table }) => table.frame().log.length > 0,
    create: () => ({ notice: () => "Well planted" }),
  };
  const table = new LocalTable({ game, log: [] }, () => seats, [0, 1]);
  const screen = new GameScreen(table, [panel], {});
  const element = document.createElement("game-table");
  element.append(screen.surface.element);
  document.body.replaceChildren(element);
  screen.refresh();
}"""


def test_the_games_screen_plays_at_a_local_table_with_no_network(visit, server):
    page = visit(f"{server.url}/rules")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    import_source(page, _SCREEN).evaluate(
        "(screen, game) => screen.open(game)", play(SETUP).to_dict()
    )
    page.context.set_offline(True)
    table = Table(page)
    expect(table.prompt).not_to_contain_text("Well planted")
    table.play("plant a1 a2")
    expect(table.prompt).to_have_text("Well planted")
    table.play("end")
    expect(table.control("take-over")).to_contain_text("Bo")
    table.press("take-over")
    table.on_turn()
    assert table.pieces()["a2"] == "seed"
