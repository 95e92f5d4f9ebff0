/** A group's standings, in three views. */

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { listOf, locale, t } from "../i18n/translate.js";
import { isolate, shownName } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/forms.js";
import { memberPath } from "./address.js";
import { card } from "./card.js";
import { avatar, labelOf, person } from "./labels.js";
import { ratingChart } from "./rating-chart.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../api/types.js").Schemas["MemberStanding"]} Standing */

const RULES = [
  "ratings",
  "friendly",
  "ties",
  "resigned",
  "abandoned",
  "bots",
  "stand_ins",
  "seats",
  "screen",
  "never",
];
export const means = new Intl.NumberFormat(locale, { minimumFractionDigits: 1 });

/** @type {(...cells: import("../browser/dom.js").Child[]) => HTMLElement} */
const headRow = (...cells) => h("thead", null, h("tr", null, ...cells));

/** @type {(feed: GroupFeed, rows: Standing[]) => import("../browser/dom.js").Child} */
function ranking(feed, rows) {
  const rated = !feed.group.hide_ratings;
  const columns = ["player", "games", "wins", "mean", "best", ...(rated ? ["rating"] : [])];
  const lines = rows.map((row) => {
    const level = (/** @type {Standing} */ other) =>
      rated
        ? other.rating === row.rating && other.provisional === row.provisional
        : other.wins === row.wins && other.games === row.games;
    const place = 1 + rows.findIndex(level);
    const mean = row.mean_score === null ? "–" : means.format(row.mean_score);
    const scores = t("standings.scores", { mean, best: row.best_score ?? "–" });
    return h(
      "tr",
      { class: row.guest === feed.me ? "mine" : null, "data-key": row.guest },
      h(
        "th",
        { scope: "row" },
        h(
          "a",
          { class: "ranked", href: memberPath(feed.id, row.guest) },
          h("span", { class: `place ${place === 1 ? "first" : ""}` }, place),
          person(labelOf(feed, row.guest)),
          row.best_score !== null && h("small", { class: "soft" }, scores),
        ),
      ),
      h("td", null, row.games),
      h("td", null, row.wins),
      h("td", { class: "mean-column" }, mean),
      h("td", { class: "best-column" }, row.best_score ?? "–"),
      rated &&
        h(
          "td",
          { class: "rating" },
          row.rating,
          h("span", { class: "unsure", "aria-hidden": true }, row.provisional && "?"),
          row.provisional && h("span", { class: "visually-hidden" }, t("standings.provisional")),
        ),
    );
  });
  const heads = columns.map((name) =>
    h("th", { scope: "col", class: `${name}-column` }, t(`standings.${name}`)),
  );
  return [
    h("table", { class: "ranking" }, headRow(heads), h("tbody", null, lines)),
    rows.some((row) => row.provisional) && h("p", { class: "soft small" }, t("standings.unsure")),
  ];
}

/** @type {(feed: GroupFeed, rows: Standing[]) => import("../browser/dom.js").Child} */
function headToHead(feed, rows) {
  /** @type {(row: Standing, other: Standing) => HTMLElement} */
  function cell(row, other) {
    const [ahead, behind] = [row.ahead[other.guest] ?? 0, other.ahead[row.guest] ?? 0];
    if (ahead + behind === 0) return h("td", { class: row === other ? "self" : null });
    const lead = ["behind", "level", "ahead"][Math.sign(ahead - behind) + 1];
    return h("td", { class: lead }, `${ahead}–${behind}`);
  }
  const heads = rows.map(({ guest }) => {
    const label = labelOf(feed, guest);
    const name = h("span", { class: "visually-hidden" }, label.name);
    return h("th", { scope: "col", title: label.name }, avatar(label), name);
  });
  const lines = rows.map((row) =>
    h(
      "tr",
      { "data-key": row.guest },
      h("th", { scope: "row" }, person(labelOf(feed, row.guest))),
      rows.map((other) => cell(row, other)),
    ),
  );
  const frame = { role: "group", tabindex: 0, "aria-label": t("standings.view_grid") };
  const style = { "--people": rows.length };
  return [
    h(
      "div",
      { class: "head-to-head", "data-key": "grid", style, ...frame },
      h("table", null, headRow(h("td"), heads), h("tbody", null, lines)),
    ),
    h("p", { class: "soft small" }, t("standings.grid_help")),
  ];
}

/** @param {GroupFeed} feed */
function explainCounting({ group }) {
  const content = RULES.filter((rule) => rule !== "ratings" || !group.hide_ratings).map((rule) =>
    h("p", null, h("b", null, t(`counting.${rule}`)), " ", t(`counting.${rule}_text`)),
  );
  const { body } = openDialog({ title: t("counting.title"), content });
  body.tabIndex = 0;
}

/** The games that the group was made from join it with their last player. @param {GroupFeed} feed */
function awaitedNote({ group }) {
  const awaited = group.awaited.flatMap(({ players }) => players.map(shownName));
  const names = [...new Set(awaited)].map(isolate);
  const words = { count: group.awaited.length, names: listOf(names) };
  return names.length > 0 && h("p", { class: "note" }, t("standings.awaited", words));
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function standingsCard(feed, redraw) {
  const views = { table: ranking, grid: headToHead, chart: ratingChart(redraw) };
  const all = /** @type {(keyof typeof views)[]} */ (Object.keys(views));
  let shown = all[0];
  /** @param {keyof typeof views} name */
  function choose(name) {
    shown = name;
    redraw();
  }
  return () => {
    const names = all.filter((name) => name !== "chart" || !feed.group.hide_ratings);
    if (!names.includes(shown)) shown = names[0];
    const rows = feed.standings.standings.filter(({ games }) => games > 0);
    /** @type {[keyof typeof views, string][]} */
    const choices = names.map((name) => [name, t(`standings.view_${name}`)]);
    const seedlings = ["seed", "small", "medium"].map((piece) => treeIcon("oak", piece));
    return card(
      "standings",
      t("standings.title"),
      null,
      awaitedNote(feed),
      rows.length > 0 && segmented(t("standings.view"), choices, shown, choose),
      rows.length > 0
        ? views[shown](feed, rows)
        : h("p", { class: "group-empty soft" }, h("span", null, seedlings), t("standings.none")),
      button(t("counting.title"), () => explainCounting(feed), { kind: "quiet", icon: "book" }),
    );
  };
}
