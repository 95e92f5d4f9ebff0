// Passing effects. None takes input, and none runs when the user asks for reduced motion.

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
export const fadeOut = (parent, node) => briefly(parent, node, { opacity: [1, 0] }, 300);
