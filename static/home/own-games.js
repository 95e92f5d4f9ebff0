/** A player's own tables, as two shelves of cards: those under way, and the finished. */

import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { asks, GameCard } from "./game-card.js";
import { tableFeed } from "./table-feed.js";

/** @typedef {import("./game-card.js").Table} Table */

const REFRESH_EVERY = 5000;
const TICK = 250;

/**
 * @param {number} atFirst  how many cards show before "Show more"
 * @param {(table: Table) => HTMLElement} cardOf
 * @param {() => unknown} addPage
 */
function shelf(atFirst, cardOf, addPage) {
  const list = h("ul", { class: "game-cards" });
  const foot = h("div", { class: "shelf-foot" });
  const element = h("div", { hidden: true }, list, foot);

  /**
   * @param {Table[]} tables
   * @param {boolean} goesOn  whether the next page has more of them
   * @param {number} [pressing]  how many of the first must never be folded away
   */
  function show(tables, goesOn, pressing = 0) {
    const shown = tables.slice(0, Math.max(atFirst, pressing));
    const folded = shown.length < tables.length;
    function showMore() {
      atFirst = Infinity;
      return folded ? show(tables, goesOn) : addPage();
    }
    element.hidden = tables.length === 0;
    render(list, shown.map(cardOf));
    const more = button(t("home.more"), showMore, { kind: "quiet", icon: "down" });
    render(foot, (folded || goesOn) && more);
  }
  return { element, show };
}

/**
 * @param {string} me
 * @param {(counts: {all: number, open: number, waiting: number}) => unknown} counted
 *   is told whenever the list comes. `waiting` are those where other people wait for this player.
 */
export function ownGames(me, counted) {
  /** @type {Map<string, GameCard>} */
  const cards = new Map();
  /** How far the server's clock is from this page's. */
  let offset = 0;
  const now = () => performance.now() + offset;

  /** @param {Table} table */
  function cardOf(table) {
    const card = cards.get(table.id) ?? new GameCard(table.id, me, () => feed.refresh());
    cards.set(table.id, card);
    card.show(table);
    card.tick(now());
    return card.element;
  }

  /** A bot without a clock can wait. @param {Table} table */
  const presses = (table) =>
    asks(table, me) ||
    (table.your_turn &&
      (table.deadline !== null || table.seats.some(({ guest }) => guest && guest !== me)));

  /** Within a rank they keep the server's order, which has the nearest deadline first. @param {Table} table */
  const rank = (table) =>
    [asks(table, me), presses(table), table.your_turn, table.status === "playing", true].indexOf(
      true,
    );

  const underWay = shelf(6, cardOf, () => feed.addPage());
  const finished = shelf(3, cardOf, () => feed.addPage());
  const feed = tableFeed("/me/tables", REFRESH_EVERY, ({ tables, more, time = 0 }) => {
    offset = time - performance.now();
    const all = /** @type {Table[]} */ (tables);
    const past = all.filter(({ status }) => status === "finished");
    const open = all.filter(({ status }) => status !== "finished");
    open.sort((one, other) => rank(one) - rank(other));
    const waiting = open.filter(presses).length;
    for (const id of cards.keys()) if (!all.some((table) => table.id === id)) cards.delete(id);
    underWay.show(open, more && past.length === 0, waiting);
    finished.show(past, more);
    counted({ all: all.length, open: open.length, waiting });
  });
  setInterval(() => {
    for (const card of cards.values()) card.tick(now());
  }, TICK);

  return { underWay: underWay.element, finished: finished.element, loaded: feed.loaded };
}
