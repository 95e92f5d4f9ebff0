// The end of a game: who won.

import { listOf, t } from "../i18n/translate.js";
import { piecesOf } from "../rules/play.js";
import { forfeitNotes, whyNotCounted } from "../seats/results.js";

/** @typedef {import("./types.js").Frame} Frame */

/** @type {(frame: Frame, seats: number[]) => string} */
export const namesOf = (frame, seats) => listOf(seats.map((seat) => frame.seats[seat].name));

/** @param {Frame} frame */
export function verdict(frame) {
  const { result, me } = frame;
  if (!result) return t("end.unfinished");
  if (!result.winners.length) return t("end.abandoned");
  if (result.winners.length === 1 && result.winners[0] === me) return t("end.you");
  return t("end.wins", { count: result.winners.length, names: namesOf(frame, result.winners) });
}

/** The seats by their places. Those without one, or with the same, go by score and by pieces. */
export function ranking(/** @type {Frame} */ { game, results }) {
  const place = (/** @type {number} */ seat) => results?.[seat]?.place ?? 0;
  return [...game.players.keys()].sort(
    (a, b) =>
      place(a) - place(b) ||
      game.players[b].score - game.players[a].score ||
      piecesOf(game, b) - piecesOf(game, a),
  );
}

/** What placed a seat otherwise than by its score, and why the game does not count. */
export function rulings(/** @type {Frame} */ { seats, results = [] }) {
  const reason = whyNotCounted(results);
  const forfeits = forfeitNotes(results, (seat) => seats[seat].name);
  return reason ? [...forfeits, t(`outcome.why.${reason}`)] : forfeits;
}
