/** Who may put a question to the other players. */

import { mySeats, wasRefused } from "../seats/roles.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** In a running game, and not through a bot. @param {TableConnection} connection */
export const isPlaying = (connection) =>
  connection.view.status === "playing" && mySeats(connection).some((seat) => !seat.bot);

/** @type {(connection: TableConnection, kind: import("../api/types.js").TableRequest["kind"]) => boolean} */
export const maySuggest = (connection, kind) =>
  isPlaying(connection) &&
  !wasRefused(connection, kind) &&
  !connection.view.requests.some((open) => open.kind === kind);
