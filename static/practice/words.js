// The players, the goal and the result of a puzzle, in words.

import { SPECIES } from "../art/trees.js";
import { signed } from "../game/words.js";
import { t } from "../i18n/translate.js";
import { HINT_STEPS, solverOf } from "./puzzles.js";

/** @typedef {import("./puzzles.js").Puzzle} Puzzle */

/** The player's tree is the oak, wherever they sit. @type {(seat: number, players: number) => string[]} */
export const speciesAround = (seat, players) =>
  SPECIES.slice(0, players).map((_, at) => SPECIES[(at - seat + players) % players]);

/** Rivals go by their trees. @type {(seat: number, trees: string[]) => import("../game/types.js").Seat[]} */
export const seatsAround = (seat, trees) =>
  trees.map((species, at) => ({
    name: t(at === seat ? "tutorial.learner" : `species.${species}`),
    species,
  }));

/** @param {Puzzle} puzzle */
export const seatsOf = (puzzle) =>
  seatsAround(solverOf(puzzle), speciesAround(solverOf(puzzle), puzzle.game.players.length));

/** @param {Puzzle} puzzle */
export const goalText = ({ goal, target, turns }) => t(`puzzle.goal.${goal}`, { target, turns });

/** "9 of 11 light". @type {(puzzle: Puzzle, value: number) => string} */
export function tallyText({ goal, target }, value) {
  const figure = goal === "lead" ? signed : String;
  return t(`puzzle.now.${goal}`, { value: figure(value), target: figure(target) });
}

/** "2 tries, 1 hint". @param {{tries: number, hints: number}} solve */
export function effortText({ tries, hints }) {
  if (hints === HINT_STEPS) return t("puzzle.saw_answer");
  const parts = { tries: t("puzzle.tries", { count: tries }), count: hints };
  return hints > 0 ? t("puzzle.with_hints", parts) : parts.tries;
}

const MOST_LEAVES = 9;

/** A fallen leaf for each miss and a bulb for each hint, and nothing of the puzzle. */
export const effortSigns = (/** @type {{tries: number, hints: number}} */ { tries, hints }) =>
  "🍂".repeat(Math.min(tries - 1, MOST_LEAVES)) +
  "💡".repeat(hints) +
  (hints < HINT_STEPS ? "🌳" : "🌱");
