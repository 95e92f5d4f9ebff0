// How two turns from one position differ, and why one is better, worked out by the rules.

import { parse } from "../rules/legality.js";
import {
  extraLight,
  forecast,
  heightAt,
  lastRound,
  SPACES,
  SUNS,
  sunlight,
} from "../rules/light.js";
import { LEAVES, LIGHT_PER_POINT, MAX_LIGHT, PIECES } from "../rules/numbers.js";
import { act, piecesOf, sum } from "../rules/play.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {{code: string, count?: number, space?: string, piece?: string, light?: number}} Why */
/** @typedef {[weight: number, why: Why]} Weighed  the weight, roughly in light, only sorts them */
/** @typedef {{start: Game, seat: number, better: Game, worse: Game}} Pair */

const TALL = PIECES.length - 1;

/** @type {(game: Game, turn: string[]) => Game} as the turn leaves it, before the sun moves */
export function afterTurn(game, turn) {
  const actions = turn.filter((action) => parse(action).verb !== "end");
  return actions.length > 0 ? act({ game, log: [] }, actions).game : game;
}

/** @type {(one: Game, other: Game) => string[]} */
export const differingSpaces = (one, other) =>
  SPACES.filter((space) => heightAt(one, space) !== heightAt(other, space));

/** @type {(game: Game, one: string[], other: string[]) => boolean} whatever their order */
export function sameOutcome(game, one, other) {
  const [first, second] = [afterTurn(game, one), afterTurn(game, other)];
  const holdings = (/** @type {Game} */ { players }) =>
    String(players.map((own) => [own.light, own.score, PIECES.map((p) => own.available[p])]));
  return differingSpaces(first, second).length === 0 && holdings(first) === holdings(second);
}

/**
 * What one turn has over another: one or two reasons, the weightier first.
 * @type {(start: Game, better: string[], worse: string[]) => Why[]}
 */
export function whyBetter(start, better, worse) {
  const seat = start.turn ?? 0;
  const pair = { start, seat, better: afterTurn(start, better), worse: afterTurn(start, worse) };
  const found = [tokens, light, trees, savings]
    .flatMap((reasons) => reasons(pair))
    .filter(([weight]) => weight > 0)
    .sort(([one], [other]) => other - one)
    .map(([, why]) => why);
  const kinds = found.filter((why, at) => found.findIndex(({ code }) => code === why.code) === at);
  return kinds.length > 0 ? kinds.slice(0, 2) : [{ code: "later" }];
}

/** @type {(pair: Pair, measure: (game: Game) => number) => number} */
const gain = ({ better, worse }, measure) => measure(better) - measure(worse);

/** @type {(pair: Pair) => Weighed[]} */
function tokens(pair) {
  const count = gain(pair, ({ players }) => sum(players[pair.seat].tokens));
  return [[count * LIGHT_PER_POINT, { code: "tokens", count }]];
}

/** @type {(pair: Pair, other: number) => number} its light at dawn; 0 if it can still spend */
function leftWith({ start, seat, better }, other) {
  const seats = start.players.length;
  const place = (/** @type {number} */ each) =>
    (each + seats - ((start.round - 1) % seats)) % seats;
  return place(other) <= place(seat) ? better.players[other].light : 0;
}

/**
 * Over two rounds if that shows a gain, and otherwise over a whole revolution.
 * @type {(pair: Pair) => Weighed[]}
 */
function light(pair) {
  const { start, seat } = pair;
  const setup = start.phase === "setup";
  const toCome = lastRound(start) - start.round + Number(start.rules.last_light);
  const suns = [...Array(Math.min(SUNS, toCome)).keys()].map((n) => (start.sun + n + 1) % SUNS);
  /** @type {(game: Game, ahead: number) => number[]} */
  function kept(game, ahead) {
    const extra = extraLight(start, start.round + ahead + 1);
    return sunlight(game, suns[ahead]).income.map((income, each) =>
      Math.min(income + extra[each], MAX_LIGHT - (ahead || setup ? 0 : leftWith(pair, each))),
    );
  }
  const own = suns.map((_, ahead) => gain(pair, (game) => kept(game, ahead)[seat]));
  const all = suns.map((_, ahead) => gain(pair, (game) => sum(kept(game, ahead))));
  const taken = own.map((amount, index) => amount - all[index]);
  return Object.entries({ light: own, shade: taken }).map(([code, gains]) => {
    const span = !setup && sum(gains.slice(0, 2)) > 0 ? gains.slice(0, 2) : gains;
    const weight = (sum(span) * 4) / Math.max(span.length, 2);
    return [weight, { code, light: sum(span), count: span.length }];
  });
}

/** @type {(pair: Pair) => Weighed[]} */
function trees({ start, better, worse }) {
  const turnsLeft = lastRound(start) - start.round;
  if (start.phase === "setup") return [];
  return differingSpaces(better, worse).flatMap((space) => {
    const [height, leaves] = [heightAt(better, space), LEAVES[space]];
    const inTime = TALL - height < turnsLeft;
    /** @type {(weight: number, code: string) => Weighed[]} */
    const because = (weight, code) => [[weight, { code, space, count: leaves }]];
    if (height < heightAt(worse, space) || !inTime) return [];
    if (heightAt(start, space) === TALL) return because(20, "standing");
    if (height === TALL) return because(3 + leaves, "tall");
    return height === 0 ? because(leaves, "claim") : because(leaves / 2, "nearer");
  });
}

/** @type {(pair: Pair) => Weighed[]} */
function savings(pair) {
  const { start, seat } = pair;
  if (start.phase === "setup") return [];
  if (start.round === lastRound(start)) {
    const count = gain(pair, (game) => {
      const { income, spill } = forecast(game);
      return Math.floor((game.players[seat].light + income[seat] - spill[seat]) / LIGHT_PER_POINT);
    });
    return [[count * LIGHT_PER_POINT, { code: "final_light", count }]];
  }
  const saved = -gain(pair, (game) => forecast(game).spill[seat]);
  const kept = gain(pair, ({ players }) => players[seat].light);
  const spared = gain(pair, (game) => {
    const { available, stock } = game.players[seat];
    return piecesOf(game, seat) + sum(PIECES.map((piece) => available[piece] + stock[piece]));
  });
  /** @type {Weighed[]} */
  const bought = PIECES.map((piece, height) => [
    gain(pair, ({ players }) => players[seat].stock[piece]) < 0 &&
    gain(pair, ({ players }) => players[seat].available[piece]) > 0
      ? 0.5 + height / 2
      : 0,
    { code: "ready", piece },
  ]);
  return [
    [saved * 2, { code: "waste", light: saved }],
    [saved < 0 ? 0 : kept, { code: "keeps", light: kept }],
    [spared * 2, { code: "spares", count: spared }],
    ...bought,
  ];
}
