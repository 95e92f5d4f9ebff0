// A woodland at sunrise, for pages that have no game to show.

import { svg } from "../browser/dom.js";
import { sun } from "./emblems.js";
import { cloud, disc, leaf, path, scatter, times } from "./shapes.js";
import { tree } from "./trees.js";

const SUN = { x: 214, y: 128 };

/** @typedef {[species: string, piece: string, x: number, y: number, scale: number]} Planting */

/** @type {Planting[]} */
const BACK = [
  ["poplar", "medium", 62, 300, 1.15],
  ["spruce", "medium", 116, 292, 1.1],
  ["maple", "small", 322, 296, 1.1],
  ["spruce", "tall", 566, 284, 1.36],
  ["poplar", "small", 642, 280, 1.2],
  ["oak", "medium", 730, 290, 1.35],
];

/** @type {Planting[]} */
const FRONT = [
  ["oak", "tall", 428, 372, 2.45],
  ["poplar", "tall", 668, 386, 1.95],
  ["maple", "medium", 168, 384, 1.95],
  ["spruce", "small", 282, 394, 1.55],
  ["maple", "seed", 566, 408, 0.8],
  ["oak", "small", 66, 408, 1.3],
  ["oak", "seed", 356, 420, 0.75],
];

/** @param {Planting} planting */
function planted([species, piece, x, y, scale]) {
  const swaying = svg("g", { class: "scene-sway" }, tree(species, piece));
  swaying.style.setProperty("animation-delay", `${-(x % 70) / 10}s`);
  const reach = { seed: 14, small: 28, medium: 42, tall: 56 }[piece] ?? 0;
  const lean = Math.max(-0.5, Math.min(0.75, (x - SUN.x) / 260));
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${scale})` },
    svg("ellipse", {
      class: "scene-shadow",
      cx: lean * reach,
      cy: 2,
      rx: reach,
      ry: 3 + reach / 14,
    }),
    swaying,
  );
}

/** A decorative drawing that fills its box, cropping at the top and sides. */
export function forestScene() {
  const random = scatter(7);
  const skyline = times(34, (index) => {
    const [x, height] = [index * 24 + random() * 14, 26 + random() * 30];
    const y = 262 - 20 * Math.sin(x / 150 - 2.2);
    return index % 3 ? `M${x - 13} ${y}l13 ${-height}l13 ${height}z` : cloud(x, y - 14, 17, 18, 7);
  });
  const grass = times(30, () => {
    const [x, y] = [random() * 800, 366 + random() * 72];
    return leaf(x, y, 10, -115, 20) + leaf(x + 2, y, 13, -85, 20) + leaf(x + 4, y, 9, -55, 20);
  });
  const flowers = times(26, () => disc(random() * 800, 372 + random() * 64, 2.4));
  const motes = times(9, (index) => {
    const mote = path("scene-mote", disc(120 + random() * 560, 150 + random() * 170, 3));
    mote.style.setProperty("animation-delay", `${-index * 1.3}s`);
    return mote;
  });
  return svg(
    "svg",
    {
      class: "forest-scene",
      viewBox: "0 0 800 440",
      preserveAspectRatio: "xMidYMax slice",
      "aria-hidden": "true",
    },
    path("scene-sky", "M0 0H800V440H0z"),
    ...[250, 170, 108].map((radius) => path("scene-halo", disc(SUN.x, SUN.y, radius))),
    svg("g", { transform: `translate(${SUN.x} ${SUN.y}) scale(2.1)` }, sun()),
    path("scene-cloud", "M520 96a20 20 0 0 1 30-22a30 30 0 0 1 56 0a18 18 0 0 1 26 22z"),
    path("scene-cloud", "M668 142a14 14 0 0 1 20-15a21 21 0 0 1 39 1a12 12 0 0 1 17 14z"),
    path("scene-far", skyline.join("")),
    path("scene-far", "M0 262Q150 274 330 250T800 240V440H0z"),
    path("scene-middle", "M0 290Q120 268 300 284T560 270T800 282V440H0z"),
    ...BACK.map(planted),
    path("scene-near", "M0 352Q200 318 420 338T800 340V440H0z"),
    path("scene-grass", grass.join("")),
    path("scene-flowers", flowers.join("")),
    ...FRONT.map(planted),
    ...motes,
  );
}
