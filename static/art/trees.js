// Four species in four sizes. Each is drawn with its foot at the origin, and a tall tree is about
// 88 units high, so that it stays on its own space of 100.

import { svg } from "../browser/dom.js";
import { cloud, disc, leaf, pair, path, polar, sprite, times } from "./shapes.js";

/** @type {import("../api/types.js").Species[]} */
export const SPECIES = ["oak", "spruce", "poplar", "maple"];
export const PIECES = ["seed", "small", "medium", "tall"];

/** @typedef {[className: string, d: string][]} Layers */

/** @type {(width: number, height: number) => [string, string]} */
const trunk = (width, height) => [
  "bark",
  `M${-width * 1.9} 0Q${-width} -2 ${-width * 0.75} ${-height}H${width * 0.75}Q${width} -2 ${width * 1.9} 0z`,
];

/** @type {(x: number, y: number, size: number) => string} */
const sprig = (x, y, size) => leaf(x, y, size, -130) + leaf(x + 1.5, y, size, -55);

/** @type {Layers[]} */
const OAK = [
  [
    ["crown", "M-10 -20C-12 -8 -6 -2 0 1C6 -2 12 -8 10 -20z"],
    ["glint", leaf(-4, -5, 13, -100, 26)],
    ["bark", "M-13 -18C-14 -31 14 -31 13 -18Q0 -14 -13 -18zM-1.5 -27l2 -7l3 1l-1.5 6z"],
  ],
  [
    trunk(3, 18),
    ["deep", cloud(0, -30, 16, 13, 7)],
    ["fill", cloud(-2, -33, 12, 9.5, 6)],
    ["glint", sprig(-5, -33, 7)],
  ],
  [
    trunk(4.5, 24),
    ["deep", cloud(0, -42, 26, 20, 9)],
    ["limb", "M0 -18V-33M0 -22L-9 -32M0 -25L9 -34"],
    ["fill", cloud(-11, -42, 13, 8, 6) + cloud(12, -43, 10, 6, 6) + cloud(-1, -53, 15, 8, 7)],
    ["glint", sprig(-6, -52, 7) + sprig(-16, -40, 7) + sprig(11, -42, 6)],
  ],
  [
    trunk(6.5, 30),
    ["deep", cloud(0, -47, 37, 19, 11) + cloud(0, -65, 25, 18, 9)],
    ["limb", "M0 -24V-46M-1 -25Q-6 -34 -18 -38M1 -26Q8 -35 19 -39"],
    [
      "fill",
      cloud(-21, -49, 15, 8, 7) +
        cloud(21, -49, 13, 7, 7) +
        cloud(-2, -70, 20, 11, 8) +
        cloud(1, -55, 13, 7, 6),
    ],
    ["glint", sprig(-10, -70, 8) + sprig(7, -64, 7) + sprig(-26, -47, 8) + sprig(19, -48, 7)],
  ],
];

/**
 * @param {number} height
 * @param {number} width half the lowest tier's
 * @param {number} tiers
 * @returns {Layers}
 */
function spruce(height, width, tiers) {
  const rise = (height - 9) / (tiers + 0.75);
  const boughs = times(tiers, (tier) => {
    const hem = -10 - tier * rise;
    const half = width * (1 - (tier * 0.78) / tiers);
    const top = hem - rise * 1.75;
    const side = `${half * 0.4} ${hem - rise * 0.55}`;
    const scallop = `q${-half / 3} 6 ${(-2 * half) / 3}`;
    /** @type {Layers} */
    const layers = [
      [
        "crown",
        `M0 ${top}Q${side} ${half} ${hem}${scallop} 1${scallop} 0${scallop} -1Q-${side} 0 ${top}z`,
      ],
      [
        "dusk",
        `M0 ${top}Q${side} ${half} ${hem}${scallop} 1Q${half * 0.1} ${hem - rise * 0.6} 0 ${top}z`,
      ],
      ["glint", leaf(-half * 0.62, hem - 2, half * 0.3 + 4, -48, 18)],
    ];
    return layers;
  });
  return [trunk(2 + tiers * 0.6, 14), ...boughs.flat()];
}

/** @type {Layers[]} */
const SPRUCE = [
  [
    ["crown", "M0 1C-17 -6 -12 -24 0 -33C12 -24 17 -6 0 1z"],
    ["scales", "M-5 -23q5 5 10 0M-9 -16q4.5 5 9 0q4.5 5 9 0M-8 -9q4 5 8 0q4 5 8 0"],
  ],
  spruce(48, 19, 2),
  spruce(69, 29, 3),
  spruce(92, 39, 4),
];

