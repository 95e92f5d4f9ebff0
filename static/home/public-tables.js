/** The tables that anyone may join or watch. */

import { h, render } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { freeSeats, optionChips, seatList } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { roundText, turnText } from "./status.js";
import { tableFeed } from "./table-feed.js";

const REFRESH_EVERY = 10_000;

/** @param {import("../api/types.js").Summary} table */
function row(table) {
  const words = [roundText(table), turnText(table), table.host_present && t("home.host_present")];
  const about = h(
    "div",
    null,
    seatList(table),
    h("p", { class: "soft small" }, words.filter(Boolean).join(" · ")),
    // A stranger chooses by the pace and the rules, and knows that the table is public.
    h("p", { class: "cluster" }, optionChips({ ...table.options, visibility: "private" })),
  );
  const action = t(freeSeats(table) > 0 ? "home.join" : "home.watch");
  const link = { class: "table-row", href: tablePath(table.id) };
  return h(
    "li",
    { "data-key": table.id },
    h("a", link, about, h("span", { class: "chip action" }, action)),
  );
}

/**
 * Hidden while there are none.
 * @param {string} [me]  whose own tables are left out
 */
export function publicTables(me) {
  const title = t("home.public_tables");
  const section = h("section", { class: "public-tables stack", "aria-label": title, hidden: true });
  const feed = tableFeed("/tables", REFRESH_EVERY, ({ tables, more }) => {
    const others = tables.filter(({ seats }) => seats.every(({ guest }) => guest !== me));
    section.hidden = others.length === 0 && !more;
    render(
      section,
      h("h2", null, title),
      h("ul", { class: "table-rows" }, others.map(row)),
      more && button(t("home.more"), () => feed.addPage(), { kind: "quiet", icon: "down" }),
    );
  });
  return section;
}
