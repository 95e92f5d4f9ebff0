// Four species in four sizes. Each is drawn with its foot at the origin, and has as many crowns as
// it is high, so that its shape tells its height as well as its size does.

import { svg } from "../browser/dom.js";
import { cloud, disc, leaf, pair, path, polar, scatter, sprite, times } from "./shapes.js";

/** @type {import("../api/types.js").Species[]} */
export const SPECIES = ["oak", "spruce", "poplar", "maple"];
export const PIECES = ["seed", "small", "medium", "tall"];

/** @typedef {[className: string, d: string][]} Layers */
/** @typedef {(x: number, y: number, width: number, height: number) => Layers} Crown by its middle, and half its size */

/** @type {(width: number, height: number) => [string, string]} */
const trunk = (width, height) => [
  "bark",
  `M${-width * 2.1} 1Q${-width} -2 ${-width * 0.6} ${-height}H${width * 0.6}Q${width} -2 ${width * 2.1} 1Q0 ${1 + width * 0.6} ${-width * 2.1} 1z`,
];

/**
 * Leaves strewn over an oval, as evenly as a sunflower's seeds.
 * @type {(x: number, y: number, width: number, height: number, size: number, degrees: number) => string}
 */
function foliage(x, y, width, height, size, degrees) {
  const count = Math.round((width * height) / (size * 3.6));
  const random = scatter(Math.round(width * 31 + height));
  return times(count, (index) => {
    const [across, down] = polar(index * 137.5, Math.sqrt((index + 0.5) / count));
    const lean = degrees + across * 50 + random() * 40 - 20;
    return leaf(x + across * width, y + down * height, size, lean, 32);
  }).join("");
}

/** @type {Crown} */
const oak = (x, y, width, height) => [
  ["deep", cloud(x, y, width, height, Math.round(4 + width / 4))],
  [
    "fill",
    cloud(x - 1.5, y - height * 0.24, width * 0.84, height * 0.7, Math.round(3 + width / 4)),
  ],
  ["glint", foliage(x - 2, y - height * 0.14, width * 0.66, height * 0.5, 5.5, -95)],
];

/** @type {Crown} */
function spruce(x, y, width, height) {
  const [top, hem, teeth] = [y - height, y + height * 0.72, Math.round(width / 7) + 1];
  const tooth = (/** @type {number} */ index) => {
    const across = 1 - (2 * index) / teeth;
    return pair([x + across * width, hem + (1 - across ** 2) * height * 0.3]);
  };
  const notch = (/** @type {number} */ index) =>
    pair([x + (1 - (2 * index + 1) / teeth) * width * 0.86, hem - 3]);
  const side = (/** @type {number} */ way) => pair([x + way * width * 0.32, y + height * 0.05]);
  const right = `M${x} ${top}Q${side(1)} ${tooth(0)}`;
  const fringe = (/** @type {number} */ count) =>
    times(count, (index) => `Q${notch(index)} ${tooth(index + 1)}`).join("");
  return [
    ["crown", `${right}${fringe(teeth)}Q${side(-1)} ${x} ${top}z`],
    ["dusk", `${right}${fringe(Math.floor(teeth / 2))}Q${x + 1} ${y} ${x} ${top}z`],
    [
      "glint",
      times(3, (n) =>
        leaf(
          x - width * (0.06 + n * 0.2),
          y + height * (n * 0.2 - 0.1),
          height * 0.5,
          100 + n * 17,
          13,
        ),
      ).join(""),
    ],
  ];
}

/** @type {Crown} */
function poplar(x, y, width, height) {
  const [top, foot] = [y - height, y + height];
  /** @param {number} side */
  const edge = (side) => [
    pair([x + side * width * 0.7, top + height * 0.36]),
    pair([x + side * width * 1.9, foot - height * 0.14]),
  ];
  const right = `M${x} ${top}C${edge(1).join(" ")} ${x} ${foot}`;
  return [
    ["crown", `${right}C${edge(-1).reverse().join(" ")} ${x} ${top}z`],
    ["dusk", `${right}Q${x + width * 0.9} ${y + height * 0.3} ${x} ${top}z`],
    ["glint", foliage(x - width * 0.22, y + height * 0.24, width * 0.48, height * 0.6, 6, -90)],
  ];
}

/** @type {Crown} */
function maple(x, y, width, height) {
  /** @type {(lift: number, scale: number) => string} */
  function toothed(lift, scale) {
    const teeth = Math.round(5 + width / 4);
    /** @type {(tooth: number, reach: number) => string} */
    function point(tooth, reach) {
      const [across, down] = polar((tooth * 360) / teeth - 90, reach * scale);
      return pair([x + across * width, y - lift + down * height]);
    }
    const lobes = times(
      teeth,
      (n) =>
        `Q${point(n - 0.36, 1.02)} ${point(n, 1.2)}Q${point(n + 0.36, 1.02)} ${point(n + 0.5, 0.8)}`,
    );
    return `M${point(-0.5, 0.8)}${lobes.join("")}z`;
  }
  return [
    ["deep", toothed(0, 1)],
    ["fill", toothed(height * 0.2, 0.8)],
    ["glint", foliage(x - 2, y - height * 0.1, width * 0.56, height * 0.42, 5.5, -90)],
  ];
}

