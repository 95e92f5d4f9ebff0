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
  const d = "M0 -10Q1.5 -1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5 -10 0Q-1.5 -1.5 0 -10z";
  return svg("path", {
    class: "sparkle",
    d,
    transform: `translate(${5 + half * 0.36} ${8 - top})`,
  });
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
  const [start, end] = [40, length * STEP + 46];
  const girth = 3 + height * 2.5;
  const stretch = (end - start) / (top - low);
  const transform = `matrix(0 ${(30 + height * 5) / half} ${-stretch} 0 ${start - low * stretch} 0)`;
  return svg(
    "g",
    { class: "shadow" },
    path("", `M0 ${-girth}H${length * STEP + 12}v${2 * girth}H0z`),
    svg(
      "g",
      { transform },
      silhouette(species, piece)
        .slice(1)
        .map((d) => path("", d)),
    ),
  );
}

/** @typedef {"name" | "leaves" | "token"} Detail  each shows those before it too */

/** @type {(detail: Detail, spaces?: string[]) => Record<string, Detail>} */
export const labelling = (detail, spaces = SPACES) =>
  Object.fromEntries(spaces.map((space) => [space, detail]));

/**
 * A tag at a space's foot.
 * @type {(space: string, detail: Detail, token?: number | null) => SVGElement}
 */
export function label(space, detail, token) {
  const count = detail === "name" ? 0 : leaves(space);
  const words = 42 + count * 10;
  const worth = detail === "token" && token !== undefined;
  const left = -(words + (worth ? 42 : 0)) / 2;
  const marks = times(count, (mark) => leaf(left + 38 + mark * 10, 10, 21, -78, 26));
  return svg(
    "g",
    { class: "tag", transform: `translate(0 42) scale(${detail === "token" ? 1.2 : 1})` },
    svg("rect", { x: left, y: -14, width: words + (worth ? 20 : 0), height: 28, rx: 14 }),
    svg("text", { x: left + 21, y: 8 }, space),
    path("tag-leaves", marks.join("")),
    worth && svg("g", { transform: `translate(${-left - 21})` }, tokenDrawing(token, count)),
  );
}
