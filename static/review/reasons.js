// What one turn has over another as soon as both are played, worked out by the rules.
// A reason names only something of which the other turn has less.

import {
  distance,
  extraLight,
  forecast,
  heightAt,
  lastRound,
  SPACES,
  SUNS,
  shadows,
  sunlight,
} from "../rules/light.js";
import { LEAVES, LIGHT_PER_POINT, MAX_LIGHT, PIECES } from "../rules/numbers.js";
import { leader, piecesOf, stackFor, sum } from "../rules/play.js";
import { afterTurn, differingSpaces } from "./difference.js";

/** @typedef {import("../rules/types.js").Game} Game */
/**
 * A message's code and values. The weight is a rough worth in light.
 * @typedef {{code: string, weight: number, piece?: string, [value: string]: string | number | undefined}} Why
 */
/** @typedef {{start: Game, seat: number, better: Game, worse: Game}} Pair */

const TALL = PIECES.length - 1;
/** A reason of this weight explains a turn by itself. What only prepares a later turn weighs less. */
export const PLAIN = 4;

/** @type {(reasons: Why[]) => Why[]} the two weightiest, of different kinds */
export const weightiest = (reasons) =>
  reasons
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight)
    .filter((why, at, all) => all.findIndex(({ code }) => code === why.code) === at)
    .slice(0, 2);

/** @type {(start: Game, better: string[], worse: string[]) => Why[]} there may be none */
export function whyBetter(start, better, worse) {
  const seat = start.turn ?? 0;
  const pair = { start, seat, better: afterTurn(start, better), worse: afterTurn(start, worse) };
  const kinds =
    start.phase === "setup"
      ? [light, placing]
      : start.round === lastRound(start)
        ? [finalScore, light]
        : [tokens, light, standing, growth, savings, pieces];
  return weightiest(kinds.flatMap((reasons) => reasons(pair)));
}

/** @type {(pair: Pair, measure: (game: Game) => number) => number} */
const gain = ({ better, worse }, measure) => measure(better) - measure(worse);

/** @type {(pair: Pair) => Why[]} */
function tokens(pair) {
  const count = gain(pair, ({ players }) => sum(players[pair.seat].tokens));
  return [{ code: "tokens", weight: count * LIGHT_PER_POINT, count }];
}

/** @type {(pair: Pair) => Why[]} in the last round, a part of the score counts only if the whole is higher */
function finalScore(pair) {
  const count = gain(pair, (game) => {
    const { income, spill } = forecast(game);
    const light = game.players[pair.seat].light + income[pair.seat] - spill[pair.seat];
    return Math.floor(light / LIGHT_PER_POINT);
  });
  const parts = [...tokens(pair), { code: "final_light", weight: count * LIGHT_PER_POINT, count }];
  return sum(parts.map(({ weight }) => weight)) > 0 ? parts : [];
}

/** @type {(pair: Pair, rival: number) => number} its light before dawn; 0 if it can still spend */
function leftWith({ start, seat }, rival) {
  const seats = start.players.length;
  const place = (/** @type {number} */ each) => (each + seats - leader(start, start.round)) % seats;
  return start.phase === "play" && place(rival) < place(seat) ? start.players[rival].light : 0;
}

/**
 * Under two suns if that shows a gain, and otherwise over a whole revolution.
 * @type {(pair: Pair) => Why[]}
 */
function light(pair) {
  const { start, seat, better } = pair;
  const setup = start.phase === "setup";
  const toCome = lastRound(start) - start.round + Number(start.rules.last_light);
  const rivals = [...start.players.keys()].filter((each) => each !== seat);
  const suns = Array.from({ length: Math.min(SUNS, toCome) }, (_, n) => {
    const ahead = setup ? n : n + 1;
    const income = (/** @type {Game} */ game) => sunlight(game, (start.sun + ahead) % SUNS).income;
    const extra = extraLight(start, start.round + ahead);
    const room = (/** @type {number} */ rival) =>
      Math.max(0, MAX_LIGHT - extra[rival] - (n ? 0 : leftWith(pair, rival)));
    return {
      light: gain(pair, (game) => income(game)[seat]),
      shade: -gain(pair, (game) => sum(rivals.map((r) => Math.min(income(game)[r], room(r))))),
    };
  });
  // Light that spills is no gain, and in the last round only the score counts.
  const useful = setup || (start.round < lastRound(start) && forecast(better).spill[seat] === 0);
  /** @type {("light" | "shade")[]} */
  const codes = useful ? ["light", "shade"] : ["shade"];
  return codes.flatMap((code) => {
    const span = (setup ? [suns] : [suns.slice(0, 2), suns]).find(
      (some) =>
        sum(some.map((sun) => sun[code])) > 0 &&
        sum(some.map((sun) => sun.light + sun.shade / rivals.length)) > 0,
    );
    if (!span) return [];
    const light = sum(span.map((sun) => sun[code]));
    return { code, weight: (light * 4) / Math.max(span.length, 2), light, count: span.length };
  });
}

