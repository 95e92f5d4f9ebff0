// What the network is told about a game in which the seat on turn has acted, and is about to pass
// the turn on. The inputs are those of the engine's `_features.py`, in the same order.

import { heightAt, SPACES, SUNS, shadows, sunlight } from "../rules/light.js";
import { LEAVES, MAX_LIGHT, PIECES } from "../rules/numbers.js";
import { leader, stackFor } from "../rules/play.js";
import { FLAGS, NUMBERS, PLACING, SEAT_UNITS, SHARED_UNITS } from "./numbers.js";
import { roundsLeft, seatsOf, spacesOf, sunIn } from "./view.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {{income: number[], cover: Record<string, number>}} Light */

const RINGS = [1, 2, 3, 4];
const MEDIUM = PIECES.indexOf("medium");
const TALL = PIECES.indexOf("tall");
const FOREST_FLAGS = PIECES.length * SPACES.length;
const SEAT_FLAGS = FOREST_FLAGS + FLAGS.holdings;

/** @type {(game: Game, sun: number) => Light} `cover` is the tallest tree that shades each space */
function lightUnder(game, sun) {
  /** @type {Light["cover"]} */
  const cover = {};
  for (const [tree, spaces] of Object.entries(shadows(game, sun))) {
    const height = heightAt(game, tree);
    for (const space of spaces) cover[space] = Math.max(cover[space] ?? 0, height);
  }
  return { income: sunlight(game, sun).income, cover };
}

/** The turns taken before this one in its round. Set-up's are counted from `PLACING`. */
function orderOf(/** @type {Game} */ game) {
  if (game.phase === "setup") return PLACING + Object.keys(game.board).length - 1;
  const seats = game.players.length;
  return ((game.turn ?? 0) - leader(game, game.round) + seats) % seats;
}

/**
 * One seat's flags, as the places of those that are set, and its numbers.
 * @param {Game} game
 * @param {number} seat
 * @param {{lights: Light[], tokens: number[], waiting: boolean}} outlook `waiting` for its turn in this round
 */
function describeSeat(game, seat, { lights, tokens, waiting }) {
  const { light, available, stock } = game.players[seat];
  const spendable = waiting ? light : Math.min(light + (lights[0]?.income[seat] ?? 0), MAX_LIGHT);
  const flags = [FOREST_FLAGS + spendable];
  const numbers = SEAT_UNITS.map(() => 0);
  numbers[NUMBERS.held] = light;
  numbers[NUMBERS.spendable] = spendable;
  for (const [ahead, { income }] of lights.entries())
    numbers[NUMBERS.income + ahead] = income[seat];
  for (const [height, piece] of PIECES.entries()) {
    flags.push(FOREST_FLAGS + FLAGS.stock[height] + stock[piece]);
    flags.push(FOREST_FLAGS + FLAGS.available[height] + Math.min(available[piece], 2));
    numbers[NUMBERS.ready + height] = available[piece];
  }
  spacesOf(game).forEach((space, place) => {
    if (game.board[space]?.seat !== seat) return;
    const height = heightAt(game, space);
    const litOnceGrown = lights.map(({ cover }) => (cover[space] ?? 0) <= height);
    flags.push(height * SPACES.length + place);
    numbers[NUMBERS.pieces + height]++;
    numbers[NUMBERS.leaves + height] += LEAVES[space];
    if (height < TALL) numbers[NUMBERS.prospect + height] += litOnceGrown.filter(Boolean).length;
    if (height === 0 && litOnceGrown[0]) numbers[NUMBERS.lit_seeds]++;
    if (height >= MEDIUM) numbers[NUMBERS.worth + height - MEDIUM] += tokens[LEAVES[space] - 1];
  });
  return { flags, numbers };
}

/** Each seat's flags and the calendar's, and then each seat's numbers and the shared ones. */
export function inputsOf(/** @type {Game} */ game) {
  const { players, rules, stacks } = game;
  const [left, order] = [roundsLeft(game), orderOf(game)];
  const suns = Math.min(SUNS, left + Number(rules.last_light));
  const lights = Array.from({ length: suns }, (_, at) => lightUnder(game, sunIn(game, at + 1)));
  const tokens = RINGS.map((leaves) => stacks[stackFor(game, leaves)]?.[0] ?? 0);

  const calendarAt = players.length * SEAT_FLAGS;
  const numbersAt = calendarAt + FLAGS.calendar;
  const sharedAt = numbersAt + players.length * SEAT_UNITS.length;
  const inputs = new Float32Array(sharedAt + SHARED_UNITS.length);
  /** @type {(numbers: number[], units: number[], start: number) => void} */
  const scale = (numbers, units, start) => {
    for (let at = 0; at < units.length; at++) inputs[start + at] = numbers[at] / units[at];
  };

  for (const [later, seat] of seatsOf(game).entries()) {
    const waiting = game.phase === "play" && later > 0 && order + later < players.length;
    const { flags, numbers } = describeSeat(game, seat, { lights, tokens, waiting });
    for (const flag of flags) inputs[later * SEAT_FLAGS + flag] = 1;
    scale(numbers, SEAT_UNITS, numbersAt + later * SEAT_UNITS.length);
  }
  inputs[calendarAt + left] = 1;
  inputs[calendarAt + FLAGS.order + order] = 1;
  inputs[calendarAt + FLAGS.shade_blocks] = Number(rules.shade_blocks);
  inputs[calendarAt + FLAGS.last_light] = Number(rules.last_light);
  scale([...tokens, ...RINGS.map((leaves) => stacks[leaves].length), left], SHARED_UNITS, sharedAt);
  return inputs;
}
