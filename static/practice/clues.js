// What a wrong try missed, and the hints. Each tells a part of the answer, and never the whole.

import { parse } from "../rules/legality.js";
import { heightAt, SPACES } from "../rules/light.js";
import { LEAVES } from "../rules/numbers.js";
import { sum } from "../rules/play.js";
import { comingLight, solutionGames, solverOf } from "./puzzles.js";

/** @typedef {import("./puzzles.js").Puzzle} Puzzle */
/** @typedef {import("./puzzles.js").Game} Game */
/**
 * @typedef {object} Miss
 * @property {"shadow" | "more" | "unshaded" | "standing" | "order" | "timing" | "needless" | "bought"} code
 * @property {string} [space]
 * @property {number} [turn]
 * @property {number} count the light or the points that it cost
 */

/** What the piece on each space earns under the next sun. @param {Game} game */
export function earnings(game) {
  const { shaded } = comingLight(game);
  const pieces = Object.keys(game.board);
  return Object.fromEntries(
    pieces.map((space) => [space, shaded.includes(space) ? 0 : heightAt(game, space)]),
  );
}

/** @type {(puzzle: Puzzle, tried: Game, best: Game) => Miss} the space that cost most */
function missedLight(puzzle, tried, best) {
  const solver = solverOf(puzzle);
  const [had, could] = [tried, best].map(earnings);
  const rivalsIncome = comingLight(tried).income.map((light, seat) =>
    seat === solver ? -1 : light,
  );
  const leading = puzzle.goal === "lead" ? rivalsIncome.indexOf(Math.max(...rivalsIncome)) : -1;
  /** @type {Miss[]} */
  const misses = SPACES.map((space) => {
    const more = (could[space] ?? 0) - (had[space] ?? 0);
    const seat = (best.board[space] ?? tried.board[space])?.seat;
    if (seat !== solver) return { code: "unshaded", space, count: seat === leading ? -more : 0 };
    const shaded = heightAt(tried, space) > 0 && had[space] === 0;
    return { code: shaded ? "shadow" : "more", space, count: more };
  });
  return misses.sort((one, other) => other.count - one.count)[0];
}

/** What a line does in the forest, each step with its turn. @param {string[]} line */
function steps(line) {
  let turn = 1;
  return line.flatMap((action) => {
    if (action === "end") turn++;
    const { verb, space } = parse(action);
    return space ? [{ verb, space, turn }] : [];
  });
}

/** @type {(line: string[], other: string[]) => ReturnType<typeof steps>} those that the other lacks */
const stepsBeyond = (line, other) =>
  steps(line).filter(
    (step) => !steps(other).some(({ space, turn }) => space === step.space && turn === step.turn),
  );

/** @type {(puzzle: Puzzle, actions: string[], tried: Game, best: Game) => Miss} */
function missedPoints(puzzle, actions, tried, best) {
  const [had, could] = [tried, best].map(({ players }) => players[solverOf(puzzle)]);
  const count = sum(could.tokens) - sum(had.tokens);
  if (count > 0) {
    const [theirs, own] = [puzzle.solution, actions].map((line) =>
      steps(line).flatMap(({ verb, space }) => (verb === "collect" ? space : [])),
    );
    const [richest] = theirs
      .filter((space) => !own.includes(space))
      .sort((one, other) => LEAVES[other] - LEAVES[one]);
    if (richest) return { code: "standing", space: richest, count };
    return { code: "order", space: theirs.find((space, at) => space !== own[at]), count };
  }
  const [lacking] = stepsBeyond(puzzle.solution, actions);
  const [needless] = stepsBeyond(actions, puzzle.solution);
  const code = lacking ? "timing" : needless ? "needless" : "bought";
  return { ...(lacking ?? needless), code, count: could.light - had.light };
}

/** @type {(puzzle: Puzzle, actions: string[], tried: Game) => Miss} for a try that fell short */
export function missOf(puzzle, actions, tried) {
  const best = /** @type {Game} */ (solutionGames(puzzle).at(-1));
  return puzzle.goal === "score"
    ? missedPoints(puzzle, actions, tried, best)
    : missedLight(puzzle, tried, best);
}

/** The first hint: what the solution does, and how often. @param {Puzzle} puzzle */
export function outline({ game, solution }) {
  const count = (/** @type {string} */ start) =>
    solution.filter((each) => each.startsWith(start)).length;
  // Few think of it: a collected tree returns to the stock.
  const rebought = count("buy tall") > game.players[game.turn ?? 0].stock.tall;
  return [
    { verb: "collect", count: count("collect") },
    { verb: "rebuy", count: Number(rebought) },
    { verb: "grow", count: count("grow") },
  ].filter((step) => step.count > 0);
}

/** The second hint: where the solution first parts from the obvious line. @param {Puzzle} puzzle */
export const keyStep = ({ solution, obvious }) =>
  stepsBeyond(solution, obvious)[0] ?? steps(solution)[0];
