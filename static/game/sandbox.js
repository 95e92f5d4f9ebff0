// A game that lives in this page alone. It steps with the patches of the engine's offers.

import { played } from "./moves.js";

export class Sandbox {
  #states;
  #changed;

  /**
   * @param {import("./moves.js").State} start
   * @param {() => void} changed
   */
  constructor(start, changed) {
    this.#states = [start];
    this.#changed = changed;
  }

  get state() {
    return this.#states[this.#states.length - 1];
  }

  get canUndo() {
    return this.#states.length > 1;
  }

  /** @param {import("./types.js").Offer} offer */
  act(offer) {
    this.#states.push(played(this.state, offer));
    this.#changed();
  }

  undo() {
    if (this.canUndo) this.#states.pop();
    this.#changed();
  }
}
