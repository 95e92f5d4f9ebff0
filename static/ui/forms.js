/** Forms and their rows. Their look is in styles/forms.css. */

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { refusalText } from "../i18n/translate.js";

/** @typedef {import("../browser/dom.js").Child} Child */

/**
 * @param {Child} label
 * @param {string} [kind]
 */
export function submitButton(label, kind = "primary") {
  return h("button", { class: `button ${kind}` }, label);
}

/**
 * A form that runs once at a time, and shows a refusal at its `formError()`.
 * @param {(fields: Record<string, any>) => Promise<unknown> | unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    await attempt(element, () => submit(Object.fromEntries(new FormData(element))));
  }
  return h("form", { class: "stack", novalidate: true, onsubmit }, ...children);
}

/**
 * Do a form's work, for a control other than its submit button.
 * @param {HTMLElement} element
 * @param {() => Promise<unknown> | unknown} work
 */
export async function attempt(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  const notice = element.querySelector(".form-error");
  notice?.replaceChildren();
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    notice?.append(refusalText(error));
    element.querySelector("input")?.focus();
  } finally {
    element.removeAttribute("aria-busy");
  }
}

export const formError = () => h("p", { class: "form-error", role: "alert" });

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", null, label), control);
}

/**
 * One of a few, side by side.
 * @template {string | number} V
 * @param {string} legend
 * @param {[value: V, label: Child, disabled?: boolean][]} choices
 * @param {V} chosen
 * @param {(value: V) => unknown} choose
 */
export function segmented(legend, choices, chosen, choose) {
  const options = choices.map(([value, label, disabled]) => {
    const state = { checked: value === chosen, disabled, onchange: () => choose(value) };
    const radio = h("input", { type: "radio", name: legend, value, ...state });
    return h("label", null, radio, h("span", null, label));
  });
  return h("fieldset", { class: "segmented" }, h("legend", null, legend), h("div", null, options));
}

/**
 * @param {string} label
 * @param {string} help
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} choose
 */
export function toggle(label, help, checked, choose) {
  return h(
    "label",
    { class: "toggle" },
    h("span", null, label, help && h("small", null, help)),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked,
      onchange: (event) => choose(event.target.checked),
    }),
  );
}
