/** Who is who at a table: the host, the players and their seats. */

import { seatLabel } from "./names.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").View} View */

/** @param {TableConnection} connection */
export const mySeats = ({ view, me }) => view.seats.filter((seat) => me && seat.guest === me);

/** @param {TableConnection} connection */
export const isSeated = (connection) => mySeats(connection).length > 0;

/** @param {TableConnection} connection */
export const isHost = ({ view, me }) => me !== null && view.host === me;

/**
 * A player's name at this table: that of their own seat.
 * @param {Pick<View, "seats">} view
 * @param {string | null} guest
 */
export function guestLabel(view, guest) {
  const index = view.seats.findIndex((seat) => seat.own && seat.guest === guest);
  return index < 0 ? "" : seatLabel(view, index);
}

/**
 * The seats that this guest may ask for: any, or with a seat, the rest of the screen it came from.
 * @param {TableConnection} connection
 */
export function seatsToAskFor(connection) {
  const mine = mySeats(connection);
  const restOfScreen = (/** @type {string | null} */ guest) =>
    guest && guest !== connection.me && mine.some((seat) => seat.taken_from === guest);
  return connection.view.seats.filter(({ guest }) => mine.length === 0 || restOfScreen(guest));
}

/**
 * A no settles a kind of request for the turn. Only whoever said it may bring it up again.
 * @param {TableConnection} connection
 * @param {import("../api/types.js").TableRequest["kind"]} kind
 */
export function wasRefused(connection, kind) {
  const mine = mySeats(connection).map(({ id }) => id);
  return connection.view.refused.some((no) => no.kind === kind && !mine.includes(no.by ?? 0));
}

/** Of a listed table. @type {(table: import("../api/types.js").Summary, guest: string | null) => boolean} */
export function waitsFor({ status, paused, seats, turn }, guest) {
  const seat = status === "playing" && !paused && seats[turn ?? -1];
  return Boolean(seat && seat.guest === guest && !seat.bot);
}
