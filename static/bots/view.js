// A game as the bots see it: from the seat on turn, with the forest turned to the sun.
// Set-up counts as a round before the first, one sun position earlier.

import { lastRound, SUNS } from "../rules/light.js";
import { TURNED_SPACES } from "./numbers.js";

/** @typedef {import("../rules/types.js").Game} Game */

/** @type {(game: Game, ahead: number) => number} where the sun stands so many rounds from now */
export const sunIn = (game, ahead) =>
  ((game.phase === "setup" ? -1 : game.sun) + ahead + SUNS) % SUNS;

/** The spaces, in the reading order of the turned forest. */
export const spacesOf = (/** @type {Game} */ game) => TURNED_SPACES[sunIn(game, 0)];

/** Those of the seat on turn. */
export const ownSpaces = (/** @type {Game} */ game) =>
  spacesOf(game).filter((space) => game.board[space]?.seat === game.turn);

/** The seats in playing order, from the one on turn. */
export const seatsOf = (/** @type {Game} */ { players, turn }) =>
  players.map((_, later) => ((turn ?? 0) + later) % players.length);

export const roundsLeft = (/** @type {Game} */ game) =>
  lastRound(game) - (game.phase === "setup" ? 0 : game.round);
