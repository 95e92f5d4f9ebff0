/** Buttons, text fields and lists. Their look is in styles/forms.css. */

import { h } from "../browser/dom.js";
import { icon } from "./icons.js";

/** @typedef {import("../browser/dom.js").Attributes} Attributes */

/**
 * @param {import("../browser/dom.js").Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{kind?: string, icon?: import("./icons.js").IconName} & Attributes} [options]
 */
export function button(label, onclick, { kind = "", icon: name, ...attributes } = {}) {
  const base = { type: "button", class: `button ${kind}`, onclick };
  return h("button", { ...base, ...attributes }, name && icon(name), label);
}

/**
 * @param {string} name
 * @param {Attributes} [attributes]
 */
export function textInput(name, attributes = {}) {
  return h("input", { class: "input", name, dir: "auto", autocomplete: "off", ...attributes });
}

/**
 * @template {string | number} V
 * @param {[V, string][]} choices
 * @param {V} chosen
 * @param {(value: V) => unknown} choose
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes = {}) {
  return h(
    "select",
    {
      class: "input",
      onchange: (event) => choose(choices[event.target.selectedIndex][0]),
      ...attributes,
    },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}
