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
      canUndo: this.#states.length > 1,
      result: this.finished ? { reason: "completed", winners: game.winners } : null,
    };
  }

  /** For whichever seat is on turn. @param {{actions: string[]}} offer */
  act({ actions }) {
    this.#states.push(act(this.state, actions));
    this.#changed();
  }

  undo() {
    if (this.#states.length > 1) this.#states.pop();
    this.#changed();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}
