// Times the bots' turns in a page: through their worker, or with its code on the page's own thread.

import { Bots } from "../../static/bots/bots.js";
import { WEIGHTS } from "../../static/bots/numbers.js";
import { chooseTurn } from "../../static/bots/player.js";
import { readNetwork } from "../../static/bots/weights.js";
import { fileUrl } from "../../static/browser/site.js";

const bots = new Bots();
let network;

async function download({ players }) {
  const response = await fetch(fileUrl(WEIGHTS[players.length]));
  return readNetwork(new Uint8Array(await response.arrayBuffer()));
}

const THREADS = {
  worker: (game, level, seed) => bots.turn(game, level, seed),
  page: (game, level, seed) => chooseTurn(game, level, seed, () => (network ??= download(game))),
};

/** The games must all have the same number of players. */
export async function time(turns, thread) {
  const times = [];
  for (const [seed, [level, game]] of turns.entries()) {
    const began = performance.now();
    await THREADS[thread](game, level, seed);
    times.push(performance.now() - began);
  }
  return times;
}
