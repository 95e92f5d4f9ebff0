// A table that lives in this page alone.

import { act } from "../rules/play.js";

/** @typedef {import("./types.js").Table} Table */

/** @implements {Table} */
export class LocalTable {
  id = "local";
  #states;
  #seats;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {import("../rules/types.js").State} start
   * @param {() => import("./types.js").Frame["seats"]} seats
   * @param {number[]} own
   */
  constructor(start, seats, own) {
    this.#states = [start];
    this.#seats = seats;
    this.own = own;
  }

  get state() {
    return this.#states[this.#states.length - 1];
  }

  get finished() {
    return this.state.game.phase === "over";
  }

  /** @returns {import("./types.js").Frame} */
  frame() {
    const { game, log } = this.state;
    const onTurn = this.own.find((seat) => seat === game.turn);
    return {
      game,
      log,
      seats: this.#seats(),
      me: onTurn ?? this.own[0] ?? null,
      canAct: onTurn !== undefined,
      canUndo: this.#beforeOwnAct() >= 0,
      result: this.finished ? { reason: "completed", winners: game.winners } : null,
    };
  }

  /** For whichever seat is on turn. @param {{actions: string[]}} offer */
  act({ actions }) {
    this.#states.push(act(this.state, actions));
    this.#changed();
  }

  /** The last act from this screen, with what others have done since. */
  undo() {
    if (this.#beforeOwnAct() >= 0) this.#states.length = this.#beforeOwnAct() + 1;
    this.#changed();
  }

  /** @param {string[][]} acts from the start */
  restart(acts = []) {
    this.#states.length = 1;
    for (const actions of acts) this.#states.push(act(this.state, actions));
    this.#changed();
  }

  #beforeOwnAct() {
    const ownTurn = this.#states.map(({ game }) => this.own.includes(game.turn ?? -1));
    return ownTurn.slice(0, -1).lastIndexOf(true);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}
