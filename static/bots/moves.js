// The moves that the search tries. A move is one action with the purchases that go with it.
// They come in the order of the engine's `_moves.py`, so that ties fall the same way.

import { playerOnTurn, refusal } from "../rules/legality.js";
import { heightAt } from "../rules/light.js";
import { PIECES, PRICES } from "../rules/numbers.js";
import { play } from "../rules/play.js";
import { judge } from "../rules/position.js";
import { ownSpaces, spacesOf } from "./view.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("../rules/types.js").Piece} Piece */
/** @typedef {{actions: string[], after: Game}} Move `after` has not passed the turn on */
/** @typedef {(game: Game) => Move[]} Kind */

/** @type {(game: Game, action: string) => Move[]} the move, or none if it is not allowed */
function attempt(game, action) {
  const verdict = judge(game, action);
  return "after" in verdict ? [verdict] : [];
}

/** @type {(game: Game, piece: Piece) => boolean} a piece that returns to a full stock is lost */
export const isFull = (game, piece) => playerOnTurn(game).stock[piece] === PRICES[piece].length;

/** @type {Kind} */
export function places(game) {
  const actions = spacesOf(game).map((space) => `place ${space}`);
  return actions
    .filter((action) => !refusal(game, action))
    .map((action) => {
      // A placement also passes the turn on, and the last one brings the first light.
      const { board, players } = play(game, action);
      const unlit = game.players.map((player, seat) => ({
        ...player,
        available: players[seat].available,
      }));
      return { actions: [action], after: { ...game, board, players: unlit } };
    });
}

/** @type {(piece: Piece) => Kind} */
const buys = (piece) => (game) => attempt(game, `buy ${piece}`);

/** @type {(piece: Piece) => Kind} growing, or for a tall tree collecting */
const advances = (piece) => (game) =>
  ownSpaces(game)
    .filter((space) => game.board[space].piece === piece)
    .flatMap((space) => attempt(game, `${piece === "tall" ? "collect" : "grow"} ${space}`));

/** @type {(piece: Piece) => Kind} the same, after a purchase that makes room for the piece */
const savingAdvances = (piece) => (game) =>
  (isFull(game, piece) ? buys(piece)(game) : []).flatMap((purchase) =>
    advances(piece)(purchase.after).map(({ actions, after }) => ({
      actions: [...purchase.actions, ...actions],
      after,
    })),
  );

/** @type {Kind} each space gets its seed from the lowest tree that can, which spares the taller */
function plants(game) {
  const own = ownSpaces(game).sort((a, b) => heightAt(game, a) - heightAt(game, b));
  return spacesOf(game)
    .filter((space) => !game.board[space])
    .flatMap((space) => {
      for (const tree of own) {
        const moves = attempt(game, `plant ${tree} ${space}`);
        if (moves.length > 0) return moves;
      }
      return [];
    });
}

/** A turn grows and collects, then plants from the trees left idle, and then buys for later. */
export const STEPS = [
  [...PIECES.map(advances), ...PIECES.map(savingAdvances)],
  [plants],
  PIECES.map(buys),
];
