// A bot that plays in the style of a level, as in the engine's `_player.py`. It knows no handicaps.

import { randomLcg, randomNormal } from "d3-random";
import { gameKey } from "../rules/play.js";
import { newcomer } from "./habits.js";
import { finalScores, learned } from "./network.js";
import { OPENING_NOISE, STYLES } from "./numbers.js";
import { cheapestOrder } from "./order.js";
import { bestTurns } from "./turns.js";
import { roundsLeft } from "./view.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {() => Promise<import("./weights.js").Network>} Loader gives the game's network */

/** @type {(game: Game, seed: number) => () => number} one seed gives other luck in each position */
function luck(game, seed) {
  // The hash is FNV-1a.
  let hash = 0x811c9dc5;
  for (const letter of seed + gameKey(game))
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x1000193);
  return randomLcg(hash >>> 0);
}

/**
 * A judge for one turn: `share` of it a newcomer's, and the rest the network's.
 * @type {(game: Game, share: number, random: () => number, load: Loader) => Promise<import("./network.js").Judge>}
 */
export async function judgeFor(game, share, random, load) {
  if (roundsLeft(game) === 0) return finalScores;
  if (share === 1) return newcomer(random);
  const network = learned(await load());
  if (share === 0) return network;
  const habit = newcomer(random);
  return (after) => {
    const scores = network(after);
    return habit(after).map((score, later) => score * share + scores[later] * (1 - share));
  };
}

/** @type {(game: Game, level: string, seed: number, load: Loader) => Promise<string[]>} */
export async function chooseTurn(game, level, seed, load) {
  if (!Object.hasOwn(STYLES, level)) throw new Error(`${level} does not play in the browser.`);
  if (game.phase === "over") throw new Error("The game is over.");
  const [style, random] = [STYLES[level], luck(game, seed)];
  const turns = bestTurns(game, style.turns, await judgeFor(game, style.newcomer, random, load));
  if (game.phase === "play") return [...cheapestOrder(game, turns[0].actions), "end"];
  const noise = randomNormal.source(random)(0, OPENING_NOISE);
  const leads = turns.map(({ lead }) => lead + noise());
  return turns[leads.indexOf(Math.max(...leads))].actions;
}
