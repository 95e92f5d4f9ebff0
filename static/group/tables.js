/** A group's lobbies and running games, and the ways to open more. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goToTable, tablePath } from "../browser/site.js";
import { openTable } from "../guests/open-table.js";
import { DAY } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { declineSeat } from "../seats/held.js";
import { seatLabel, seatLabels } from "../seats/names.js";
import { waitsFor } from "../seats/roles.js";
import {
  countingText,
  freeSeats,
  optionChips,
  roundsOf,
  seatList,
} from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { icon, iconButton } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { eveningPath } from "./address.js";
import { card } from "./card.js";
import { rulingNote } from "./history.js";
import { openHolding } from "./seating/holding.js";
import { splitOffer } from "./seating/split.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./feed.js").GroupTable} GroupTable */
/** @typedef {"held" | "turn" | "seated" | "free" | "other"} Stake */

/** The most pressing first. @type {Stake[]} */
const STAKES = ["held", "turn", "seated", "free", "other"];

/** Of the tables at which this person has nothing to do. */
const OTHERS_AT_FIRST = 3;
const RECAP_STAYS = 3 * DAY;

/** What a table is to this person. @type {(table: GroupTable, me: string) => Stake} */
function stakeIn(table, me) {
  const mine = table.seats.filter(({ guest }) => guest === me);
  if (mine.some(({ held }) => held)) return "held";
  if (waitsFor(table, me)) return "turn";
  if (mine.length > 0) return "seated";
  return freeSeats(table) > 0 ? "free" : "other";
}

/** @param {import("../api/types.js").Schemas["SeasonGame"] | GroupTable} table */
export const progressText = (table) =>
  t(table.paused ? "group.paused" : "group.playing", {
    round: table.round || 1,
    rounds: roundsOf(table.options.rules),
    name: seatLabel(table, table.turn ?? 0),
  });

/** @type {(table: GroupTable, stake: Stake) => string} */
function statusText(table, stake) {
  if (table.status === "playing") return progressText(table);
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

/** @type {(feed: GroupFeed, table: GroupTable, stake: Stake) => import("../browser/dom.js").Child} */
function action(feed, table, stake) {
  const link = (/** @type {string} */ label, kind = "") =>
    h("a", { class: `button ${kind}`, href: tablePath(table.id) }, label);
  const sit = () => sitDown(feed, table);
  if (stake === "held")
    return [
      button(t("group.confirm"), sit, { kind: "gold" }),
      button(t("rematch.no"), () => feed.change(declineSeat(table.id))),
    ];
  if (stake === "turn") return link(t("group.your_turn"), "gold");
  if (stake === "seated") return link(t("group.return"));
  if (stake === "free") return button(t("group.sit"), sit, { kind: "primary" });
  return table.options.spectators && link(t("group.watch"));
}

/** @type {(feed: GroupFeed, table: GroupTable, stake: Stake) => HTMLElement} */
function row(feed, table, stake) {
  const lobby = table.status === "lobby";
  const unusual = !lobby && (table.fixture || table.options.friendly) && countingText(table);
  const notes = [statusText(table, stake), unusual, rulingNote(feed, table)];
  const counting = h("span", { class: "chip" }, countingText(table));
  return h(
    "li",
    { class: `group-table ${table.status} ${stake}`, "data-key": table.id },
    h(
      "div",
      null,
      seatList(table),
      h("p", { class: "soft small" }, notes.filter(Boolean).join(" · ")),
      lobby && h("p", { class: "cluster" }, counting, optionChips(table.options)),
    ),
    action(feed, table, stake),
  );
}

/** The most pressing first. @param {GroupFeed} feed */
const stakedTables = ({ open, me }) =>
  open
    .map((table) => ({ table, stake: stakeIn(table, me) }))
    .sort((a, b) => STAKES.indexOf(a.stake) - STAKES.indexOf(b.stake));

/** @param {{stake: Stake}} staked */
const calls = ({ stake }) => stake === "held" || stake === "turn";

/** @type {(feed: GroupFeed, staked: ReturnType<typeof stakedTables>) => HTMLElement | false} */
const list = (feed, staked) =>
  staked.length > 0 &&
  h(
    "ul",
    { class: "group-list table-list" },
    staked.map(({ table, stake }) => row(feed, table, stake)),
  );

/** Their turns and seats, or else a split, where other cards stand above the tables. @param {GroupFeed} feed */
export function yourTurnCard(feed) {
  const rows = list(feed, stakedTables(feed).filter(calls)) || splitOffer(feed);
  const named = { class: "group-calls", "data-key": "calls", "aria-label": t("group.for_you") };
  return rows && h("section", named, rows);
}

/** While it is on, and for some days after. @param {GroupFeed} feed */
function eveningLink({ evening: { latest, time } }) {
  if (!latest || latest.tables < (latest.ended ? 1 : 2)) return null;
  if (latest.ended && time > latest.ended + RECAP_STAYS) return null;
  const link = { class: "button quiet", href: eveningPath(latest.id) };
  return h("a", link, t(latest.ended ? "group.recap" : "group.tonight"), icon("next"));
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function tablesCard(feed, redraw) {
  let limit = OTHERS_AT_FIRST;
  function showAll() {
    limit = Infinity;
    redraw();
  }

  /** @param {boolean} callsShown  by `yourTurnCard` */
  return (callsShown) => {
    const { options, members } = feed.group;
    // An answer has all the options, though a request may leave some out.
    const chips = optionChips(/** @type {import("../api/types.js").Options} */ (options));
    const all = stakedTables(feed);
    const staked = all.filter((each) => !(callsShown && calls(each)));
    const shown = staked.slice(0, staked.filter(({ stake }) => stake !== "other").length + limit);
    const seatWaits = all.some(({ table, stake }) => table.status === "lobby" && stake !== "other");
    const open = () =>
      openTable((send) => send("POST", "/tables", { ...options, group: feed.id })).catch(
        toastRefusal,
      );
    const kind = seatWaits || callsShown ? "" : "primary large";
    const hold = () => openHolding(feed);
    return card(
      "tables",
      t("group.tables"),
      eveningLink(feed),
      list(feed, shown),
      shown.length < staked.length &&
        button(t("members.all"), showAll, { kind: "quiet", icon: "down" }),
      (!callsShown || all.some(calls)) && splitOffer(feed),
      h(
        "div",
        { class: "group-open", "data-key": "open" },
        h(
          "div",
          null,
          button([icon("plus"), t("group.open")], open, { kind }),
          members.length > 2 && iconButton("people", t("holding.title"), hold, { class: "button" }),
        ),
        h("p", { class: "cluster" }, chips),
      ),
    );
  };
}
