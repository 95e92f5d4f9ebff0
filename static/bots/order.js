// The order in which a turn's actions cost least, as in the engine's `_order.py`. A piece that
// leaves the forest returns to its stock, where it makes the next purchase of its size cheaper.

import { parse, playerOnTurn, refusal } from "../rules/legality.js";
import { heightAt } from "../rules/light.js";
import { PIECES } from "../rules/numbers.js";
import { play, sum } from "../rules/play.js";
import { isFull } from "./moves.js";

/** @typedef {import("../rules/types.js").Game} Game */

/** @type {(game: Game, actions: string[]) => string[]} each size returns before it is needed */
function tallestFirst(game, actions) {
  const heightOf = (/** @type {string} */ action) => heightAt(game, parse(action).space);
  const purchases = actions.filter((action) => parse(action).verb === "buy");
  const moves = actions.filter((action) => !purchases.includes(action));
  /** @type {string[]} */
  const order = [];
  let now = game;
  const take = (/** @type {string} */ action) => {
    order.push(action);
    now = play(now, action);
  };
  const buy = (/** @type {string} */ piece) => {
    const at = purchases.indexOf(`buy ${piece}`);
    if (at >= 0) take(purchases.splice(at, 1)[0]);
  };
  for (const move of moves.sort((a, b) => heightOf(b) - heightOf(a))) {
    const [leaving, coming] = [PIECES[heightOf(move)], PIECES[heightOf(move) + 1]];
    if (leaving && isFull(now, leaving)) buy(leaving);
    if (coming && !playerOnTurn(now).available[coming]) buy(coming);
    take(move);
  }
  return [
    ...order,
    ...PIECES.flatMap((piece) => purchases.filter((p) => parse(p).piece === piece)),
  ];
}

/** @type {(game: Game, actions: string[]) => Game["players"][0] | null} null if one is refused */
function playerAfter(game, [action, ...rest]) {
  if (!action) return playerOnTurn(game);
  return refusal(game, action) ? null : playerAfter(play(game, action), rest);
}

/**
 * Legal actions, without their "end", in the order that leaves most light and then most pieces.
 * They stay as they are unless that order is better, and shade does not forbid it.
 * @type {(game: Game, actions: string[]) => string[]}
 */
export function cheapestOrder(game, actions) {
  const ideal = tallestFirst(game, actions);
  const [asFound, reordered] = [playerOnTurn(actions.reduce(play, game)), playerAfter(game, ideal)];
  if (!reordered) return actions;
  const inStock = (/** @type {typeof asFound} */ { stock }) => sum(Object.values(stock));
  const gain = reordered.light - asFound.light || inStock(reordered) - inStock(asFound);
  return gain > 0 ? ideal : actions;
}
