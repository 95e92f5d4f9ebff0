// Where things are drawn. Neighbouring spaces are 100 units apart, and d4 is the origin.

import { times } from "../art/shapes.js";

/** @typedef {import("../art/shapes.js").Point} Point */

export const STEP = 100;
export const VIEW = { x: -406, y: -362, width: 812, height: 724 };
/** A piece stands so far below its space's middle, so that a tap on its crown chooses it. */
export const FOOT = 26;
/** And the ground is drawn so much lower, to lie under it. */
export const GROUND = 18;

export const ROWS = [..."abcdefg"].map((letter, row) =>
  times(7 - Math.abs(3 - row), (place) => `${letter}${place + 1}`),
);
export const SPACES = ROWS.flat();

/** The spaces that a text names. */
export const spacesIn = (/** @type {string} */ text) =>
  text.split(/[^\p{L}\p{N}]+/u).filter((word) => SPACES.includes(word));

/** @type {(space: string) => Point} */
export function centre(space) {
  const row = space.charCodeAt(0) - 97;
  const place = Number(space[1]) - 1;
  return [(place - (ROWS[row].length - 1) / 2) * STEP, (row - 3) * STEP * Math.sin(Math.PI / 3)];
}

/** The ring that a space lies in, counted from the edge: the leaves printed on it. */
export const leaves = (/** @type {string} */ space) =>
  4 - Math.round(Math.hypot(...centre(space)) / STEP);

/** The direction in which the rays travel. */
export const rayAngle = (/** @type {number} */ sun) => 60 + sun * 60;

/**
 * The sun's angle and distance. At the top and bottom it stands a little aside, clear of the trees.
 * @type {(sun: number) => [degrees: number, radius: number]}
 */
export function sunPlace(sun) {
  const aside = [-7, 7, 0][((sun % 3) + 3) % 3];
  return [rayAngle(sun) + 180 + aside, aside ? 396 : 368];
}

/**
 * The space that an arrow key leads to. Up and down zigzag, so that they undo each other.
 * @param {string} space
 * @param {string} key
 */
export function neighbour(space, key) {
  const row = space.charCodeAt(0) - 97;
  const place = Number(space[1]) - 1;
  if (key === "ArrowLeft") return ROWS[row][place - 1];
  if (key === "ArrowRight") return ROWS[row][place + 1];
  if (key === "Home") return ROWS[row][0];
  if (key === "End") return ROWS[row].at(-1);
  const next = ROWS[row + (key === "ArrowUp" ? -1 : key === "ArrowDown" ? 1 : Number.NaN)];
  const x = centre(space)[0] + (row % 2 ? -STEP : STEP) / 2;
  /** @param {string} other */
  const gap = (other) => Math.abs(centre(other)[0] - x);
  return next?.reduce((best, other) => (gap(other) < gap(best) ? other : best));
}
