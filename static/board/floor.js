// The ground: a glade in a ring of ferns, richer towards its heart.

import { leafMark } from "../art/emblems.js";
import { disc, leaf, pair, path, polar, scatter, times } from "../art/shapes.js";
import { svg } from "../browser/dom.js";
import { centre, leaves, SPACES, STEP, sunPlace } from "./geometry.js";

/**
 * A hexagon with soft corners, the first of them on the right.
 * @param {number} radius
 * @param {number} rounding
 */
function glade(radius, rounding) {
  const corners = times(6, (corner) => {
    const [x, y] = polar(corner * 60, radius);
    /** @param {number} angle */
    const along = (angle) => {
      const [across, down] = polar(corner * 60 + angle, rounding);
      return pair([x + across, y + down]);
    };
    return `${along(-120)}Q${pair([x, y])} ${along(120)}`;
  });
  return `M${corners.join("L")}z`;
}

export const GLADE = glade(374, 62);

/**
 * Leaves and flowers along the rim.
 * @param {number} seed
 * @param {number} count on each side
 * @param {(x: number, y: number, outwards: number, chance: number) => string} draw
 */
function alongRim(seed, count, draw) {
  const random = scatter(seed);
  return times(6 * count, (index) => {
    const outwards = Math.floor(index / count) * 60 + 30;
    const [x, y] = polar(outwards, 326 + random() * 5);
    const [across, down] = polar(outwards + 90, (((index % count) + random()) / count - 0.5) * 318);
    return draw(x + across, y + down, outwards, random());
  }).join("");
}

/** @type {Parameters<typeof alongRim>[2]} */
const fern = (x, y, outwards, chance) =>
  [-52, 0, 52]
    .map((angle) => leaf(x, y, 15 + chance * 12, outwards + angle + chance * 40 - 20, 32))
    .join("");

/** @type {Parameters<typeof alongRim>[2]} */
const flower = (x, y) =>
  times(5, (petal) => {
    const [across, down] = polar(petal * 72, 4);
    return disc(x + across, y + down, 2.6);
  }).join("");

/** The edge of the soil that has at least so many leaves. */
const edge = (/** @type {number} */ ring) =>
  ring === 1 ? GLADE : glade((4.58 - ring) * STEP, 78 - ring * 12);

/** Drawn over the shadows, so that the rings show through them. */
export const ringLines = () => path("ring-lines", [2, 3, 4].map(edge).join(""));

export function floor() {
  const rings = [1, 2, 3, 4].map((ring) => {
    const spaces = SPACES.filter((space) => leaves(space) === ring).map(centre);
    return svg(
      "g",
      { class: `ring-${ring}` },
      path("soil", edge(ring)),
      path("clearing", spaces.map(([x, y]) => disc(x, y, 41)).join("")),
    );
  });
  return svg(
    "g",
    {},
    path("undergrowth-deep", alongRim(3, 13, fern)),
    path("rim", glade(385, 66)),
    path("undergrowth", alongRim(11, 8, fern)),
    path("blossom", alongRim(29, 3, flower)),
    ...rings,
    path("sun-stops", times(6, (sun) => disc(...sunPlace(sun), 7)).join("")),
  );
}

/** What an empty space shows: its leaves and its name. */
export const inscription = (/** @type {string} */ space) =>
  svg(
    "g",
    { class: "inscription" },
    path("worth", leafMark(leaves(space), 20 + leaves(space) * 1.5)),
    svg("text", { y: 34 }, space),
  );

/** The same at the foot of a piece, in the colours of the space's tokens. */
export function nameTag(/** @type {string} */ space) {
  const count = leaves(space);
  const width = 41 + count * 9;
  const left = -width / 2;
  const marks = times(count, (mark) => leaf(left + 36 + mark * 9, 46.5, 20, -78, 26));
  return [
    svg("rect", { x: left, y: 24, width, height: 26, rx: 11 }),
    svg("text", { x: left + 18.5, y: 45 }, space),
    path("tag-leaves", marks.join("")),
  ];
}

/**
 * A shadow along the x axis that covers `length` whole spaces behind its tree.
 * @param {number} length
 */
export function shadowShape(length) {
  const end = length * STEP;
  return `M6 -15C42 -16 50 -37 ${STEP - 8} -37H${end + 7}a37 37 0 0 1 0 74H${STEP - 8}C50 37 42 16 6 15a15 15 0 0 1 0 -30z`;
}
