/** A group's records, and a member's personal bests. */

import { h } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { icon } from "../ui/icons.js";
import { card } from "./card.js";
import { labelOf } from "./labels.js";
import { lengthNote } from "./length-note.js";

/** @typedef {import("../api/types.js").Schemas["Best"] & {guest?: string}} Best */

/** @type {(feed: import("./feed.js").GroupFeed, best: Best) => HTMLElement} */
function row(feed, { kind, guest, value, table, handicap, rival_handicap, revolutions }) {
  const name = t(`standings.record_${kind}`);
  const terms = [
    handicap > 0 && t("standings.with_light", { count: handicap }),
    !handicap && rival_handicap > 0 && t("standings.against_light", { count: rival_handicap }),
    kind !== "streak" && lengthNote(revolutions),
  ].filter(Boolean);
  return h(
    "li",
    { "data-key": kind },
    h(
      "a",
      { class: "group-record", href: tablePath(table) },
      h("b", null, kind === "margin" ? `+${value}` : value),
      h(
        "div",
        null,
        guest && h("p", { class: "soft small" }, name),
        h(
          "p",
          { class: guest ? "truncate" : "whole-words" },
          guest ? labelOf(feed, guest).name : name,
        ),
        terms.length > 0 && h("p", { class: "soft small" }, terms.join(" · ")),
      ),
      icon("next"),
    ),
  );
}

/** @type {(feed: import("./feed.js").GroupFeed, title: string, bests: Best[]) => HTMLElement | null} */
export function recordsCard(feed, title, bests) {
  const rows = bests.map((best) => row(feed, best));
  return rows.length > 0
    ? card("records", title, null, h("ul", { class: "group-list" }, rows))
    : null;
}
