/** A group's finished games, the newest first. */

import { h } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { finishers, resultNotes } from "../seats/results.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { card } from "./card.js";
import { dayOf } from "./dates.js";
import { lengthNote } from "./length-note.js";

/** @typedef {import("./feed.js").GroupTable} GroupTable */

const AT_FIRST = 5;

/** @type {(table: GroupTable, me: string) => HTMLElement} */
function row(table, me) {
  const length = lengthNote(table.options.rules.revolutions);
  const notes = [dayOf(table.finished ?? 0), length, ...resultNotes(table)].filter(Boolean);
  const played = [...table.seats, ...table.results].some(({ guest }) => guest === me);
  const mayLook = table.options.spectators || played;
  const content = [
    h("span", { class: "soft small" }, notes.join(" · ")),
    finishers(table),
    mayLook && icon("next"),
  ];
  const attributes = { class: "past-game", href: mayLook && tablePath(table.id) };
  return h("li", { "data-key": table.id }, h(mayLook ? "a" : "div", attributes, content));
}

/**
 * @param {import("./feed.js").GroupFeed} feed
 * @param {() => void} redraw
 */
export function historyCard(feed, redraw) {
  let limit = AT_FIRST;
  function showMore() {
    const folded = limit < feed.history.tables.length;
    limit = Infinity;
    return folded ? redraw() : feed.showMoreHistory();
  }
  return () => {
    const { tables, more } = feed.history;
    if (tables.length === 0) return null;
    const rows = tables.slice(0, limit).map((table) => row(table, feed.me));
    return card(
      "history",
      t("group.history"),
      null,
      h("ul", { class: "group-list" }, rows),
      (more || rows.length < tables.length) &&
        button(t("group.more"), showMore, { kind: "quiet", icon: "down" }),
    );
  };
}
