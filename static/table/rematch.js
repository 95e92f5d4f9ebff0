/** The end screen's rematch button and running tally. */

import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { seatLabel } from "../lib/names.js";
import { goToTable, tablePath } from "../lib/site.js";
import { isSeated, keepDrawn, tell } from "./live.js";

/** @param {import("../lib/types.js").View} view */
function tally(view) {
  const wins = view.seats.map((seat, index) => {
    const count = seat.wins + (view.result?.winners.includes(index) ? 1 : 0);
    return h(
      "li",
      { class: "chip" },
      h("span", { class: "truncate" }, seatLabel(view, index)),
      " ",
      h("b", null, count),
    );
  });
  const title = t("rematch.tally", { count: view.games_before + 1 });
  return h(
    "div",
    { class: "tally" },
    h("p", { class: "soft small" }, title),
    h("ul", { class: "cluster" }, wins),
  );
}

/** @param {import("../net/connection.js").TableConnection} connection */
export function rematchPanel(connection) {
  async function rematch() {
    await tell(connection, { type: "rematch" });
    if (connection.view.rematch) goToTable(connection.view.rematch);
  }

  const panel = h("div", { class: "rematch", "data-own": true });
  keepDrawn(connection, panel, () => {
    const { view } = connection;
    const possible = view.status === "finished" && view.origin !== "record" && isSeated(connection);
    return [
      view.games_before > 0 && tally(view),
      view.rematch
        ? h("a", { class: "button primary", href: tablePath(view.rematch) }, t("rematch.go"))
        : possible && button(t("rematch.start"), rematch, { kind: "primary", icon: "sprout" }),
    ];
  });
  return panel;
}
