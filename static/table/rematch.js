/** The end screen's running tally, and the offer of a rematch. Only their own click moves anyone on. */

import { api, isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goToTable, tablePath } from "../browser/site.js";
import { groupOffer } from "../group/at-table.js";
import { t } from "../i18n/translate.js";
import { isolate, seatLabel, seatLabels, shownName } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { toast } from "../ui/toast.js";
import { handicapNews } from "./handicap-news.js";
import { nextLevelButton } from "./next-level.js";

/** @typedef {import("../api/types.js").View} View */
/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").Schemas["NextTable"] | "unknown" | "expired"} Next */

const LOOK_AGAIN = 10_000;

/** By person, with those who sit this game out. @param {View} view */
function tally(view) {
  const playing = view.seats.map((seat, index) => {
    const { won, counts } = view.results[index];
    return { name: seatLabel(view, index), wins: seat.wins + Number(won && counts) };
  });
  const others = view.sat_out.map((each) => ({ ...each, name: isolate(shownName(each)) }));
  const wins = [...playing, ...others].map(({ name, wins: count }) =>
    h("li", { class: "chip" }, h("span", { class: "truncate" }, name), " ", h("b", null, count)),
  );
  const title = t("rematch.tally", { count: view.games_before + 1 });
  return h(
    "div",
    { class: "tally" },
    h("p", { class: "soft small" }, title),
    h("ul", { class: "cluster" }, wins),
  );
}

/** @param {TableConnection} connection */
function offerText({ view, me }) {
  const by = view.seats.findIndex(({ id }) => id === view.rematch_offer.by);
  if (!view.rematch_offer.yes.includes(view.seats[by]?.id)) return t("rematch.open");
  return me && view.seats[by].guest === me
    ? t("rematch.offered_mine")
    : t("rematch.offered", { name: seatLabel(view, by) });
}

/** @param {View} view */
function answers(view) {
  return /** @type {const} */ (["yes", "no"]).flatMap((answer) => {
    const seats = view.seats.filter(({ id }) => view.rematch_offer[answer].includes(id));
    return seats.length > 0 ? t(`rematch.said_${answer}`, { names: seatLabels(view, seats) }) : [];
  });
}

/** @type {(connection: TableConnection) => Promise<Next>} */
async function lookAtNext({ id }) {
  try {
    return await api("GET", `/tables/${id}/rematch`);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return error.code === "unknown_table" ? "expired" : "unknown";
  }
}

/** @type {(id: string, label: string, kind?: string) => HTMLElement} */
const link = (id, label, kind = "primary") =>
  h("a", { class: `button ${kind}`, href: tablePath(id) }, label);

/** @param {string[]} sentences */
const news = (...sentences) =>
  h("p", { class: "rematch-news", role: "status" }, sentences.join(" "));

/**
 * @param {TableConnection} connection
 * @param {HTMLElement} panel
 * @param {import("../group/tables-group.js").TablesGroup} group
 */
export function showRematch(connection, panel, group) {
  /** @type {Next} */
  let next = "unknown";
  let looks = 0;

  async function refresh() {
    if (!connection.view.rematch) return;
    const look = ++looks;
    const found = await lookAtNext(connection);
    if (look !== looks || found === "unknown") return;
    next = found;
    redraw();
  }

  async function sayYes(change = false) {
    const heard = await sendCommand(connection, { type: "play_again", change });
    const { rematch } = connection.view;
    if (heard && rematch) {
      const found = await lookAtNext(connection);
      const seated = found === "unknown" || (found !== "expired" && found.seat === "taken");
      if (seated) await goToTable(rematch);
      else toast(t("rematch.no_seat"));
    }
    await refresh();
  }

  /** Only what the next table would allow. @param {Exclude<Next, string>} table */
  function choices({ id, seat, watch, current }) {
    if (current)
      return [link(current, t("rematch.go_current")), watch && link(id, t("rematch.next"), "")];
    if (seat === "taken") return link(id, t("rematch.go"));
    if (!seat) return watch && link(id, t("rematch.watch"));
    if (!isSeated(connection)) return link(id, t("rematch.look"));
    const yes = () => sayYes();
    if (seat === "free")
      return [
        watch && link(id, t("rematch.watch"), ""),
        button(t("rematch.after_all"), yes, { "data-key": "after-all" }),
      ];
    const no = () => sendCommand(connection, { type: "play_again", agree: false });
    return [
      button(t("rematch.yes"), yes, { kind: "primary", icon: "sprout" }),
      button(t("rematch.no"), no, { "data-key": "no" }),
    ];
  }

  function offer() {
    const { view } = connection;
    if (!view.rematch || next === "expired") {
      if (view.origin === "record" || !isSeated(connection)) return [];
      return [
        button(t("rematch.start"), () => sayYes(), { kind: "primary", icon: "sprout" }),
        button(t("rematch.change"), () => sayYes(true), { "data-key": "change" }),
        nextLevelButton(connection),
      ];
    }
    if (next === "unknown") return [];
    if (next.current) return [choices(next)];
    if (next.status !== "lobby") return [news(t("rematch.begun")), choices(next)];
    return [news(offerText(connection), ...answers(view)), choices(next)];
  }

  /** @type {() => unknown} */
  const redraw = keepDrawn(connection, panel, () => [
    connection.view.games_before > 0 && tally(connection.view),
    handicapNews(connection.view),
    ...offer(),
    groupOffer(group),
  ]);
  group.addEventListener("change", redraw);
  connection.on("view", ({ view, previous }) => {
    if (view.rematch !== previous?.rematch) {
      next = "unknown";
      redraw();
      // The replay or the review may be in front of the results.
      if (!panel.isConnected || document.querySelector("dialog[open]"))
        toast(offerText(connection));
    }
    refresh();
  });
  // The view changes with each answer, but not when the next table fills up or starts.
  const mayChange = () => next === "unknown" || (next !== "expired" && next.status === "lobby");
  setInterval(() => mayChange() && !document.hidden && refresh(), LOOK_AGAIN);
  refresh();
}
