/** Who in a group has solved the day's puzzle. */

import { h } from "../browser/dom.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { effortText } from "../practice/words.js";
import { card } from "./card.js";
import { labelOf, person } from "./labels.js";

/** @param {import("./feed.js").GroupFeed} feed */
export function puzzleCard(feed) {
  const { solvers } = feed.puzzle;
  const solved = solvers.some(({ guest }) => guest === feed.me);
  const href = `${root}/practice${solved ? "" : "#puzzle"}`;
  const rows = solvers.map((solve) =>
    h(
      "li",
      { "data-key": solve.guest },
      person(labelOf(feed, solve.guest)),
      h("span", { class: "soft small" }, effortText(solve)),
    ),
  );
  return card(
    "puzzle",
    t("puzzle.daily"),
    h("a", { class: "button", href }, t(solved ? "puzzle.more" : "puzzle.solve")),
    rows.length > 0
      ? h("ul", { class: "group-list" }, rows)
      : h("p", { class: "soft small" }, t("puzzle.nobody_yet")),
  );
}
