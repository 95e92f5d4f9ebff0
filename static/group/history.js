/** A group's finished games, the newest first. */

import { h } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { finishers, resultNotes } from "../seats/results.js";
import { countingText } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { card } from "./card.js";
import { lengthNote } from "./length-note.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./feed.js").GroupTable} GroupTable */

const AT_FIRST = 5;

/** @param {GroupTable} table */
export const gameNotes = (table) =>
  [
    table.finished && dayOf(table.finished),
    lengthNote(table.options.rules.revolutions),
    (table.fixture || table.options.friendly) && countingText(table),
    ...resultNotes(table),
  ].filter(Boolean);

/** Who has decided whether it counts. @type {(feed: GroupFeed, table: GroupTable) => string | null} */
export function rulingNote({ labels }, { ruling, options }) {
  const what = ruling?.added ? "added" : options.friendly ? "friendly" : "counted";
  return (
    ruling && t(`ruling.${what}`, { name: labels.get(ruling.by)?.name ?? t("members.former") })
  );
}

/** @type {(feed: GroupFeed, table: GroupTable) => HTMLElement} */
function row(feed, table) {
  const { me } = feed;
  const notes = [...gameNotes(table), rulingNote(feed, table)].filter(Boolean);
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
 * @param {GroupFeed} feed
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
    const rows = tables.slice(0, limit).map((table) => row(feed, table));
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
