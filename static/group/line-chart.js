/** Members' figures over time. Games are evenly spaced, since they come in evenings. */

import { pair, path } from "../art/shapes.js";
import { h, svg } from "../browser/dom.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";

/** @typedef {{label: import("./labels.js").Label, points: number[][]}} Line */

const STEPS = [1, 2, 5, 10, 25, 50, 100, 200, 500, 1000];

/** Round values from the top down, at most six, that span these. */
function levelsFor(/** @type {number[]} */ values) {
  const lowest = Math.min(...values);
  const [least, most] = [lowest && lowest - 1, Math.max(...values) + 1];
  const step = STEPS.find((each) => (most - least) / each <= 4) ?? 2000;
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: high - low + 1 }, (_, index) => (high - index) * step);
}

/** The same for screen readers. @param {Line} line */
function inWords({ label, points }) {
  const byDay = new Map(points.map(([time, value]) => [dayOf(time), value]));
  const days = [...byDay].map(([day, value]) => t("labelled", { label: day, text: value }));
  return h("li", null, `${label.name}. ${days.join(", ")}`);
}

/**
 * Drawn in percentages, so that its text and lines keep their size at any width.
 * @param {Line[]} lines  each point is a time and a value
 * @param {number[]} [start]  the value before anyone's first game, if there is one
 */
export function lineChart(lines, start = []) {
  const all = lines.flatMap(({ points }) => points);
  const moments = [...new Set(all.map(([time]) => time))].sort((a, b) => a - b);
  const places = new Map(moments.map((time, index) => [time, index + start.length]));
  const levels = levelsFor([...start, ...all.map(([, value]) => value)]);
  const [top, bottom] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ time, back = 0) =>
    (100 * ((places.get(time) ?? 0) - back)) / (moments.length + start.length - 1 || 1);
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);

  const paths = lines.map(({ label, points }) => {
    const before = start.map((value) => pair([x(points[0][0], 1), y(value)]));
    const steps = points.map(([time, value]) => pair([x(time), y(value)]));
    return path(`rating-line ${label.colour}`, `M${[...before, ...steps].join("L")}`);
  });
  const ends = lines.map(({ label, points }) => {
    const [time, value] = points[points.length - 1];
    const style = { left: `${x(time)}%`, top: `${y(value)}%` };
    return h("span", { class: `avatar ${label.colour}`, style, "data-initial": label.initial });
  });
  const days = moments.length > 0 ? [moments[0], moments[moments.length - 1]].map(dayOf) : [];
  const spans = (/** @type {(string | number)[]} */ texts) =>
    texts.map((text) => h("span", null, text));
  return [
    h(
      "div",
      { class: "rating-chart", "aria-hidden": true, "data-key": "chart" },
      h("div", { class: "rating-levels" }, spans(levels)),
      h(
        "div",
        { class: "rating-plot" },
        svg(
          "svg",
          { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
          path("rating-grid", levels.map((level) => `M0 ${y(level)}H100`).join("")),
          paths,
        ),
        ends,
      ),
      h("div", { class: "rating-days" }, spans(days)),
    ),
    h("ul", { class: "visually-hidden" }, lines.map(inWords)),
  ];
}
