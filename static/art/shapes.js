// Path data for the few shapes that all the art is cut from. Angles run clockwise from the right.

import { svg } from "../browser/dom.js";

/** @typedef {[x: number, y: number]} Point */

/** @param {Point} point */
export const pair = ([x, y]) => `${+x.toFixed(1)} ${+y.toFixed(1)}`;

/** @type {(degrees: number, radius: number) => Point} */
export const polar = (degrees, radius) => [
  Math.cos((degrees * Math.PI) / 180) * radius,
  Math.sin((degrees * Math.PI) / 180) * radius,
];

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(className: string, d: string) => SVGElement} */
export const path = (className, d) => svg("path", { class: className, d });

/** @type {(x: number, y: number, width: number, height: number) => string} half of each */
export const oval = (x, y, width, height) =>
  `M${pair([x - width, y])}a${width} ${height} 0 1 1 ${2 * width} 0a${width} ${height} 0 1 1 ${-2 * width} 0z`;

/** @type {(x: number, y: number, radius: number) => string} */
export const disc = (x, y, radius) => oval(x, y, radius, radius);

/**
 * A closed outline that bulges between its points, like a cloud.
 * @param {Point[]} points
 * @param {number} flatness 0.5 gives half circles; more gives shallower lobes
 */
export function scalloped(points, flatness = 0.58) {
  let last = points[points.length - 1];
  let d = `M${pair(last)}`;
  for (const point of points) {
    const radius = Math.hypot(point[0] - last[0], point[1] - last[1]) * flatness;
    d += `A${pair([radius, radius])} 0 0 1 ${pair(point)}`;
    last = point;
  }
  return `${d}z`;
}

/** @type {(x: number, y: number, width: number, height: number, lobes: number) => string} */
export const cloud = (x, y, width, height, lobes) =>
  scalloped(
    times(lobes, (lobe) => {
      const [across, down] = polar(((lobe + 0.5) * 360) / lobes - 90 + 7 * Math.sin(lobe * 2.4), 1);
      return [x + across * width, y + down * height];
    }),
  );

/**
 * A pointed leaf with its stalk at (x, y).
 * @type {(x: number, y: number, length: number, degrees: number, girth?: number) => string}
 */
export function leaf(x, y, length, degrees, girth = 40) {
  const tip = polar(degrees, length);
  const left = polar(degrees - girth, length * 0.66);
  const right = polar(degrees + girth, length * 0.66);
  /** @type {Point} */
  const back = [right[0] - tip[0], right[1] - tip[1]];
  return `M${pair([x, y])}q${pair(left)} ${pair(tip)}q${pair(back)} ${pair([-tip[0], -tip[1]])}z`;
}

/**
 * The same scatter on every screen: a stream of numbers from 0 to 1.
 * @param {number} seed
 */
export function scatter(seed) {
  let state = seed;
  return () => {
    state = (state * 16807 + 11) % 2147483647;
    return (state % 10007) / 10007;
  };
}

const sprites = document.head.appendChild(svg("svg"));

/**
 * A reference to a drawing that is made once, which keeps redrawing icons cheap.
 * @param {string} name
 * @param {() => SVGElement} draw
 */
export function sprite(name, draw) {
  const id = `art-${name}`;
  if (!document.getElementById(id)) sprites.append(svg("g", { id }, draw()));
  return svg("use", { href: `#${id}` });
}
