/** A tap counts only for what the person saw there, and a double tap counts once. */

import { topLayer } from "./dom.js";

/** A hand takes so long to follow the eye. */
const REACTION = 500;
const FINGER = 30;
const CONTROLS = "button, a, label, summary, [role=grid], .toast";
/** What changes during one of these is the person's own doing, and no surprise. */
const OWN = /^(click|key|input|change|submit|popstate|scroll|animationend)/;

/** @typedef {Map<Element, {box: DOMRect, meaning: string}>} Sight */

/** @type {Sight} */
let sight = new Map();
/** @type {{time: number, before: Sight, after: Sight}[]} */
let surprises = [];

function look() {
  const [before, time] = [sight, performance.now()];
  sight = new Map();
  for (const control of topLayer().querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    const { visibility, pointerEvents } = getComputedStyle(control);
    if (!box.width || visibility === "hidden" || pointerEvents === "none") continue;
    const label = control.matches(".button") && control.textContent;
    const marks = ["href", "aria-disabled", "data-means"].map((name) => control.getAttribute(name));
    // The forest counts as one control, and all its spots change their meaning when it moves.
    const place = control.matches("[role=grid]") && [box.x, box.y, box.width, box.height];
    sight.set(control, { box, meaning: `${label} ${marks} ${place}` });
  }
  // An observer runs before the event that caused its changes is over.
  if (OWN.test(window.event?.type ?? "")) return;
  // A busy page may hear of a tap long after it was made.
  surprises = surprises.filter((old) => time - old.time < 20 * REACTION);
  surprises.push({ time, before, after: sight });
}

new MutationObserver(look).observe(document.body, {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
});
for (const type of ["resize", "scroll", "animationstart", "animationend"])
  addEventListener(type, look, true);

/** Whether a control has just come, gone or changed at the spot. A key's spot is its control. */
function isLate(/** @type {MouseEvent} */ { target, detail, x, y, timeStamp }) {
  /** @type {(seen: Sight, control: Element) => string | undefined} */
  function meaningAtSpot(seen, control) {
    const { box, meaning } = seen.get(control) ?? {};
    const under = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    return (detail ? under : control === target) ? meaning : undefined;
  }
  return surprises.some(
    ({ time, before, after }) =>
      timeStamp - time < REACTION &&
      [...before.keys(), ...after.keys()].some(
        (control) => meaningAtSpot(before, control) !== meaningAtSpot(after, control),
      ),
  );
}

let down = { x: 0, y: 0, touch: false };
let first = { ...down, time: 0, detail: 1, control: /** @type {unknown} */ (null), repeats: false };

/** A button that is meant to be pressed again and again has `data-repeat`. */
function isSecond(/** @type {MouseEvent} */ { target, detail, timeStamp: time }) {
  const element = /** @type {Element} */ (target);
  const control = element.matches("dialog") ? element : element.closest("button, a");
  const repeats = Boolean(control?.hasAttribute("data-repeat"));
  const same = control === first.control;
  // A key's click has no count, and not every browser counts a finger's taps.
  const again = detail
    ? detail > 2 || (down.touch && Math.hypot(down.x - first.x, down.y - first.y) < FINGER)
    : same && !first.detail;
  // The system's double click may be set slower. Someone who goes on clicking gets through.
  const second = detail === 2 || (again && time - first.time < REACTION);
  if (!second || (same && (!control || (repeats && first.repeats)))) {
    first = { ...down, time, detail, control, repeats };
    return false;
  }
  // But a run of Undo must not run on into Take back.
  if (same && first.repeats) first.time = time;
  return true;
}

addEventListener(
  "pointerdown",
  ({ x, y, pointerType }) => {
    down = { x, y, touch: pointerType !== "mouse" };
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    // Enter in a field clicks its form's button.
    if (!event.detail && /** @type {HTMLButtonElement} */ (event.target).form) return;
    if (!isSecond(event) && !isLate(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

let lastKey = "";

addEventListener(
  "keydown",
  (event) => {
    // With another key in between, it is no double press.
    if (event.key !== lastKey && !first.detail) first.time = -Infinity;
    lastKey = event.key;
    const repeating = event.repeat && event.key === "Enter" && event.target instanceof Element;
    if (repeating && event.target.matches("button:not([data-repeat])")) event.preventDefault();
  },
  true,
);
