/** A paged list of tables that keeps itself current. */

import { api, retryLoad } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { locale, t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { finishers, resultNotes } from "../seats/results.js";
import { freeSeats, optionChips, seatList } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../api/types.js").Summary} Summary */

const REFRESH_EVERY = 10_000;
const dates = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });

/** @param {Summary} table */
function statusText(table) {
  if (table.status === "lobby") {
    const count = freeSeats(table);
    return count > 0 ? t("home.seats_free", { count }) : t("home.about_to_start");
  }
  if (table.status === "playing") {
    if (table.paused) return t("home.paused", { round: table.round ?? 1 });
    const name = seatLabel(table, table.turn ?? 0);
    return t("home.playing", { round: table.round ?? 1, name });
  }
  const kind = table.origin === "record" && t("home.record");
  const notes = isFinished(table) ? resultNotes(table) : [];
  return [kind, ...notes, dates.format(table.updated)].filter(Boolean).join(" · ");
}

/** @type {(table: Summary) => table is import("../seats/results.js").Listed} */
const isFinished = (table) => Boolean(table.results?.length);

/** @param {Summary} table */
function invitation(table) {
  if (table.your_turn) return h("span", { class: "chip gold" }, t("home.your_turn"));
  if (table.your_turn === false) return icon("next");
  return h("span", { class: "chip action" }, t(freeSeats(table) > 0 ? "home.join" : "home.watch"));
}

/** @param {Summary} table */
function row(table) {
  const words = [statusText(table), table.host_present && t("home.host_present")];
  const status = h("p", { class: "soft small" }, words.filter(Boolean).join(" · "));
  // A stranger chooses by the pace and the rules, and knows that the table is public.
  const options =
    table.your_turn === undefined &&
    h("p", { class: "cluster" }, optionChips({ ...table.options, visibility: "private" }));
  const link = { class: `table-row ${table.status}`, href: tablePath(table.id) };
  const players = isFinished(table) ? finishers(table) : seatList(table);
  return h(
    "li",
    { "data-key": table.id },
    h("a", link, h("div", null, players, status, options), invitation(table)),
  );
}

/**
 * @param {"/tables" | "/me/tables"} path
 * @param {number} pages
 */
async function fetchPages(path, pages) {
  /** @type {Map<string, Summary>} */
  const byId = new Map();
  /** @type {string | null} */
  let cursor = null;
  for (let page = 0; page < pages && (page === 0 || cursor); page++) {
    /** @type {{tables: Summary[], next: string | null}} */
    const answer = await api("GET", cursor ? `${path}?cursor=${encodeURIComponent(cursor)}` : path);
    for (const table of answer.tables) byId.set(table.id, table);
    cursor = answer.next;
  }
  return { tables: [...byId.values()], more: Boolean(cursor) };
}

/**
 * Its section is hidden while it is empty.
 * @param {string} id
 * @param {string} title
 * @param {"/tables" | "/me/tables"} path
 * @param {{shows?: (table: Summary) => boolean, atFirst?: number, lead?: HTMLElement}} options
 *   `atFirst`: how many rows show before "Show more", beside those where it is the reader's turn
 */
export function tableList(id, title, path, { shows = () => true, atFirst = Infinity, lead }) {
  const section = h("section", { id, class: "stack", "aria-label": title, hidden: true });
  let pages = 1;
  let latest = 0;
  let loading = 0;
  let folded = false;

  async function refresh() {
    const mine = ++latest;
    loading++;
    try {
      const { tables, more } = await retryLoad(() => fetchPages(path, pages));
      if (mine !== latest) return;
      const wanted = tables.filter(shows);
      const shown = wanted.filter((table, index) => index < atFirst || table.your_turn);
      folded = shown.length < wanted.length;
      section.hidden = shown.length === 0 && !more;
      render(
        section,
        h("h2", null, title),
        lead,
        h("ul", { class: "table-rows" }, shown.map(row)),
        (more || folded) && button(t("home.more"), showMore, { kind: "quiet", icon: "down" }),
      );
    } catch (error) {
      toastRefusal(error);
    } finally {
      loading--;
    }
  }

  function showMore() {
    if (!folded) pages++;
    atFirst = Infinity;
    return refresh();
  }

  const refreshIfSeen = () => document.hidden || loading > 0 || refresh();
  setInterval(refreshIfSeen, REFRESH_EVERY);
  document.addEventListener("visibilitychange", refreshIfSeen);
  return { section, loaded: refresh() };
}
