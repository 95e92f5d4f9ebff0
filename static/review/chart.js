// A line for each player, round by round, with the same figures as a table.

import { pair, path, times } from "../art/shapes.js";
import { tree } from "../art/trees.js";
import { h, svg } from "../browser/dom.js";
import { numberOf, t } from "../i18n/translate.js";

/**
 * @typedef {object} Chart
 * @property {string} name
 * @property {string[]} labels one for each round
 * @property {number[][]} values by round, then seat
 * @property {boolean} [percent]  fixes the scale at 100
 */

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, 304, 12, 130];
const ICON = 16;

/** A round maximum for the axis, even so that its midpoint is a whole number. */
function ceiling(/** @type {number} */ most) {
  const step = most > 40 ? 20 : most > 12 ? 10 : 4;
  return Math.max(1, Math.ceil(most / step)) * step;
}

/** The heights of the lines' end marks, pushed apart so that none hides another. */
function spread(/** @type {number[]} */ heights) {
  const placed = [...heights];
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  for (const [rank, seat] of order.entries()) {
    const lowest = BOTTOM + 8 - (order.length - 1 - rank) * ICON;
    placed[seat] = Math.min(
      lowest,
      Math.max(heights[seat], rank ? placed[order[rank - 1]] + ICON : 0),
    );
  }
  return placed;
}

/**
 * @param {Chart} chart
 * @param {import("../game/types.js").Frame["seats"]} seats
 * @param {number} marked the index of the round that is picked
 * @param {(index: number) => void} pick
 */
export function chart({ name, labels, values, percent }, seats, marked, pick) {
  const title = t(`review.${name}`);
  const shown = (/** @type {number} */ value) =>
    percent ? t("percent", { percent: value }) : numberOf(value);
  const top = percent ? 100 : ceiling(Math.max(...values.flat()));
  const pace = (RIGHT - LEFT) / Math.max(1, values.length - 1);
  const x = (/** @type {number} */ index) => LEFT + index * pace;
  const y = (/** @type {number} */ value) => BOTTOM - (value / top) * (BOTTOM - TOP);
  const ends = spread(values[values.length - 1].map(y));

  /** @param {PointerEvent} event */
  function point({ currentTarget, clientX, buttons, type }) {
    if (type === "pointermove" && !buttons) return;
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const index = Math.round((((clientX - box.x) / box.width) * WIDTH - LEFT) / pace);
    pick(Math.max(0, Math.min(values.length - 1, index)));
  }

  const lines = seats.map(({ species }, seat) =>
    svg(
      "g",
      { class: `chart-series ${species}` },
      path(
        "chart-line",
        `M${values.map((row, index) => pair([x(index), y(row[seat])])).join("L")}`,
      ),
      svg("circle", { cx: x(marked), cy: y(values[marked][seat]), r: 3.5 }),
      svg(
        "g",
        { transform: `translate(${RIGHT + 18} ${ends[seat] + 8}) scale(.24)` },
        tree(species, "medium"),
      ),
    ),
  );
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      "aria-hidden": true,
      onclick: point,
      onpointermove: point,
    },
    times(3, (level) => [
      path("chart-grid", `M${LEFT} ${y((top * level) / 2)}H${RIGHT}`),
      svg(
        "text",
        { x: LEFT - 5, y: y((top * level) / 2) + 3, "text-anchor": "end" },
        shown((top * level) / 2),
      ),
    ]),
    labels.map(
      (_, index) =>
        (index === 0 || index % 3 === 2) &&
        svg("text", { x: x(index), y: HEIGHT - 5, "text-anchor": "middle" }, index + 1),
    ),
    path("chart-mark", `M${x(marked)} ${TOP - 6}V${BOTTOM}`),
    lines,
  );
  const table = h(
    "table",
    null,
    h("caption", null, title),
    h(
      "tr",
      null,
      [t("game.round.word"), ...seats.map((seat) => seat.name)].map((text) =>
        h("th", { scope: "col" }, text),
      ),
    ),
    values.map((row, index) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, labels[index]),
        row.map((value) => h("td", null, shown(value))),
      ),
    ),
  );
  const now = seats.map(({ species }, seat) =>
    h("b", { class: `log-share ${species}` }, shown(values[marked][seat])),
  );
  return h(
    "section",
    { class: "chart", "data-key": name, "data-chart": name },
    h(
      "div",
      { class: "chart-head" },
      h("h3", null, title),
      h("span", { "aria-hidden": true }, now),
    ),
    drawing,
    h("div", { class: "visually-hidden" }, table),
  );
}
