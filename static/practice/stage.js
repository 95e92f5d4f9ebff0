// The frame around a puzzle, a costly turn or a game: a bar with the way back, and the surface.

import { h, render } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { t } from "../i18n/translate.js";
import { openRules } from "../learn/rules.js";
import { iconButton } from "../ui/icons.js";

/** @typedef {ReturnType<typeof stage>} Stage */

/** In place of what is shown now, so that Back leads to the practice page. @param {string} place */
export const moveOnTo = (place) => goTo(`#${place}`, "replace");

/** @param {() => unknown} leave */
export function stage(leave) {
  const heading = h("div", { class: "practice-heading" });
  const table = document.createElement("game-table");
  const element = h(
    "div",
    { class: "table-page practice-stage" },
    h(
      "header",
      { class: "table-bar" },
      iconButton("back", t("practice.back"), leave),
      heading,
      iconButton("book", t("site.rules"), () => openRules()),
    ),
    h("main", { class: "table-main" }, table),
  );
  return {
    element,
    leave,
    /** @type {(surface: import("../game/surface.js").Surface, title: string, note: string) => void} */
    show(surface, title, note) {
      document.title = `${title} · ${t("site.name")}`;
      render(heading, h("h1", { class: "truncate" }, title), h("p", { class: "truncate" }, note));
      table.append(surface.element);
      surface.update();
    },
  };
}
