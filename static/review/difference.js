// How the forests and holdings that two turns leave differ.

import { parse } from "../rules/legality.js";
import { heightAt, SPACES } from "../rules/light.js";
import { PIECES } from "../rules/numbers.js";
import { play } from "../rules/play.js";

/** @typedef {import("../rules/types.js").Game} Game */

/** @type {(game: Game, turn: string[]) => Game} as the turn leaves it, before the sun moves */
export const afterTurn = (game, turn) =>
  turn.filter((action) => parse(action).verb !== "end").reduce(play, game);

/** @type {(one: Game, other: Game) => string[]} */
export const differingSpaces = (one, other) =>
  SPACES.filter(
    (space) =>
      heightAt(one, space) !== heightAt(other, space) ||
      one.board[space]?.seat !== other.board[space]?.seat,
  );

/** @type {(game: Game, one: string[], other: string[]) => boolean} whatever their order */
export function sameOutcome(game, one, other) {
  const [first, second] = [afterTurn(game, one), afterTurn(game, other)];
  const holdings = (/** @type {Game} */ { players }) =>
    String(players.map((own) => [own.light, own.score, PIECES.map((p) => own.available[p])]));
  return differingSpaces(first, second).length === 0 && holdings(first) === holdings(second);
}
