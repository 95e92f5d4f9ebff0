/** The lobby's seats, each drawn as a plot of ground. */

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { isHost, isSeated } from "../seats/roles.js";
import { canManage, openSeat, seatNotes } from "../seats/seat-dialog.js";
import { presenceMark } from "../seats/seat-status.js";
import { freeSeats } from "../seats/table-summary.js";
import { handicapMark } from "../seats/terms.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * @param {TableConnection} connection
 * @param {import("../api/types.js").Seat} seat
 * @param {number} index
 */
function takenPlot(connection, seat, index) {
  const { view, me } = connection;
  const content = [
    h("span", { class: "lobby-seat-ground", "data-seat": index }, treeIcon(seat.species, "tall")),
    view.options.order === "seated" && h("span", { class: "lobby-seat-number" }, index + 1),
    h(
      "span",
      { class: "lobby-seat-name whole-words" },
      h("b", null, seatLabel(view, index)),
      " ",
      presenceMark(connection, seat),
    ),
    handicapMark(seat),
    h("span", { class: "lobby-seat-notes" }, seatNotes(connection, seat).join(" · ")),
  ];
  const onclick = () => openSeat(connection, seat.id);
  const corner = h(
    "span",
    { class: "lobby-seat-edit" },
    icon(seat.guest === me ? "pencil" : "more"),
  );
  return h(
    "li",
    { "data-key": seat.id, class: seat.held ? "held" : null },
    canManage(connection, seat)
      ? h("button", { class: "lobby-seat", "aria-haspopup": "dialog", onclick }, content, corner)
      : h("div", { class: "lobby-seat" }, content),
  );
}

/**
 * @param {TableConnection} connection
 * @param {boolean} next  whether it is the one that fills first
 * @param {AbortSignal} lobbyLife
 */
function freePlot(connection, next, lobbyLife) {
  const host = isHost(connection);
  const offered = next && isSeated(connection);
  const content = [
    h(
      "span",
      { class: "lobby-seat-ground" },
      h("span", { class: "lobby-seat-ring" }, icon(offered ? "plus" : "sprout")),
    ),
    h("span", { class: "lobby-seat-name" }, t("lobby.free_seat")),
    offered &&
      h("span", { class: "lobby-seat-notes" }, t(host ? "lobby.add_any" : "lobby.add_local")),
  ];
  const onclick = async () => (await later()).fillSeat(connection, lobbyLife);
  return h(
    "li",
    null,
    offered
      ? h("button", { class: "lobby-seat free", "aria-haspopup": "dialog", onclick }, content)
      : h("div", { class: "lobby-seat free" }, content),
  );
}

/**
 * @param {TableConnection} connection
 * @param {AbortSignal} lobbyLife
 */
export function seatPlots(connection, lobbyLife) {
  const { seats } = connection.view;
  const free = Array.from({ length: freeSeats(connection.view) }, (_, index) =>
    freePlot(connection, index === 0, lobbyLife),
  );
  return h(
    "ul",
    { class: "lobby-seat-list", "aria-label": t("lobby.seats") },
    seats.map((seat, index) => takenPlot(connection, seat, index)),
    free,
  );
}
