/** One line of news over the table, with its buttons. */

import { h } from "../browser/dom.js";

/** On a phone, more characters than this take less height above the buttons than beside them. */
const LONG = 80;

/**
 * @param {string} key
 * @param {string} text
 * @param {import("../browser/dom.js").Child[]} buttons
 */
export function banner(key, text, ...buttons) {
  const attributes = { class: `banner ${text.length > LONG ? "long" : ""}`, "data-key": key };
  return h(
    "div",
    attributes,
    h("p", null, text),
    h("div", { class: "banner-buttons" }, ...buttons),
  );
}
