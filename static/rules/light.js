// Distances, shadows, and the light that gets past them.

import { LEAVES, MAX_LIGHT, PIECES, RAYS } from "./numbers.js";

/** @typedef {import("./types.js").Game} Game */

export const SPACES = Object.keys(LEAVES);
export const SUNS = RAYS.length;

const LINES = RAYS.map((rays) => rays.split(",").map((line) => line.split(" ")));

/** For each sun and space: the number of its line, and the spaces behind it on that line. */
const PLACES = LINES.map((lines) =>
  Object.fromEntries(
    lines.flatMap((line, lane) =>
      line.map((space, index) => [space, { lane, behind: line.slice(index + 1) }]),
    ),
  ),
);

/** @type {(game: Pick<Game, "board">, space: string) => number} -1 for an empty space */
export const heightAt = ({ board }, space) => PIECES.indexOf(board[space]?.piece);

/** @type {(start: string, end: string) => number} the most lines that lie between them */
export const distance = (start, end) =>
  Math.max(...PLACES.map((places) => Math.abs(places[start].lane - places[end].lane)));

/** @type {(game: Game, sun: number) => Record<string, string[]>} the spaces that each tree covers */
export const shadows = (game, sun) =>
  Object.fromEntries(
    SPACES.filter((space) => heightAt(game, space) > 0).map((tree) => [
      tree,
      PLACES[sun][tree].behind.slice(0, heightAt(game, tree)).sort(),
    ]),
  );

/**
 * The pieces in the shadow of a tree at least as tall, and what each seat's other trees earn.
 * @type {(game: Pick<Game, "board"> & {players: unknown[]}, sun: number) => {shaded: string[], income: number[]}}
 */
export function sunlight(game, sun) {
  const income = game.players.map(() => 0);
  const shaded = [];
  for (const line of LINES[sun]) {
    const heights = line.map((space) => heightAt(game, space));
    for (let index = 0; index < line.length; index++) {
      const height = heights[index];
      if (height < 0) continue;
      const dark = heights.some(
        (other, at) => at < index && other >= height && at + other >= index,
      );
      if (dark) shaded.push(line[index]);
      else income[game.board[line[index]].seat] += height;
    }
  }
  return { shaded: shaded.sort(), income };
}

export const lastRound = (/** @type {Game} */ { rules }) => rules.revolutions * SUNS;

/** Where the sun stands when light is next earned; null if it never is again. */
export function nextSun(/** @type {Game} */ game) {
  if (game.phase === "setup") return game.sun;
  const dark = game.phase === "over" || (game.round === lastRound(game) && !game.rules.last_light);
  return dark ? null : (game.sun + 1) % SUNS;
}

/**
 * Each seat's light from its handicap in a round, by default the next to dawn. The last light has none.
 * @type {(game: Game, round?: number) => number[]}
 */
export function extraLight(game, round = game.phase === "setup" ? 1 : game.round + 1) {
  return game.players.map((_, seat) => {
    const handicap = (round <= lastRound(game) && game.handicaps?.[seat]) || 0;
    return Math.ceil((handicap * round) / SUNS) - Math.ceil((handicap * (round - 1)) / SUNS);
  });
}

/**
 * The next light, were it earned now: `income` from trees, and `extra` from handicaps. `spill` is
 * what each seat would lose to the limit.
 */
export function forecast(/** @type {Game} */ game, sun = nextSun(game)) {
  const { shaded, income } =
    sun === null ? { shaded: [], income: game.players.map(() => 0) } : sunlight(game, sun);
  const extra = extraLight(game);
  const spill = game.players.map(({ light }, seat) =>
    Math.max(0, light + income[seat] + extra[seat] - MAX_LIGHT),
  );
  return { shaded, income, extra, spill };
}