/** From the seed to the tall tree. @type {Record<string, Layers[]>} */
const DRAWINGS = {
  oak: [
    [
      ["crown", "M-10 -20C-12 -8 -6 -2 0 1C6 -2 12 -8 10 -20z"],
      ["glint", leaf(-4, -5, 13, -100, 26)],
      ["bark", "M-13 -18C-14 -31 14 -31 13 -18Q0 -14 -13 -18zM-1.5 -27l2 -7l3 1l-1.5 6z"],
    ],
    [trunk(1.7, 22), ...oak(0, -30, 13, 11)],
    [trunk(3.6, 34), ...oak(8, -50, 17, 14), ...oak(-8, -35, 18, 13)],
    [trunk(6.4, 44), ...oak(0, -71, 25, 20), ...oak(20, -45, 19, 16), ...oak(-18, -43, 21, 16)],
  ],
  spruce: [
    [
      ["crown", "M0 1C-17 -6 -12 -24 0 -33C12 -24 17 -6 0 1z"],
      ["scales", "M-5 -23q5 5 10 0M-9 -16q4.5 5 9 0q4.5 5 9 0M-8 -9q4 5 8 0q4 5 8 0"],
    ],
    [trunk(1.7, 18), ...spruce(0, -28, 15, 16)],
    [trunk(3.2, 18), ...spruce(0, -31, 27, 20), ...spruce(0, -52, 19, 17)],
    [
      trunk(5.2, 20),
      ...spruce(0, -34, 39, 22),
      ...spruce(0, -57, 30, 20),
      ...spruce(0, -78, 20, 18),
    ],
  ],
  poplar: [
    [
      ["fluff", cloud(0, -23, 12, 7, 7)],
      ["vein", "M0 -14V-25M0 -14L-7 -23M0 -14L7 -23"],
      ["crown", "M0 -20C12 -13 9 -3 0 2C-9 -3 -12 -13 0 -20z"],
      ["glint", leaf(-2, -4, 11, -95, 22)],
    ],
    [trunk(1.6, 18), ...poplar(0, -29, 10.5, 16)],
    [trunk(3, 20), ...poplar(6, -42, 14.5, 28), ...poplar(-10, -32, 12.5, 20)],
    [
      trunk(5, 24),
      ...poplar(0, -58, 20, 39),
      ...poplar(18, -42, 14, 27),
      ...poplar(-18, -39, 14, 25),
    ],
  ],
  maple: [
    [
      ["crown", leaf(-1, -4, 29, -125, 36) + leaf(1, -4, 29, -55, 36)],
      ["vein", "M-3 -7L-11 -19M3 -7L11 -19"],
      ["bark", disc(-4, -5, 4.5) + disc(4, -5, 4.5)],
    ],
    [trunk(1.7, 22), ...maple(0, -30, 14, 12)],
    [trunk(3.4, 36), ...maple(-8, -51, 18, 14), ...maple(8, -35, 20, 14)],
    [trunk(6, 46), ...maple(0, -72, 26, 20), ...maple(-19, -47, 20, 16), ...maple(18, -42, 21, 16)],
  ],
};

/**
 * The shapes that make a piece's outline.
 * @type {(species: string, piece: string) => string[]}
 */
export const silhouette = (species, piece) =>
  DRAWINGS[species][PIECES.indexOf(piece)]
    .filter(([name]) => ["bark", "crown", "deep", "fluff"].includes(name))
    .map(([, d]) => d);

/**
 * A piece as a group, for use inside a larger drawing.
 * @param {string} species
 * @param {string} piece
 */
export function tree(species, piece) {
  const layers = DRAWINGS[species][PIECES.indexOf(piece)];
  return svg("g", { class: `tree ${species}` }, ...layers.map(([name, d]) => path(name, d)));
}

/** Icons keep the sizes in order, but enlarge the small ones to stay legible. */
const ICON_SIZES = [62, 66, 82, 100];

/**
 * A piece as a decorative square icon; size it with CSS.
 * @param {string} species
 * @param {string} [piece]
 */
export function treeIcon(species, piece = "medium") {
  const size = ICON_SIZES[PIECES.indexOf(piece)];
  const viewBox = `${-size / 2} ${(piece === "seed" ? 10 : 3) - size} ${size} ${size}`;
  return svg(
    "svg",
    { class: "tree-icon", viewBox, "aria-hidden": "true" },
    sprite(`${species}-${piece}`, () => tree(species, piece)),
  );
}
