/** A returning player's home page: their games, with their groups and the ways to a new game. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { ownGames } from "./own-games.js";
import { showOwnGroups, showOwnResults } from "./yours.js";

/** With more games than this, a phone's start card is a long way down. */
const NEAR = 1;

/**
 * @param {string} me
 * @param {HTMLElement} start  the card with the ways to a new game
 * @param {(any: boolean) => unknown} found  is told whether they have a table or a group
 */
export function regularsHome(me, start, found) {
  const results = h("p", { class: "soft small", hidden: true });
  const groups = h("section", { id: "my-groups", class: "stack", hidden: true });
  const idle = h("p", { class: "soft", hidden: true }, t("home.none_open"));
  const shortcut = button(t("home.new_game"), goToStart, { icon: "plus", hidden: true });
  let tables = 0;
  let known = false;
  const tell = () => known && found(tables > 0 || !groups.hidden);

  function goToStart() {
    start.scrollIntoView({ block: "center" });
    start.querySelector("button")?.focus({ preventScroll: true });
  }

  const games = ownGames(me, ({ all, open, waiting }) => {
    tables = all;
    idle.hidden = open > 0;
    shortcut.hidden = open <= NEAR;
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${t("site.title")}`;
    tell();
  });
  games.underWay.classList.add("regular-open");
  games.finished.classList.add("regular-finished");
  games.finished.prepend(h("h2", null, t("home.finished")), results);

  const layOut = () =>
    h(
      "section",
      { id: "my-tables", class: "regular", "aria-label": t("home.my_games") },
      h(
        "div",
        { class: "regular-head" },
        h("div", null, h("h1", null, t("home.my_games")), idle),
        shortcut,
      ),
      games.underWay,
      h("div", { class: "regular-side" }, groups, start),
      games.finished,
    );

  async function load() {
    await Promise.all([games.loaded, showOwnGroups(groups), showOwnResults(results)]);
    known = true;
    tell();
  }
  return { layOut, loaded: load() };
}
