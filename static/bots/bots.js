// The bots that play without the server. They think in a worker, so the page stays quick.

import { fileUrl } from "../browser/site.js";
import { STYLES, WEIGHTS } from "./numbers.js";

/** @typedef {import("../api/types.js").Level} Level */
/** @typedef {import("./worker.js").Answer} Answer */

const WORKER = "packed/bots.js";

/** All that the bots need, as `fileUrl` takes it. */
export const BOT_FILES = [WORKER, ...Object.values(WEIGHTS)];

/** Weakest first. */
export const LOCAL_LEVELS = /** @type {Level[]} */ (Object.keys(STYLES));

export class Bots {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, {resolve: (actions: string[]) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  #asked = 0;

  /**
   * The rest of the turn, up to its "end" or its placement. A seed gives the same turn in the same
   * position. It rejects if a file cannot be loaded, and the next call tries afresh.
   * @param {import("../rules/types.js").Game} game
   * @param {Level} level
   * @param {number} seed
   * @returns {Promise<string[]>}
   */
  turn(game, level, seed) {
    return new Promise((resolve, reject) => {
      const id = this.#asked++;
      const weights = fileUrl(WEIGHTS[game.players.length]);
      this.#worker ??= this.#start();
      this.#worker.postMessage({ id, game, level, seed, weights });
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** Pending turns reject with an `AbortError`. */
  close() {
    this.#stop(new DOMException("The bots were closed.", "AbortError"));
  }

  #start() {
    const worker = new Worker(fileUrl(WORKER));
    worker.onmessage = ({ data }) => this.#settle(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#stop(new Error(event.message ?? `${WORKER} is missing.`));
    };
    return worker;
  }

  #settle(/** @type {Answer} */ answer) {
    const call = this.#pending.get(answer.id);
    this.#pending.delete(answer.id);
    if ("actions" in answer) call?.resolve(answer.actions);
    else call?.reject(new Error(answer.error));
  }

  #stop(/** @type {Error} */ error) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}
