// The ground: a low hill in four terraces, from dry grass at the edge to deep moss at the heart.

import { cloud, disc, leaf, oval, pair, path, polar, scatter, times } from "../art/shapes.js";
import { svg } from "../browser/dom.js";
import { centre, leaves, SPACES, STEP } from "./geometry.js";

/** @typedef {(x: number, y: number, chance: number) => string} Plant */

/**
 * A point on a hexagon with soft corners, the first of them on the right.
 * @type {(degrees: number, inner: number) => import("../art/shapes.js").Point}
 */
function onHexagon(degrees, inner) {
  const offSide = ((degrees % 60) - 30) * (Math.PI / 180);
  return polar(
    degrees,
    inner / Math.cos(offSide) - Math.min(inner * 0.06, 15) * (offSide / 0.524) ** 6,
  );
}

/** The edge of the terrace that has at least so many leaves. @param {number} ring */
function edge(ring) {
  const inner =
    ring === 4 ? 50 : (4.5 - ring) * STEP * Math.sin(Math.PI / 3) + (ring === 1 ? 14 : 0);
  const count = 36 + (4 - ring) * 24;
  const points = times(count, (index) => {
    const sway = 2.2 * Math.sin(index * 0.9 + ring) + 1.4 * Math.sin(index * 0.37);
    return pair(onHexagon((index * 360) / count, inner + sway));
  });
  return `M${points.join(" ")}z`;
}

export const GLADE = edge(1);

/** @type {Plant} */
const tuft = (x, y, chance) =>
  [-28, 0, 26].map((lean) => leaf(x + lean / 12, y, 10 + chance * 6, lean - 90, 16)).join("");

/** @type {Plant} */
const pebbles = (x, y, chance) => oval(x, y, 4 + chance * 3, 3) + oval(x + 9, y + 3, 2.5, 1.8);

/** @type {Plant} */
const flower = (x, y) =>
  times(5, (petal) => {
    const [across, down] = polar(petal * 72 - 90, 3.4);
    return disc(x + across, y + down, 2.3);
  }).join("");

/** @type {Plant} */
const toadstool = (x, y) => `M${pair([x - 6, y])}a6 6 0 0 1 12 0h-4v6h-4v-6z`;

/** What grows on each terrace, from the edge inwards. */
const UNDERGROWTH = [pebbles, tuft, flower, toadstool];

/** @param {number} ring */
function terrace(ring) {
  const middles = SPACES.filter((space) => leaves(space) === ring).map(centre);
  const random = scatter(ring * 7);
  const plants = middles.flatMap(([x, y]) =>
    times(ring === 4 ? 5 : 3, (index) => {
      const [across, down] = polar(index * (ring === 4 ? 72 : 120) + random() * 80, 1);
      return UNDERGROWTH[ring - 1](x + across * 41, y + down * 33, random());
    }),
  );
  const d = edge(ring);
  return svg(
    "g",
    { class: `ring-${ring}` },
    svg("path", { class: "bank", d, transform: `translate(0 ${ring === 1 ? 17 : 8})` }),
    path("soil", d),
    path("clearing", middles.map(([x, y]) => oval(x, y, 33, 24)).join("")),
    path("undergrowth", plants.join("")),
  );
}

/** @type {(seed: number, count: number, inner: number, plant: Plant) => string} */
function alongRim(seed, count, inner, plant) {
  const random = scatter(seed);
  return times(count, (index) => {
    const [x, y] = onHexagon(((index + random()) * 360) / count, inner + random() * 6);
    return plant(x, y, random());
  }).join("");
}

/** @type {Plant} */
const bush = (x, y, chance) => cloud(x, y, 15 + chance * 12, 11 + chance * 8, 7);

/** @type {Plant} */
const fern = (x, y, chance) =>
  [-56, -20, 18, 54]
    .map((lean) => leaf(x, y + 8, 17 + chance * 12, lean - 90 + (x > 0 ? 14 : -14), 24))
    .join("");

/** How far the sun's glow is seen. */
export const REACH = 680;

/** The glow around a sun at the origin, and its beams. */
export const beams = () => [
  path("", disc(0, 0, REACH)),
  path(
    "",
    times(
      14,
      (n) =>
        `M0 0L${pair(polar(n * 25.7, REACH))} ${pair(polar(n * 25.7 + 7 + (n % 3) * 2, REACH))}z`,
    ).join(""),
  ),
];

/** The wood goes on beyond the glade, in the haze. */
export const farWood = () =>
  [0, 1].map((far) => {
    const random = scatter(5 + far);
    const trees = times(far ? 150 : 44, (index) => {
      const [x, y] = onHexagon(
        (index * 137.5) % 360,
        far ? 440 + random() * 420 : 362 + random() * 60,
      );
      const size = 17 + random() * 11;
      return index % 2
        ? `${cloud(x, y, size, size * 0.85, 7)}M${pair([x - 2.5, y])}h5v${size * 1.5}h-5z`
        : times(
            3,
            (tier) =>
              `M${pair([x, y - size * (1.5 - tier * 0.55)])}l${pair([size * (0.5 + tier * 0.2), size * 1.2])}h${-size * (1 + tier * 0.4)}z`,
          ).join("");
    });
    return path(far ? "far-wood farther" : "far-wood", trees.join(""));
  });

export const floor = () =>
  svg("g", {}, path("thicket", alongRim(3, 62, 324, bush)), [1, 2, 3, 4].map(terrace));

/** Drawn over the shadows, which end under it. */
export const hedge = () =>
  svg(
    "g",
    {},
    path("terrace-edges", [2, 3, 4].map(edge).join("")),
    path(
      "bushes",
      alongRim(17, 26, 326, (x, y, chance) => bush(x, y + 5, chance * 0.6)),
    ),
    path("ferns", alongRim(11, 34, 320, fern)),
    path("blossom", alongRim(29, 22, 322, flower)),
  );
