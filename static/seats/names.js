/** What to call the people at a table. */

import { listOf, t } from "../i18n/translate.js";
import { lookAlike } from "./look-alike.js";

/** @typedef {import("../api/types.js").Seat} Seat */
/** @typedef {Pick<Seat, "name"> & Partial<Pick<Seat, "unnamed">>} Named */

/**
 * Keep a right-to-left name from reordering the sentence around it.
 * @param {string} name
 */
export function isolate(name) {
  return /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(
    name,
  )
    ? `\u2068${name}\u2069`
    : name;
}

/**
 * A bot that nobody has named, and someone who was deleted, are worded in the reader's language.
 * @param {Named} named
 */
export function shownName({ name, unnamed }) {
  if (!unnamed) return name;
  return unnamed === "former" ? t("names.former") : t(`bot.${unnamed}`);
}

/** A bot's level, for where its mark and its tree stand beside it. @param {Seat} seat */
export const shortName = ({ unnamed }) =>
  unnamed && unnamed !== "former" ? t(`level.${unnamed}`) : undefined;

/**
 * A seat's name, with its species added when another seat's looks the same.
 * @param {{seats: readonly Seat[]}} view
 * @param {number} seatIndex
 */
export function seatLabel({ seats }, seatIndex) {
  const seat = seats[seatIndex];
  const name = shownName(seat);
  const shared = seats.some((other) => other !== seat && lookAlike(shownName(other), name));
  return shared ? `${isolate(name)} (${t(`species.${seat.species}`)})` : isolate(name);
}

/**
 * "Ada and Kid".
 * @param {{seats: readonly Seat[]}} view
 * @param {readonly Seat[]} seats  some of the view's
 */
export const seatLabels = (view, seats) =>
  listOf(seats.map((seat) => seatLabel(view, view.seats.indexOf(seat))));
