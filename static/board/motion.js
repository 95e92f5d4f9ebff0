// Passing effects. None takes input, and none runs when the user asks for reduced motion.

import { disc, path } from "../art/shapes.js";
import { svg } from "../browser/dom.js";
import { centre } from "./geometry.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !still.matches && !document.hidden;

/**
 * @param {Element | null | undefined} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 * @param {number} [delay]
 */
export function animate(element, frames, duration, delay = 0) {
  if (!mayMove()) return undefined;
  return element?.animate(frames, { duration, delay, easing: "ease-in-out", fill: "backwards" });
}

/** @type {(parent: Element, node: Element, ...motion: [PropertyIndexedKeyframes, number, number?]) => void} */
export function briefly(parent, node, ...motion) {
  const animation = animate(node, ...motion);
  if (!animation) return;
  parent.append(node);
  animation.onfinish = animation.oncancel = () => node.remove();
}

/** @type {(parent: Element, node: Element) => void} */
export const fadeOut = (parent, node) => briefly(parent, node, { opacity: [1, 0] }, 500);

/**
 * Someone points at a space. It shows for a while even without motion.
 * @type {(air: Element, space: string) => void}
 */
export function ripple(air, space) {
  const [x, y] = centre(space);
  const ring = path("ripple", disc(0, 0, 48));
  const node = svg("g", { transform: `translate(${x} ${y})`, "data-pointed": space }, ring);
  air.append(node);
  setTimeout(() => node.remove(), 4000);
}
