/** What the parts of a table's page share: staying current, and who is who. */

import { render } from "../lib/dom.js";
import { isolate, seatLabel } from "../lib/names.js";
import { toastRefusal } from "../lib/toast.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../lib/types.js").View} View */

/**
 * Keep `element` filled with what `draw` gives, as the view and presence change.
 * Returns the way to draw it again for any other reason.
 * @param {TableConnection} connection
 * @param {HTMLElement} element
 * @param {() => import("../lib/dom.js").Child} draw
 * @param {AbortSignal} [signal]
 */
export function keepDrawn(connection, element, draw, signal) {
  const redraw = () => signal?.aborted || render(element, draw());
  connection.on("view", redraw, { signal });
  connection.on("presence", redraw, { signal });
  redraw();
  return redraw;
}

/**
 * Send a command, and explain it if it is refused. True if it went through.
 * @param {TableConnection} connection
 * @param {import("../lib/types.js").Command} command
 */
export async function tell(connection, command) {
  try {
    await connection.send(command);
    return true;
  } catch (error) {
    toastRefusal(error);
    return false;
  }
}

/** @param {TableConnection} connection */
export const mySeats = ({ view, me }) => view.seats.filter((seat) => me && seat.guest === me);

/** @param {TableConnection} connection */
export const isSeated = (connection) => mySeats(connection).length > 0;

/** @param {TableConnection} connection */
export const isHost = ({ view, me }) => me !== null && view.host === me;

/**
 * A person's name at this table: their seat's, if they have one.
 * @param {View} view
 * @param {string | null} guest
 * @param {string} [otherwise]
 */
export function guestLabel(view, guest, otherwise = "") {
  const index = view.seats.findIndex((seat) => guest && seat.guest === guest);
  return index < 0 ? isolate(otherwise) : seatLabel(view, index);
}
