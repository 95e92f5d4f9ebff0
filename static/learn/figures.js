// Small illustrations for the rules and the tips, drawn with the game's own art.

import { sun } from "../art/emblems.js";
import { oval, path } from "../art/shapes.js";
import { PIECES } from "../art/trees.js";
import { shadow, standing } from "../board/figures.js";
import { GROUND } from "../board/geometry.js";
import { svg } from "../browser/dom.js";

/**
 * @typedef {object} Spot
 * @property {string} [species]
 * @property {string} [piece]
 * @property {boolean} [shaded]
 * @property {string} [note] written below it
 */

/**
 * A row of spaces. With `light`, the sun stands at that end and the trees cast their shadows.
 * @param {Spot[]} spots
 * @param {"left" | "right"} [light]
 */
export function strip(spots, light) {
  const width = spots.length * 100;
  const [start, end] = [light === "left" ? -140 : -60, width + (light === "right" ? 40 : -40)];
  const height = spots.some(({ note }) => note) ? 204 : 168;
  /** @type {(index: number, className: string, ...children: import("../browser/dom.js").Child[]) => SVGElement} */
  const at = (index, className, ...children) =>
    svg("g", { class: className, transform: `translate(${index * 100})` }, ...children);
  const shadows = spots.map(({ species = "oak", piece = "seed" }, index) => {
    const length = Math.min(
      PIECES.indexOf(piece),
      light === "left" ? spots.length - 1 - index : index,
    );
    const transform = `translate(0 ${GROUND}) rotate(${light === "left" ? 0 : 180})`;
    return (
      light && length > 0 && at(index, "", svg("g", { transform }, shadow(species, piece, length)))
    );
  });
  const pieces = spots.map(({ species = "oak", piece, shaded, note }, index) =>
    at(
      index,
      shaded ? "shaded" : "",
      piece && standing(species, piece),
      note && svg("text", { class: "strip-note", y: 92 }, note),
    ),
  );
  return svg(
    "svg",
    {
      class: "forest strip ring-2",
      viewBox: `${start} -100 ${end - start} ${height}`,
      "aria-hidden": true,
    },
    svg("rect", { class: "soil", x: -56, y: GROUND - 46, width: width + 12, height: 92, rx: 46 }),
    path("clearing", spots.map((_, index) => oval(index * 100, GROUND, 33, 24)).join("")),
    svg("g", { class: "shadows" }, shadows),
    light && at(light === "left" ? -1 : spots.length, "", sun()),
    pieces,
  );
}
