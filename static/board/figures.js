// A piece as it stands in the forest, its shadow, and the label of a space.

import { tokenDrawing } from "../art/emblems.js";
import { leaf, oval, path, times } from "../art/shapes.js";
import { PIECES, silhouette, tree } from "../art/trees.js";
import { svg } from "../browser/dom.js";
import { FOOT, leaves, SPACES, STEP } from "./geometry.js";

const SCALES = [1.05, 1.32, 1.28, 1.26];
/** Where each size's crowns begin and end above its foot, and half their width. */
const CROWNS = [[], [15, 43, 14], [16, 67, 25], [18, 94, 38]];

/** @param {number} height */
function sparkle(height) {
  const [, top, half] = CROWNS[height];
  const points = "q1.5 8.5 10 10q-8.5 1.5 -10 10q-1.5 -8.5 -10 -10q8.5 -1.5 10 -10z";
  return path("sparkle", `M${5 + half * 0.36} ${-2 - top}${points}`);
}

/**
 * In the sun, it has a bright rim and a sparkle.
 * @type {(species: string, piece: string) => SVGElement}
 */
export const standing = (species, piece) =>
  svg(
    "g",
    { transform: `translate(0 ${FOOT}) scale(${SCALES[PIECES.indexOf(piece)]})` },
    svg(
      "g",
      { class: "figure" },
      path("footing", oval(0, 1, 10 + PIECES.indexOf(piece) * 4, 5)),
      piece !== "seed" &&
        ["sunlit haze", "sunlit"].map((name) =>
          path(name, silhouette(species, piece).slice(1).join("")),
        ),
      tree(species, piece),
      piece !== "seed" && sparkle(PIECES.indexOf(piece)),
    ),
  );

/**
 * A tree's crowns, laid along the x axis over as many spaces as it is high.
 * @type {(species: string, piece: string, length?: number) => SVGElement}
 */
export function shadow(species, piece, length = PIECES.indexOf(piece)) {
  const height = PIECES.indexOf(piece);
  const [low, top, half] = CROWNS[height];
  const stretch = (length * STEP + 6) / (top - low);
  const widen = (30 + height * 5) / half;
  /** The tree's own y for so far along the ground. @param {number} x */
  const along = (x) => -low - (x - 40) / stretch;
  const girth = (3 + height * 2.5) / widen;
  const trunk = `M${-girth} ${along(0)}V${along(length * STEP + 12)}h${2 * girth}V${along(0)}z`;
  const shapes = [trunk, ...silhouette(species, piece).slice(1)].map((d) => path("", d));
  const transform = `matrix(0 ${widen} ${-stretch} 0 ${40 - low * stretch} 0)`;
  return svg("g", { class: "shadow" }, svg("g", { transform }, shapes));
}

/** @typedef {"name" | "leaves" | "token"} Detail  each shows those before it too */

const TAG_SCALES = { name: 1, leaves: 0.88, token: 1.2 };

/** @type {(detail: Detail, spaces?: string[]) => Record<string, Detail>} */
export const labelling = (detail, spaces = SPACES) =>
  Object.fromEntries(spaces.map((space) => [space, detail]));

/**
 * A tag at a space's foot.
 * @type {(space: string, detail: Detail, token?: number | null) => SVGElement}
 */
export function label(space, detail, token) {
  const count = detail === "name" ? 0 : leaves(space);
  const words = 42 + count * 13;
  const worth = detail === "token" && token !== undefined;
  const left = -(words + (worth ? 48 : 0)) / 2;
  const marks = times(count, (mark) => leaf(left + 38 + mark * 13, 9, 20, -64, 44));
  return svg(
    "g",
    { class: "tag", transform: `translate(0 46) scale(${TAG_SCALES[detail]})` },
    svg("rect", { x: left, y: -14, width: words + (worth ? 24 : 0), height: 28, rx: 14 }),
    svg("text", { x: left + 21, y: 8 }, space),
    path("tag-leaves", marks.join("")),
    worth && svg("g", { transform: `translate(${-left - 23})` }, tokenDrawing(token, count)),
  );
}
