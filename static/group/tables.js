/** A group's lobbies and running games, and the ways to open more. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goToTable, tablePath } from "../browser/site.js";
import { openTable } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { seatLabel, seatLabels } from "../seats/names.js";
import { freeSeats, optionChips, seatList } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { card } from "./card.js";
import { splitOffer } from "./split.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./feed.js").GroupTable} GroupTable */
/** @typedef {"held" | "turn" | "seated" | "free" | "other"} Stake */

/** The most pressing first. @type {Stake[]} */
const STAKES = ["held", "turn", "seated", "free", "other"];

/** What a table is to this person. @type {(table: GroupTable, me: string) => Stake} */
function stakeIn(table, me) {
  const mine = table.seats.filter(({ guest }) => guest === me);
  if (mine.some(({ held }) => held)) return "held";
  const onTurn = table.status === "playing" && !table.paused && table.seats[table.turn ?? -1];
  if (onTurn && onTurn.guest === me && !onTurn.bot) return "turn";
  if (mine.length > 0) return "seated";
  return freeSeats(table) > 0 ? "free" : "other";
}

/** @type {(table: GroupTable, stake: Stake) => string} */
function statusText(table, stake) {
  const round = table.round || 1;
  if (table.status === "playing") {
    const name = seatLabel(table, table.turn ?? 0);
    return table.paused ? t("group.paused", { round }) : t("group.playing", { round, name });
  }
  if (stake === "held") return t("group.held");
  const held = table.seats.filter((seat) => seat.held);
  if (held.length > 0) return t("group.waiting_for", { names: seatLabels(table, held) });
  const count = freeSeats(table);
  return count > 0 ? t("group.seats_free", { count }) : t("group.about_to_start");
}

/** @type {(feed: GroupFeed, table: GroupTable) => Promise<void>} */
async function sitDown(feed, { id }) {
  try {
    await api("POST", `/tables/${id}/join`);
    await goToTable(id);
  } catch (error) {
    toastRefusal(error);
    await feed.refresh();
  }
}

/** @type {(feed: GroupFeed, table: GroupTable, stake: Stake) => HTMLElement | false} */
function action(feed, table, stake) {
  const link = (/** @type {string} */ label, kind = "") =>
    h("a", { class: `button ${kind}`, href: tablePath(table.id) }, label);
  const sit = () => sitDown(feed, table);
  if (stake === "held") return button(t("group.confirm"), sit, { kind: "gold" });
  if (stake === "turn") return link(t("group.your_turn"), "gold");
  if (stake === "seated") return link(t("group.return"));
  if (stake === "free") return button(t("group.sit"), sit, { kind: "primary" });
  return table.options.spectators && link(t("group.watch"));
}

/** @type {(feed: GroupFeed, table: GroupTable, stake: Stake) => HTMLElement} */
function row(feed, table, stake) {
  const lobby = table.status === "lobby";
  return h(
    "li",
    { class: `group-table ${table.status} ${stake}`, "data-key": table.id },
    h(
      "div",
      null,
      seatList(table),
      h("p", { class: "soft small" }, statusText(table, stake)),
      lobby && h("p", { class: "cluster" }, optionChips(table.options)),
    ),
    action(feed, table, stake),
  );
}

/** @type {(feed: GroupFeed, split: () => HTMLElement | null) => HTMLElement} */
function drawCard(feed, split) {
  const { options } = feed.group;
  // An answer has all the options, though a request may leave some out.
  const chips = optionChips(/** @type {import("../api/types.js").Options} */ (options));
  const staked = feed.open.map((table) => ({ table, stake: stakeIn(table, feed.me) }));
  staked.sort((a, b) => STAKES.indexOf(a.stake) - STAKES.indexOf(b.stake));
  const seatWaits = staked.some(
    ({ table, stake }) => table.status === "lobby" && stake !== "other",
  );
  const open = () =>
    openTable((send) => send("POST", "/tables", { ...options, group: feed.id })).catch(
      toastRefusal,
    );
  return card(
    "tables",
    t("group.tables"),
    null,
    staked.length > 0 &&
      h(
        "ul",
        { class: "group-list" },
        staked.map(({ table, stake }) => row(feed, table, stake)),
      ),
    !staked.some(({ stake }) => stake === "held") && split(),
    h(
      "div",
      { class: "group-open", "data-key": "open" },
      button([icon("plus"), t("group.open")], open, { kind: seatWaits ? "" : "primary large" }),
      h("p", { class: "cluster" }, chips),
    ),
  );
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function tablesCard(feed, redraw) {
  const split = splitOffer(feed, redraw);
  return () => drawCard(feed, split);
}
