// The sun, the leaves that mark a space's worth, and the scoring tokens.

import { svg } from "../browser/dom.js";
import { disc, leaf, path, polar, scalloped, sprite, times } from "./shapes.js";

/** A sun of radius 30 around the origin. */
export function sun() {
  const rays = times(12, (ray) => leaf(...polar(ray * 30, 15), ray % 2 ? 15 : 19, ray * 30, 36));
  return svg(
    "g",
    { class: "sun" },
    path("sun-rays", rays.join("")),
    path("sun-disc", disc(0, 0, 20)),
    path("sun-glint", disc(-2, -2, 14)),
  );
}

/** The sign for light, the game's currency. */
export const lightIcon = () =>
  svg(
    "svg",
    { class: "light-icon", viewBox: "-35 -35 70 70", "aria-hidden": "true" },
    sprite("sun", sun),
  );

const TOKEN_RIM = scalloped(
  times(14, (lobe) => polar((lobe * 360) / 14, 21)),
  0.7,
);

/**
 * A scoring token of radius 24 around the origin, or the empty place of a stack.
 * @param {number | null} points
 * @param {number} [leaves] its stack, where that is known
 */
export function tokenDrawing(points, leaves = 0) {
  const marks = times(leaves, (mark) => leaf((mark - (leaves - 1) / 2) * 6 - 1, 17, 9, -75));
  return svg(
    "g",
    { class: `coin ${points === null ? "token-empty" : `token-${leaves}`}` },
    path("token-rim", TOKEN_RIM),
    path("token-leaves", marks.join("")),
    svg("text", { y: leaves ? 5 : 7.5 }, points === null ? "–" : String(points)),
  );
}

/** @type {(points: number | null, leaves?: number) => SVGElement} */
export const tokenIcon = (points, leaves) =>
  svg(
    "svg",
    { class: "token", viewBox: "-24 -24 48 48", "aria-hidden": "true" },
    tokenDrawing(points, leaves),
  );
