// Small pieces that several parts of the table share.

import { lightIcon } from "../art/emblems.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { icon, pathIcon } from "../ui/icons.js";

/** @typedef {import("../browser/dom.js").Child} Child */

/** The three-column layout, which has room for the players' boards and the log. */
export const WIDE = matchMedia(
  "(min-width: 1100px) and (min-height: 600px) and (orientation: landscape)",
);

export const ICONS = {
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  keys: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h2M7 14h10",
  log: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  plan: "M4 18h3M10 18h2c6 0 6-6 0-6s-6-6 0-6h7M16 3l3 3-3 3",
  point: "M12 21c-4-5-6-8-6-11a6 6 0 0 1 12 0c0 3-2 6-6 11M12 9v2",
  replay: "M4 12a8 8 0 1 0 3-6L4 9M4 4v5h5M12 8v4l3 2",
  review: "M4 4v16h16M8 15l4-5 3 3 5-7",
  swap: "M5 9h14l-4-4M19 15H5l4 4",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
};

/** Words that only a screen reader meets. */
export const spoken = (/** @type {string} */ text) =>
  h("span", { class: "visually-hidden" }, `${text} `);

/** A figure that is drawn one way and read out another. */
export const figure = (
  /** @type {string} */ className,
  /** @type {string} */ label,
  /** @type {Child[]} */ ...drawn
) => h("span", { class: className, role: "img", "aria-label": label, title: label }, ...drawn);

/** @param {number} count */
export const lightAmount = (count) =>
  figure("amount", t("game.light", { count }), lightIcon(), count);

/** @typedef {import("./words.js").Gain} Gain */

/** The light from trees, and beside it that from a handicap. */
export const earned = (/** @type {Gain} */ { count, extra }) => [
  `+${count - extra}`,
  extra > 0 && h("span", { class: "extra" }, `+${extra}`),
];

/** Light that is earned, with what spills over the limit struck out beside it. */
export const gain = (/** @type {Gain} */ light) => [
  earned(light),
  light.spill > 0 && h("s", { class: "spill" }, `+${light.spill}`),
];

/**
 * A button that keeps its focus while it is off.
 * @param {string} name its key among its siblings, and its `data-do`
 * @param {((event: MouseEvent) => unknown) | false | undefined} action
 * @param {import("../browser/dom.js").Attributes} attributes
 * @param {Child[]} children
 */
export const actionButton = (name, action, attributes, ...children) =>
  h(
    "button",
    {
      type: "button",
      class: "button",
      "data-key": name,
      "data-do": name,
      "aria-disabled": !action,
      onclick: action || null,
      ...attributes,
    },
    ...children,
  );

/** @type {(name: "hint" | "plan", action: (() => unknown) | false) => HTMLElement} */
export const helpButton = (name, action) =>
  actionButton(name, action, {}, pathIcon(ICONS[name]), t(`act.${name}`));

/** @type {(letter: string, action: () => unknown) => import("./types.js").Panel["key"]} */
export const keyFor = (letter, action) => (event) =>
  event.key.toLowerCase() === letter ? action : undefined;

/** @type {(name: keyof typeof ICONS, action: () => unknown, pressed?: boolean) => HTMLElement} */
export function tool(name, action, pressed) {
  const attributes = { class: "icon-button tool", "aria-pressed": pressed };
  return iconAction(name, t(`game.tool.${name}`), action, pathIcon(ICONS[name]), attributes);
}

/** @type {(name: string, label: string, action: (() => unknown) | false, picture: Node, attributes?: import("../browser/dom.js").Attributes) => HTMLElement} */
export const iconAction = (name, label, action, picture, attributes) =>
  actionButton(name, action, { "aria-label": label, title: label, ...attributes }, picture);

/** The prompt's way out of what it asks or shows. */
export const dropButton = (
  /** @type {() => unknown} */ action,
  label = t("cancel"),
  name = "drop",
) => iconAction(name, label, action, icon("close"), { class: "icon-button drop" });

/** The text of the prompt: a headline and lines below it. */
export const message = (/** @type {Child} */ title, /** @type {Child[]} */ ...lines) =>
  h(
    "div",
    { class: "message" },
    title && h("p", { class: "headline" }, title),
    lines.map((line) => (line ? h("p", null, line) : null)),
  );

export const warning = (/** @type {string} */ text) => h("strong", { class: "warning" }, text);

/**
 * An element's words as a screen reader gives them.
 * @type {(node: Node) => string}
 */
export function spokenText(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  const label = node.getAttribute("aria-label");
  return label ? ` ${label}` : [...node.childNodes].map(spokenText).join("");
}
