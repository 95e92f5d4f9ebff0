/** How an unfinished table stands, in a few words. */

import { t } from "../i18n/translate.js";
import { seatLabel, seatLabels } from "../seats/names.js";
import { freeSeats, roundsOf } from "../seats/table-summary.js";

/** @typedef {import("../api/types.js").Summary} Summary */

/** Whom or what it waits for. @param {Summary} table */
export function turnText(table) {
  if (table.status === "lobby") {
    const held = table.seats.filter((seat) => seat.held);
    if (held.length > 0) return t("home.waiting_for", { names: seatLabels(table, held) });
    const count = freeSeats(table);
    return count > 0 ? t("home.seats_free", { count }) : t("home.about_to_start");
  }
  if (table.paused) return t("home.paused");
  if (table.your_turn) return t("home.your_turn");
  return t("home.to_play", { name: seatLabel(table, table.turn ?? 0) });
}

/** @param {Summary} table */
export const roundText = ({ status, round, options }) =>
  status === "playing" && t("home.round", { round: round ?? 1, rounds: roundsOf(options.rules) });
