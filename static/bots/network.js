// The learned evaluation, as in the engine's `_network.py`.

import { piecesOf, play, sum } from "../rules/play.js";
import { inputsOf } from "./features.js";
import { OUTPUT_POINTS, RIVALRY, STAGE, STAGES, TIE_BREAK } from "./numbers.js";
import { roundsLeft, seatsOf } from "./view.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("./weights.js").Network} Network */

/**
 * Each seat's final score, give or take a constant, if the turn ends here. The seat on turn is first.
 * @typedef {(game: Game) => number[]} Judge
 */

/** @type {(weights: Float32Array, inputs: Float32Array) => Float32Array} most inputs are zero */
function firstLayer(weights, inputs) {
  const units = new Float32Array(weights.length / inputs.length);
  for (let input = 0; input < inputs.length; input++) {
    const value = inputs[input];
    if (value === 0) continue;
    const row = input * units.length;
    for (let unit = 0; unit < units.length; unit++) units[unit] += value * weights[row + unit];
  }
  return units;
}

/** @type {(weights: Float32Array, biases: Float32Array, stage: number, below: Float32Array) => Float32Array} */
function upperLayer(weights, biases, stage, below) {
  const units = new Float32Array(biases.length / STAGES);
  for (let unit = 0; unit < units.length; unit++) {
    const row = stage * units.length + unit;
    let total = biases[row];
    for (let at = 0; at < below.length; at++) total += weights[row * below.length + at] * below[at];
    units[unit] = total;
  }
  return units;
}

const rectified = (/** @type {Float32Array} */ units) => units.map((unit) => Math.max(unit, 0));

/** @type {Judge} the points that each seat has collected */
export const tokenPoints = (game) => seatsOf(game).map((seat) => sum(game.players[seat].tokens));

/** @type {(network: Network) => Judge} for any round but the last */
export const learned = (network) => (game) => {
  const stage = STAGE[roundsLeft(game)];
  const first = rectified(firstLayer(network.first, inputsOf(game)));
  const second = rectified(upperLayer(network.second, network.second_bias, stage, first));
  const toCome = upperLayer(network.last, network.last_bias, stage, second);
  return tokenPoints(game).map((points, later) => points + OUTPUT_POINTS * toCome[later]);
};

/** @type {Judge} for the last round: the result if everyone passes */
export function finalScores(game) {
  let end = game;
  while (end.phase !== "over") end = play(end, "end");
  return seatsOf(game).map((seat) => end.players[seat].score + TIE_BREAK * piecesOf(end, seat));
}

/** What the seat on turn plays for: its points ahead of its rivals, the best of them counting most. */
export function lead(/** @type {number[]} */ [own, ...rivals]) {
  const threats = rivals.map((rival) => Math.exp((rival - own) / RIVALRY));
  return -RIVALRY * Math.log(sum(threats) / rivals.length);
}
