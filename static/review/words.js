// The coach's sentences.

import { listOf, t } from "../i18n/translate.js";
import { explanation } from "./costly.js";
import { whyBetter } from "./reasons.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("./reasons.js").Why} Why */

/** @type {(area: string, why: Why) => string} */
const worded = (area, { code, piece, ...values }) =>
  t(`${area}.${code}`, { ...values, piece: piece ? t(`piece.a.${piece}`) : "" });

/**
 * Why one turn beats another from the same position, or "" if nothing shows at once.
 * @type {(game: Game, turn: string[], other: string[]) => string}
 */
export const turnReason = (game, turn, other) =>
  whyBetter(game, turn, other)
    .map((why) => worded("why", why))
    .join(" ");

/**
 * Why a turning point's better turn is better. With no reason it is null, and has no card.
 * @type {(game: Game, turningPoint: import("./costly.js").Mistake) => string | null}
 */
export function costlyReason(game, turningPoint) {
  const found = explanation(game, turningPoint);
  if (!found) return null;
  const sentences = found.now.map((why) => worded("why", why));
  const last = found.lines?.better.at(-1);
  if (last) {
    const figures = found.later.map((why) => worded("line", why));
    const list = figures.reduce((first, second) => t("line.and", { first, second }));
    sentences.push(t("line.figures", { round: last.round, list }));
  }
  return sentences.join(" ");
}

/** @type {(habit: import("./habits.js").Habit) => string} */
export const habitText = ({ code, count, total = 0, rounds = [] }) =>
  t(`habit.${code}.text`, { count, total, rounds: listOf(rounds.map(String)) });

/** @param {Game} game */
export const whenText = ({ phase, round }) =>
  phase === "setup" ? t("log.setup") : t("game.round", { round });

/** @param {number} points */
export const wholePoints = (points) => Math.max(1, Math.round(points));
