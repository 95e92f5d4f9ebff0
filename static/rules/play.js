// What a legal action does. A game is never changed: each function returns the next one.

import { cost, parse, playerOnTurn } from "./legality.js";
import { extraLight, forecast, heightAt, lastRound, nextSun, sunlight } from "./light.js";
import {
  FIRST_AVAILABLE,
  FIRST_STACKS,
  LEAVES,
  LIGHT_PER_POINT,
  MAX_LIGHT,
  PIECES,
  PRICES,
  STARTING_TREES,
} from "./numbers.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Piece} Piece */
/** @typedef {import("./types.js").State} State */
/** @typedef {Game["players"][0]} Player */

export const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {<T>(value: (piece: Piece) => T) => Record<Piece, T>} */
export const byPiece = (value) =>
  /** @type {any} */ (Object.fromEntries(PIECES.map((piece) => [piece, value(piece)])));

/** @type {(game: Game, round: number) => number} the seat that goes first in a round */
export const leader = ({ players }, round) => (round - 1) % players.length;

/** @type {(game: Game, seat: number) => number} */
export const piecesOf = ({ board }, seat) =>
  Object.values(board).filter((piece) => piece.seat === seat).length;

/** @type {(players: number, rules: Game["rules"], handicaps?: number[]) => Game} */
export function newGame(players, rules, handicaps) {
  const stock = byPiece((piece) => PRICES[piece].length);
  const player = { light: 0, available: FIRST_AVAILABLE, stock, tokens: [], score: 0 };
  return {
    rules,
    ...(handicaps?.some(Boolean) && { handicaps }),
    phase: "setup",
    round: 1,
    sun: 0,
    turn: 0,
    used: [],
    winners: [],
    board: {},
    players: Array(players).fill(player),
    stacks: FIRST_STACKS[players],
  };
}

/** A game as it began. */
export const openingOf = (/** @type {Game} */ { players, rules, handicaps }) =>
  newGame(players.length, rules, handicaps);

/** @type {(player: Player, light: number) => Player} */
const withLight = (player, light) => ({
  ...player,
  light,
  score: sum(player.tokens) + Math.floor(light / LIGHT_PER_POINT),
});

/** @type {(game: Game, sun: number) => Game} */
function photosynthesis(game, sun) {
  const { income } = sunlight(game, sun);
  const extra = extraLight(game);
  const players = game.players.map((player, seat) =>
    withLight(player, Math.min(player.light + income[seat] + extra[seat], MAX_LIGHT)),
  );
  return { ...game, sun, players };
}

/** The highest score wins, then the most pieces in the forest; any still tied share the win. */
function winners(/** @type {Game} */ game) {
  /** @type {(seats: number[], measure: (seat: number) => number) => number[]} */
  const best = (seats, measure) =>
    seats.filter((seat) => measure(seat) === Math.max(...seats.map(measure)));
  const highest = best([...game.players.keys()], (seat) => game.players[seat].score);
  return best(highest, (seat) => piecesOf(game, seat));
}

/** @type {(game: Game) => Game} */
function endTurn(game) {
  const turn = ((game.turn ?? 0) + 1) % game.players.length;
  /** @type {Game} */
  const passed = { ...game, turn, used: [] };
  if (game.phase === "setup") {
    const placing = Object.keys(game.board).length < STARTING_TREES * game.players.length;
    return placing ? passed : { ...photosynthesis(passed, game.sun), phase: "play" };
  }
  if (turn !== leader(game, game.round)) return passed;
  const sun = nextSun(game);
  const dawn = sun === null ? passed : photosynthesis(passed, sun);
  if (game.round === lastRound(game))
    return { ...dawn, phase: "over", turn: null, winners: winners(dawn) };
  return { ...dawn, round: game.round + 1, turn: leader(game, game.round + 1) };
}

/** @type {(game: Game, action: string) => Game} the action must have no `refusal` */
export function play(game, action) {
  const { verb, piece, space, from } = parse(action);
  if (verb === "end") return endTurn(game);
  const seat = game.turn ?? 0;
  const before = playerOnTurn(game);
  const player = { ...before, available: { ...before.available }, stock: { ...before.stock } };
  const next = { ...game, players: [...game.players] };

  if (verb === "buy") {
    player.stock[/** @type {Piece} */ (piece)]--;
    player.available[/** @type {Piece} */ (piece)]++;
  } else {
    const leaving = game.board[space]?.piece;
    const coming = verb === "place" ? "small" : PIECES[heightAt(game, space) + 1];
    // A piece returns to its stock, or leaves the game if that is full.
    if (leaving && player.stock[leaving] < PRICES[leaving].length) player.stock[leaving]++;
    next.board = { ...game.board, [space]: { seat, piece: coming } };
    next.used = [...game.used, from, space].filter(Boolean).sort();
    if (coming) player.available[coming]--;
    else delete next.board[space];
  }
  if (verb === "collect") {
    const leaves = stackFor(game, LEAVES[space]);
    if (leaves) {
      const [token, ...rest] = game.stacks[leaves];
      player.tokens = [...before.tokens, token];
      next.stacks = { ...game.stacks, [leaves]: rest };
    }
  }
  next.players[seat] = withLight(player, before.light - (cost(game, action) ?? 0));
  return verb === "place" ? endTurn(next) : next;
}

/** @type {(state: State, actions: string[]) => State} one act, with its line in the log */
export function act({ game, log }, actions) {
  const seat = game.turn ?? 0;
  const last = actions.slice(0, -1).reduce(play, game);
  const next = play(last, actions[actions.length - 1]);
  const tokens = next.players[seat].tokens.slice(game.players[seat].tokens.length);
  const dawned = next.sun !== game.sun || (game.phase === "setup" && next.phase === "play");
  const { extra, spill: spilled } = dawned ? forecast(last) : { extra: [], spill: [] };
  const entry = {
    seat,
    round: game.round,
    actions,
    ...(tokens.length > 0 && { tokens }),
    ...(dawned && { light: sunlight(next, next.sun).income }),
    ...(sum(extra) > 0 && { extra }),
    ...(sum(spilled) > 0 && { spilled }),
  };
  return { game: next, log: [...log, entry] };
}

/** @type {(state: State) => State} without its last act; the log must reach back to the opening */
export function undo({ game, log }) {
  const kept = log.slice(0, -1);
  return { game: kept.flatMap(({ actions }) => actions).reduce(play, openingOf(game)), log: kept };
}

/** Equal for equal games, in whatever order patches added their fields. */
export function gameKey(/** @type {Game} */ game) {
  const { phase, round, turn, used, board, players, stacks } = game;
  const forest = Object.entries(board).map(([space, { seat, piece }]) => space + seat + piece);
  const holdings = players.map(({ light, available, stock, tokens }) => [
    light,
    PIECES.map((piece) => [available[piece], stock[piece]]),
    tokens,
  ]);
  return JSON.stringify([phase, round, turn, used, forest.sort(), holdings, stacks]);
}

/**
 * The stack that pays for a space with so many leaves, or 0. An empty one passes the tree on to the next lower.
 * @type {(game: Pick<Game, "stacks">, leaves: number) => number}
 */
export const stackFor = (game, leaves) =>
  leaves && !game.stacks[leaves].length ? stackFor(game, leaves - 1) : leaves;
