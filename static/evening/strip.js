/** Over a group's game: how the evening's other tables stand. */

import { api, isRefusal } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { h, render } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { eveningPath } from "../group/address.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { waitsFor } from "../seats/roles.js";
import { followEvening, pauseUntilSeen, placings, stateText, unlessPassing } from "./follow.js";

/** @typedef {import("./follow.js").Table} Table */

/** An evening may begin after this game has. */
const LOOK_FOR_EVENING = 30_000;

/** @type {(table: Table, me: string | null) => HTMLElement} */
function entry(table, me) {
  const calls = waitsFor(table, me);
  const mayLook = table.options.spectators || table.seats.some(({ guest }) => guest === me);
  const short =
    table.status === "playing" &&
    !table.paused &&
    t("evening.round_short", { round: table.round || 1 });
  const players = placings(table).map(({ seat, score }) =>
    h(
      "span",
      null,
      treeIcon(table.seats[seat].species),
      h("span", { class: "truncate" }, seatLabel(table, seat)),
      score !== null && h("b", null, score),
    ),
  );
  return h(
    mayLook ? "a" : "span",
    {
      class: calls ? "calls" : null,
      href: mayLook && tablePath(table.id),
      title: stateText(table),
      "data-key": table.id,
    },
    h("small", null, calls ? t("group.your_turn") : short || stateText(table)),
    players,
  );
}

/** One of its players has gone on to another. @type {(table: Table, all: Table[]) => boolean} */
function isOldNews(table, all) {
  const later = all.slice(all.indexOf(table) + 1).flatMap(({ seats }) => seats.map((s) => s.guest));
  return table.status === "finished" && table.seats.some((s) => s.guest && later.includes(s.guest));
}

/**
 * It is empty, and takes no room, unless this game is one of several tonight.
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {string} group  its id
 */
export function eveningStrip(connection, group) {
  const strip = h("nav", { class: "evening-strip", "aria-label": t("evening.others") });

  /** @param {import("./follow.js").Evening} evening */
  function show({ id, tables, ended }) {
    const { me } = connection;
    const elsewhere = tables.filter((table) => table.id !== connection.id);
    const others = elsewhere.filter((table) => !isOldNews(table, tables));
    const rank = (/** @type {Table} */ { status, seats }) =>
      status === "finished" ? 2 : Number(!seats.some(({ guest }) => guest === me));
    const shown = elsewhere.length < tables.length && elsewhere.length > 0;
    const all = h(
      "a",
      { href: eveningPath(id), "data-key": "all" },
      t(ended ? "group.recap" : "evening.all"),
    );
    const entries = ended
      ? []
      : others.sort((a, b) => rank(a) - rank(b)).map((table) => entry(table, me));
    render(strip, shown && [entries, all]);
  }

  async function follow() {
    for (;;) {
      const latest = (await api("GET", `/groups/${group}/evening`).catch(unlessPassing))?.latest;
      if (latest && !latest.ended) return followEvening(latest.id, show);
      if (connection.view.status === "finished") return;
      await pauseUntilSeen(LOOK_FOR_EVENING);
    }
  }

  follow().catch((error) => {
    if (!isRefusal(error)) throw error;
    render(strip);
  });
  return strip;
}
