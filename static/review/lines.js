// The rounds that follow a costly turn and the better one, and what they have brought by their end.

import { heightAt, SPACES } from "../rules/light.js";
import { LEAVES, PIECES } from "../rules/numbers.js";
import { act, sum } from "../rules/play.js";
import { weightiest } from "./reasons.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("../rules/types.js").LogEntry} LogEntry */
/** @typedef {import("./reasons.js").Why} Why */
/**
 * One round of a line. Round 1 includes what is left of the set-up.
 * @typedef {object} Stage
 * @property {number} round
 * @property {LogEntry[]} log  an entry for each action
 * @property {Game} game  at the round's end, before the sun moves
 */

/** Less than this, after several rounds, explains nothing. */
const LEAST = 2;

/**
 * `earned` is the light that each seat has kept from its trees and handicap since the turn.
 * @typedef {{stages: Stage[], end: Game, earned: number[]}} Outcome
 */

/** @type {(start: Game, turn: string[], line: string[]) => Outcome} */
export function follow(start, turn, line) {
  /** @type {Stage[]} */
  const stages = [];
  const earned = start.players.map(() => 0);
  let game = start;
  for (const [at, action] of [...turn, ...line].entries()) {
    const before = game;
    const { game: next, log } = act({ game, log: [] }, [action]);
    game = next;
    const last = at === turn.length + line.length - 1;
    if (log[0].light && !last)
      for (const seat of earned.keys())
        earned[seat] += next.players[seat].light - before.players[seat].light;
    if (at < turn.length) continue;
    const { round } = before;
    const earlier = stages.at(-1)?.round === round ? (stages.pop()?.log ?? []) : [];
    stages.push({ round, log: [...earlier, ...log], game: before });
  }
  return { stages, end: game, earned };
}

/** @type {(seat: number, better: Outcome, worse: Outcome) => Why[]} */
export function whyLater(seat, better, worse) {
  /** @type {(values: number[]) => number[]} */
  const rivals = (values) => values.filter((_, each) => each !== seat);
  if (better.end.phase === "over") {
    const [[count, rival], [other, otherRival]] = [better, worse].map(({ end }) => {
      const scores = end.players.map(({ score }) => score);
      return [scores[seat], Math.max(...rivals(scores))];
    });
    const weight = count - rival - (other - otherRival);
    return weightiest([{ code: "result", weight, count, rival, other, otherRival }]);
  }
  /** @type {(code: string, worth: number, measure: (outcome: Outcome) => number) => Why} */
  function compare(code, worth, measure) {
    const [count, other] = [measure(better), measure(worse)];
    return { code, weight: (count - other) * worth, count, other };
  }
  const own = (/** @type {Outcome} */ { end }) =>
    SPACES.filter((space) => end.board[space]?.seat === seat);
  const tokens = compare("tokens", 0.5, ({ end }) => sum(end.players[seat].tokens));
  const forest = [
    compare("tall", 4, (each) => {
      const heights = own(each).map((space) => heightAt(each.end, space));
      return heights.filter((height) => PIECES[height] === "tall").length;
    }),
    compare("leaves", 1, (each) => sum(own(each).map((space) => LEAVES[space]))),
  ];
  return weightiest(
    [
      tokens,
      compare("light", 1, ({ earned }) => earned[seat]),
      compare("shade", -1 / rivals(better.earned).length, ({ earned }) => sum(rivals(earned))),
      compare("held", 0.5, ({ stages }) => stages[stages.length - 1].game.players[seat].light),
      // A fuller forest is no merit if the other line has collected its trees.
      ...(tokens.weight >= 0 ? forest : []),
    ].filter(({ weight }) => weight >= LEAST),
  );
}
