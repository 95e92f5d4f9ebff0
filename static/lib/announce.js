/** Words for screen readers only. */

import { h } from "./dom.js";

const region = h("div", { class: "visually-hidden", "aria-live": "polite", role: "log" });
document.body.append(region);

/** @param {string} text */
export function announce(text) {
  // Everything outside a modal dialog is inert, and so silent.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (region.parentNode !== home) home.append(region);
  region.append(h("p", null, text));
  while (region.childElementCount > 20) region.firstElementChild?.remove();
}
