// Which of a review's turning points get a card, and for what reason.

import { follow, whyLater } from "./lines.js";
import { PLAIN, whyBetter } from "./reasons.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("../api/types.js").Schemas["Mistake"]} Mistake */
/** @typedef {import("../api/types.js").Schemas["Review"]} Review */
/** @typedef {import("./reasons.js").Why} Why */
/** @typedef {Record<"played" | "better", import("./lines.js").Stage[]>} Lines */

const CARDS = 3;

/**
 * The turning points that a seat's cards show: the first few that have a reason.
 * @type {(review: Pick<Review, "turning_points">, seat: number, games: Game[]) => Mistake[]} `games` by ply
 */
export const costlyTurns = ({ turning_points }, seat, games) =>
  turning_points
    .filter((mistake) => mistake.seat === seat && explanation(games[mistake.ply], mistake))
    .slice(0, CARDS);

/**
 * Why a costly turn's alternative is better: what shows at once, and what shows `later`, at the end
 * of the `lines`. Those come only where nothing plain shows at once. With no reason, it is null.
 * @type {(game: Game, mistake: Mistake) => {now: Why[], later: Why[], lines?: Lines} | null}
 */
export function explanation(game, { played, better, after_played, after_better, points_lost }) {
  const now = whyBetter(game, better, played);
  // A little light does not explain the loss of many points.
  const plain = game.phase === "play" && now[0]?.weight >= Math.max(PLAIN, points_lost);
  if (!plain && after_played?.length && after_better?.length) {
    const [worse, good] = [follow(game, played, after_played), follow(game, better, after_better)];
    const later = whyLater(game.turn ?? 0, good, worse);
    const lines = { played: worse.stages, better: good.stages };
    if (later.length > 0) return { now: now.slice(0, 1), later, lines };
  }
  return now.length > 0 ? { now, later: [] } : null;
}
