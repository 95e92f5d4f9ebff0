// What a puzzle asks, how far a line of play gets, and which puzzle comes next.

import { nextSun, sunlight } from "../rules/light.js";
import { play } from "../rules/play.js";

/** @typedef {import("../api/types.js").Schemas["Puzzle"]} Puzzle */
/** @typedef {import("../api/types.js").Schemas["Solve"]} Solve */
/** @typedef {import("../rules/types.js").Game} Game */

const GRADES = 5;
export const SOLVES_A_GRADE = 5;
/** The last of them shows the answer. */
export const HINT_STEPS = 3;

/** Days are those of UTC, so that friends far apart have the same puzzle. @param {number} time */
export const dayNumber = (time) => Math.floor(time / 86_400_000);

/** @type {(puzzles: Puzzle[], time: number) => Puzzle} */
export const ofTheDay = (puzzles, time) => puzzles[dayNumber(time) % puzzles.length];

/** @param {Puzzle} puzzle */
export const solverOf = ({ game }) => game.turn ?? 0;

/** @type {(game: Game) => ReturnType<typeof sunlight>} */
export const comingLight = (game) => sunlight(game, nextSun(game) ?? game.sun);

/** @type {(puzzle: Puzzle, game: Game) => number} how far a game has come towards the target */
export function reached(puzzle, game) {
  const solver = solverOf(puzzle);
  if (puzzle.goal === "score") return game.players[solver].score;
  const { income } = comingLight(game);
  const rivals = puzzle.goal === "lead" ? income.filter((_, seat) => seat !== solver) : [0];
  return income[solver] - Math.max(...rivals);
}

/** @type {(puzzle: Puzzle) => Game[]} the game before each action of the solution */
export function solutionGames(puzzle) {
  const games = [puzzle.game];
  for (const action of puzzle.solution.slice(0, -1)) {
    let game = play(games[games.length - 1], action);
    while (game.turn !== solverOf(puzzle)) game = play(game, "end");
    games.push(game);
  }
  return games;
}

/** A puzzle whose answer was shown leads no higher. @param {Solve[]} solves */
export function standing(solves) {
  const count = solves.filter(({ hints }) => hints < HINT_STEPS).length;
  const grade = Math.min(1 + Math.floor(count / SOLVES_A_GRADE), GRADES);
  return { count, grade, toGo: grade < GRADES ? grade * SOLVES_A_GRADE - count : 0 };
}

/**
 * An unsolved one of the player's grade, or else of the nearest. They are taken from yesterday's
 * backwards, so as to spoil no day's puzzle for as long as can be.
 * @type {(puzzles: Puzzle[], solves: Solve[], time: number) => Puzzle | undefined}
 */
export function nextPuzzle(puzzles, solves, time) {
  const today = dayNumber(time) % puzzles.length;
  const solved = new Set(solves.map(({ puzzle }) => puzzle));
  const { grade } = standing(solves);
  return [...puzzles.slice(today + 1), ...puzzles.slice(0, today)]
    .reverse()
    .filter(({ id }) => !solved.has(id))
    .sort((one, other) => Math.abs(one.grade - grade) - Math.abs(other.grade - grade))[0];
}