/** @type {(pair: Pair) => Why[]} a corner is safer from shade, and a side has more room for seeds */
function placing({ start, better, worse }) {
  const [space, instead] = [better, worse].map((game) => differingSpaces(start, game)[0]);
  const full = { ...start, board: Object.fromEntries(SPACES.map((s) => [s, better.board[space]])) };
  const covered = [...Array(SUNS).keys()].map((sun) => Object.values(shadows(full, sun)).flat());
  /** @type {Record<string, (place: string) => number>} */
  const measures = {
    open: (place) => covered.filter((spaces) => !spaces.includes(place)).length,
    inward: (place) => SPACES.filter((s) => LEAVES[s] > 1 && distance(place, s) === 1).length,
  };
  return Object.entries(measures).map(([code, measure]) => {
    const [count, other] = [measure(space), measure(instead)];
    return { code, weight: (count - other) / 2, space, count, instead, other };
  });
}

/** @type {(pair: Pair) => Why[]} */
function standing(pair) {
  const { start, seat, better, worse } = pair;
  const { shaded, spill } = forecast(better);
  const collectsFewer = gain(pair, ({ players }) => players[seat].tokens.length) < 0;
  if (!collectsFewer || spill[seat] || gain(pair, (game) => forecast(game).income[seat]) <= 0)
    return [];
  return differingSpaces(better, worse)
    .filter((space) => heightAt(start, space) === TALL && heightAt(better, space) === TALL)
    .filter((space) => !shaded.includes(space))
    .map((space) => ({ code: "standing", weight: 30, space, light: TALL }));
}

/**
 * A step towards a token, where the other turn takes none like it, or only for poorer tokens.
 * @type {(pair: Pair) => Why[]}
 */
function growth({ start, better, worse }) {
  const token = (/** @type {string} */ space) =>
    better.stacks[stackFor(better, LEAVES[space])]?.[0] ?? 0;
  /** @type {(game: Game, heights: number[]) => string[]} the best token first */
  const raised = (game, heights) =>
    differingSpaces(better, worse)
      .filter((space) => heightAt(game, space) > heightAt(start, space))
      .filter((space) => heights.includes(heightAt(game, space)))
      .sort((one, other) => token(other) - token(one) || LEAVES[other] - LEAVES[one]);
  const steps = [
    { code: "tall", weight: PLAIN, heights: [TALL], against: [TALL] },
    { code: "nearer", weight: 1, heights: [1, 2], against: [1, 2, TALL] },
    { code: "claim", weight: 2, heights: [0], against: [0] },
  ];
  return steps.flatMap(({ code, weight, heights, against }) => {
    const [own, others] = [raised(better, heights), raised(worse, against)];
    const inTime = (/** @type {string} */ space) =>
      TALL - heightAt(better, space) < lastRound(start) - start.round;
    const [space, instead] = [own.find(inTime), others[0]];
    if (!space || !token(space) || own.length < others.length) return [];
    const why = { code, weight: weight + LEAVES[space] / 4, space, count: LEAVES[space] };
    if (!instead) return why;
    const richer = token(space) > token(instead) && LEAVES[space] > LEAVES[instead];
    return richer ? { ...why, code: `${code}_richer`, instead, other: LEAVES[instead] } : [];
  });
}

/** @type {(pair: Pair) => Why[]} */
function savings(pair) {
  const { seat } = pair;
  const kept = gain(pair, ({ players }) => players[seat].light);
  const spilled = gain(pair, (game) => forecast(game).spill[seat]);
  const used = Math.min(-spilled, -kept);
  // Part of what is kept may spill, or be made up for by the other turn's trees.
  const atDawn = kept - spilled + gain(pair, (game) => forecast(game).income[seat]);
  const keeps = spilled > 0 || atDawn <= 0 ? 0 : Math.min(kept, PLAIN - 1);
  return [
    { code: "waste", weight: used * 2, light: used },
    { code: "keeps", weight: keeps, light: kept },
  ];
}

/** @type {(pair: Pair) => Why[]} */
function pieces(pair) {
  const { start, seat, better, worse } = pair;
  const count = gain(pair, (game) => {
    const { available, stock } = game.players[seat];
    return piecesOf(game, seat) + sum(PIECES.map((piece) => available[piece] + stock[piece]));
  });
  const [before, own, other] = [start, better, worse].map((game) => game.players[seat].available);
  const bought = PIECES.filter((piece) => own[piece] > before[piece] && other[piece] === 0);
  const asMany = PIECES.every((piece) => own[piece] >= other[piece]);
  return [
    { code: "spares", weight: Math.min(count * 2, PLAIN - 1), count },
    ...(asMany ? bought.reverse() : []).map((piece) => ({ code: "ready", weight: 1, piece })),
  ];
}
