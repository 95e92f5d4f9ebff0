/** A split's tables before they are opened. A tap picks someone up, and the next puts them down. */

import { h } from "../../browser/dom.js";
import { t } from "../../i18n/translate.js";
import { icon } from "../../ui/icons.js";
import { labelOf, person } from "../labels.js";

/** @typedef {{tables: string[][], held: string | null}} Plan */

const SEATS = 4;

/** @type {(tables: string[][], one: string, other: string) => string[][]} */
const swapped = (tables, one, other) =>
  tables.map((table) => table.map((each) => (each === one ? other : each === other ? one : each)));

/** @type {(tables: string[][], guest: string, to: number) => string[][]} */
const moved = (tables, guest, to) =>
  tables
    .map((table, at) => [...table.filter((each) => each !== guest), ...(at === to ? [guest] : [])])
    .filter((table) => table.length > 0);

/**
 * @param {import("../feed.js").GroupFeed} feed
 * @param {Plan} plan
 * @param {(plan: Plan) => unknown} change
 */
export function seatingPlan(feed, { tables, held }, change) {
  /** @type {(guest: string, place: number) => HTMLElement} */
  function seat(guest, place) {
    const onclick = () =>
      change(held ? { tables: swapped(tables, held, guest), held: null } : { tables, held: guest });
    const state = { type: "button", "aria-pressed": guest === held, onclick };
    const number = h("small", { class: "soft", "aria-hidden": true }, place + 1);
    return h("li", { "data-key": guest }, h("button", state, number, person(labelOf(feed, guest))));
  }

  /** @param {number} at */
  function freeSeat(at) {
    const label = t("seating.move_to", { number: at + 1 });
    const onclick = () => held && change({ tables: moved(tables, held, at), held: null });
    const disabled = !held || tables[at].includes(held);
    const state = { type: "button", class: "free", "aria-label": label, disabled, onclick };
    return h("li", { "data-key": "free" }, h("button", state, icon("plus")));
  }

  const boxes = tables.map((table, at) => {
    const title = t("seating.table", { number: at + 1 });
    return h(
      "div",
      { role: "group", "aria-label": title },
      h("b", null, title),
      h("ol", null, table.map(seat), table.length < SEATS && freeSeat(at)),
    );
  });
  return h("div", { class: "seating-plan", "data-key": "plan" }, boxes);
}
