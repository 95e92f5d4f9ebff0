/** One part of a group's page. */

import { h } from "../browser/dom.js";

/** @typedef {import("../browser/dom.js").Child} Child */

/** @type {(name: string, title: string, aside: Child, ...content: Child[]) => HTMLElement} */
export const card = (name, title, aside, ...content) =>
  h(
    "section",
    { class: `group-${name} card stack`, "data-key": name, "aria-label": title },
    h(
      "div",
      { class: "card-head", "data-key": "head" },
      h("h2", { class: "whole-words" }, title),
      aside,
    ),
    ...content,
  );
