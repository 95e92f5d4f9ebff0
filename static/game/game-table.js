// <game-table>: everything at a table once its game has begun.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { LiveGame } from "./live.js";
import { surfaceReady } from "./surface.js";

class GameTable extends HTMLElement {}
customElements.define("game-table", GameTable);

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {import("./live.js").Fittings} fittings
 */
export async function createGameTable(connection, fittings) {
  await surfaceReady;
  const live = new LiveGame(connection, fittings);
  const table = new GameTable();
  table.append(h("h1", { class: "visually-hidden" }, t("game.heading")), live.surface.element);
  live.surface.update();

  function followLink() {
    const ply = /^#ply=(\d+)$/.exec(location.hash)?.[1];
    if (ply) live.openReplay(Number(ply));
  }
  addEventListener("hashchange", followLink);
  followLink();
  return table;
}