/**
 * One flame of a poplar's crown.
 * @type {(x: number, foot: number, height: number, width: number) => Layers}
 */
function flame(x, foot, height, width) {
  const top = foot - height;
  /** @param {number} side */
  const edge = (side) => [
    pair([x + side * width * 0.75, top + height * 0.17]),
    pair([x + side * width * 1.9, foot - height * 0.06]),
  ];
  const right = `M${x} ${top}C${edge(1).join(" ")} ${x} ${foot}`;
  const twigs = times(Math.round(height / 22), (twig) => {
    const y = foot - 9 - twig * 13;
    const reach = width * (0.52 - twig * 0.07);
    return `M${x} ${y}l${pair([-reach, -reach])}M${x} ${y - 5}l${pair([reach, -reach])}`;
  });
  return [
    ["crown", `${right}C${edge(-1).reverse().join(" ")} ${x} ${top}z`],
    ["dusk", `${right}Q${x + width * 0.5} ${foot - height * 0.4} ${x} ${top}z`],
    ["glint", leaf(x - width * 0.45, top + height * 0.46, height * 0.3, -76, 14)],
    ["vein", `M${x} ${foot}V${top + height * 0.3}${twigs.join("")}`],
  ];
}

/** @type {Layers[]} */
const POPLAR = [
  [
    ["fluff", cloud(0, -23, 12, 7, 7)],
    ["vein", "M0 -14V-25M0 -14L-7 -23M0 -14L7 -23"],
    ["crown", "M0 -20C12 -13 9 -3 0 2C-9 -3 -12 -13 0 -20z"],
    ["glint", leaf(-2, -4, 11, -95, 22)],
  ],
  [trunk(2.3, 14), ...flame(0, -11, 37, 11.5)],
  [trunk(3, 16), ...flame(0, -12, 58, 16.5)],
  [trunk(4.5, 20), ...flame(-15, -15, 48, 12), ...flame(15, -15, 54, 12), ...flame(0, -13, 79, 18)],
];

/**
 * A maple's crown is one great toothed leaf.
 * @param {number} y where its veins meet
 * @param {number} size
 * @param {number[]} lobes their angles from upright
 * @returns {Layers}
 */
function maple(y, size, lobes) {
  const half = (lobes[1] - lobes[0]) / 2;
  /** @type {(lobe: number, turn: number, reach: number) => import("./shapes.js").Point} */
  const at = (lobe, side, reach) => {
    const [across, down] = polar(
      lobe + side * half - 90,
      reach * size * (1 - Math.abs(lobe) / 380),
    );
    return [across, y + down];
  };
  /** @param {number} lobe */
  const blade = (lobe) => {
    const [a, b, c, tip, d, e, f] = [
      [-1, 0.55],
      [-0.66, 0.82],
      [-0.34, 0.76],
      [0, 1],
      [0.34, 0.76],
      [0.66, 0.82],
      [1, 0.55],
    ].map(([side, reach]) => pair(at(lobe, side, reach)));
    const right = `L${d} ${e} ${f} 0 ${y + size * 0.12}z`;
    return { whole: `M${a} ${b} ${c} ${tip}${right}`, half: `M0 ${y}L${tip}${right}` };
  };
  const glints = lobes.map((lobe) => leaf(...at(lobe, -0.5, 0.45), size * 0.24, lobe - 88, 20));
  return [
    trunk(1.4 + size / 16, -y),
    ["crown", lobes.map((lobe) => blade(lobe).whole).join("")],
    ["dusk", lobes.map((lobe) => (lobe < 0 ? "" : blade(lobe).half)).join("")],
    ["glint", glints.slice(0, -1).join("")],
    ["vein", lobes.map((lobe) => `M0 ${y + 3}L${pair(at(lobe, 0, 0.62))}`).join("")],
  ];
}

/** @type {Layers[]} */
const MAPLE = [
  [
    ["crown", leaf(-1, -4, 29, -125, 36) + leaf(1, -4, 29, -55, 36)],
    ["vein", "M-3 -7L-11 -19M3 -7L11 -19"],
    ["bark", disc(-4, -5, 4.5) + disc(4, -5, 4.5)],
  ],
  maple(-19, 28, [-68, 0, 68]),
  maple(-27, 42, [-72, 0, 72]),
  maple(-38, 52, [-104, -52, 0, 52, 104]),
];

/** @type {Record<string, Layers[]>} */
const DRAWINGS = { oak: OAK, spruce: SPRUCE, poplar: POPLAR, maple: MAPLE };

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
const ICON_SIZES = [62, 74, 86, 98];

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
