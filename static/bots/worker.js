// The worker behind bots.js, which is packed on its own.

import { chooseTurn } from "./player.js";
import { readNetwork } from "./weights.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {{id: number, game: Game, level: string, seed: number, weights: string}} Question */
/** @typedef {{id: number, actions: string[]} | {id: number, error: string}} Answer */

// A server that is asleep neither answers nor refuses.
const PATIENCE_MS = 60_000;

/** By address. @type {Map<string, Promise<import("./weights.js").Network>>} */
const networks = new Map();

async function download(/** @type {string} */ url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return readNetwork(new Uint8Array(await response.arrayBuffer()));
}

function networkAt(/** @type {string} */ url) {
  const network = networks.get(url) ?? download(url);
  networks.set(url, network);
  network.catch(() => networks.delete(url));
  return network;
}

addEventListener("message", async (/** @type {MessageEvent<Question>} */ { data }) => {
  const { id, game, level, seed, weights } = data;
  try {
    postMessage({ id, actions: await chooseTurn(game, level, seed, () => networkAt(weights)) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
});
