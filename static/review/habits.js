// The costliest habit that recurs in one player's game. Strong bots seldom reach these counts.

import { parse } from "../rules/legality.js";
import { forecast, lastRound } from "../rules/light.js";
import { sum } from "../rules/play.js";

/** @typedef {import("./costly.js").Mistake} Mistake */
/** @typedef {Pick<import("../replay/history.js").History, "games" | "log">} History */
/** @typedef {History & {seat: number, mistakes: Mistake[]}} Played */
/**
 * @typedef {object} Habit
 * @property {string} code
 * @property {number} count  how often it showed
 * @property {number} points  its rough cost, which only chooses among habits
 * @property {number} [total]
 * @property {number[]} [rounds]
 */

/** @type {(history: History, turningPoints: Mistake[], seat: number) => Habit | null} */
export function habitOf({ games, log }, turningPoints, seat) {
  const mistakes = turningPoints.filter((mistake) => mistake.seat === seat);
  const found = [spilling, collectingEarly, growingIntoShade, leavingTrees, leavingSeeds]
    .flatMap((habit) => habit({ games, log, seat, mistakes }) || [])
    .sort((one, other) => other.points - one.points);
  return found[0] ?? null;
}

/** @type {(played: Played) => Habit | false} */
function spilling({ log, seat }) {
  const spills = log.map(({ spilled }) => spilled?.[seat] ?? 0).filter(Boolean);
  const [count, total] = [spills.length, sum(spills)];
  return count >= 3 && { code: "spill", count, total, points: total / 2 };
}

/** @type {(played: Played) => Habit | false} */
function collectingEarly({ games, mistakes }) {
  const collects = (/** @type {string[]} */ turn) =>
    turn.filter((action) => parse(action).verb === "collect").length;
  const early = mistakes.filter(
    ({ round, played, better }) =>
      round < lastRound(games[0]) && collects(played) > collects(better),
  );
  const rounds = early.map(({ round }) => round).sort((one, other) => one - other);
  const points = sum(early.map(({ points_lost }) => points_lost));
  return early.length >= 3 && { code: "early", count: early.length, rounds, points };
}

/** Judged as the turn left the forest, so that no rival's reply counts. @type {(played: Played) => Habit | false} */
function growingIntoShade({ games, log, seat }) {
  const shaded = log.flatMap((entry, ply) => {
    const { verb, space } = parse(entry.actions[0]);
    if (entry.seat !== seat || verb !== "grow" || entry.round === lastRound(games[0])) return [];
    const end = log.findIndex(({ actions }, at) => at > ply && actions[0] === "end");
    return end < 0 ? [] : forecast(games[end]).shaded.includes(space);
  });
  const [count, total] = [shaded.filter(Boolean).length, shaded.length];
  return count >= 4 && count >= 0.4 * total && { code: "shade", count, total, points: 2 * count };
}

/** @type {(played: Played, piece: string) => string[]} none, if the game was cut short */
function leftAtTheEnd({ games, seat }, piece) {
  const { phase, board } = games[games.length - 1];
  const own = Object.keys(board).filter((space) => board[space].seat === seat);
  return phase === "over" ? own.filter((space) => board[space].piece === piece) : [];
}

/** @type {(played: Played) => Habit | false} */
function leavingTrees(played) {
  const [tall, medium] = ["tall", "medium"].map((piece) => leftAtTheEnd(played, piece).length);
  const points = 12 * tall + 2 * medium;
  if (tall >= 2) return { code: "tall", count: tall, points };
  return tall + medium >= 3 && { code: "unfinished", count: tall + medium, points };
}

/** A seed of the last round may be meant to break a tie. @type {(played: Played) => Habit | false} */
function leavingSeeds(played) {
  const lastDawn = played.games.find((game) => game.round === lastRound(game));
  const count = leftAtTheEnd(played, "seed").filter((space) => lastDawn?.board[space]).length;
  return count >= 4 && { code: "seeds", count, points: count };
}
