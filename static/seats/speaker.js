/** Who said, pointed or asked. It goes by guest and seat, as anyone can type any name. */

import { t } from "../i18n/translate.js";
import { lookAlike } from "./look-alike.js";
import { isolate, seatLabel, shownName } from "./names.js";
import { guestLabel } from "./roles.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("./names.js").Named & {guest: string, seat_id?: number | null}} Speaker */

/**
 * A name, and for anyone who is not in a seat now, a mark that says so.
 * @param {TableConnection} connection
 * @param {Speaker} speaker
 * @returns {{name: string, seat?: import("../api/types.js").Seat, mark?: string, warn?: boolean}}
 */
export function identify({ view, presence }, speaker) {
  const { guest, seat_id } = speaker;
  const name = shownName(speaker);
  const theirs = view.seats.filter((seat) => seat.guest === guest);
  const seat = seat_id
    ? theirs.find(({ id }) => id === seat_id)
    : (theirs.find((each) => shownName(each) === name) ?? theirs.find(({ own }) => own));
  if (seat) return { name: seatLabel(view, view.seats.indexOf(seat)), seat };

  const warn = !speaker.unnamed && view.seats.some((each) => lookAlike(shownName(each), name));
  const twin = presence.spectators.some((one) => one.guest !== guest && lookAlike(one.name, name));
  const tagged = isolate(name) + (warn || twin ? ` #${guest.slice(0, 3)}` : "");
  if (theirs.length > 0)
    return { name: tagged, warn, mark: t("mark.at_screen", { name: guestLabel(view, guest) }) };
  if (seat_id) return { name: tagged, warn, mark: t("mark.unseated") };
  return { name: tagged, warn, mark: t(warn ? "mark.namesake" : "mark.spectator") };
}

/**
 * For the middle of a sentence: "Ada", or "Wren (spectator)".
 * @param {TableConnection} connection
 * @param {Speaker} speaker
 */
export function speakerLabel(connection, speaker) {
  const { name, mark } = identify(connection, speaker);
  return mark ? `${name} (${mark})` : name;
}
