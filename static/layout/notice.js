/** A card with a picture of the forest, for invitations and error pages. */

import { forestScene } from "../art/scene.js";
import { h } from "../browser/dom.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";

/**
 * @param {HTMLElement} main
 * @param {string} title
 * @param {string} text
 * @param {import("../browser/dom.js").Child[]} content
 */
export function showNotice(main, title, text, ...content) {
  document.title = `${title} · ${t("site.name")}`;
  const heading = h("h1", { tabindex: -1 }, title);
  const replacing = main.childElementCount > 0;
  main.replaceChildren(
    h(
      "div",
      { class: "notice card" },
      h("div", { class: "notice-scene" }, forestScene()),
      h("div", { class: "stack" }, heading, text && h("p", { class: "soft" }, text), ...content),
    ),
  );
  if (replacing) heading.focus();
}

/** @param {string} [kind] */
export function homeLink(kind = "") {
  return h("a", { class: `button ${kind}`, href: `${root}/` }, t("site.go_home"));
}
