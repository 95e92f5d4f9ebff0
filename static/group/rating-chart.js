/** Members' ratings over time, and the choice of whose are shown. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { labelOf, person } from "./labels.js";
import { lineChart } from "./line-chart.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../api/types.js").Schemas["MemberStanding"]} Standing */

const FIRST_RATING = 1000;
const SHOWN_AT_FIRST = 5;

/**
 * @param {() => void} redraw
 * @returns {(feed: GroupFeed, rows: Standing[]) => import("../browser/dom.js").Child}
 */
export function ratingChart(redraw) {
  /** The reader's choices, by guest. @type {Map<string, boolean>} */
  const chosen = new Map();
  return (feed, rows) => {
    const shown = rows.filter(
      ({ guest }, index) => chosen.get(guest) ?? (index < SHOWN_AT_FIRST || guest === feed.me),
    );
    const legend = rows.map((row) => {
      function onclick() {
        chosen.set(row.guest, !shown.includes(row));
        redraw();
      }
      const state = { "aria-pressed": shown.includes(row), "data-key": row.guest };
      return h("button", { type: "button", onclick, ...state }, person(labelOf(feed, row.guest)));
    });
    const lines = shown.map((row) => ({ label: labelOf(feed, row.guest), points: row.ratings }));
    const frame = { role: "group", "aria-label": t("standings.chart_legend") };
    return [
      lineChart(lines, [FIRST_RATING]),
      h("div", { class: "rating-legend", "data-key": "legend", ...frame }, legend),
    ];
  };
}
