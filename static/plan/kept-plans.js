// A person's plans at a table. The server keeps them, and this browser the changes that it has yet to hear of.

import { api, isRefusal, PASSING } from "../api/http.js";
import { recall, remember } from "../browser/storage.js";

/** @typedef {import("../api/types.js").Schemas["Plan"]} Plan */
/** @typedef {Plan & {table: string}} Unsent */

const MOST_UNSENT = 20;
const TRY_AGAIN = 4000;

const allUnsent = () => recall("plans", /** @type {Unsent[]} */ ([]));

export class KeptPlans {
  /** By seat. @type {Map<number, Plan>} */
  #plans = new Map();
  /** One request at a time, so that the last change is the one that stays. */
  #latest = Promise.resolve();
  #retry = 0;
  #changed;
  #table;

  /**
   * @param {import("../net/connection.js").TableConnection} connection
   * @param {() => void} changed  by another device
   */
  constructor(connection, changed) {
    this.#table = connection.id;
    this.#changed = changed;
    for (const plan of this.#unsent) this.#plans.set(plan.seat, plan);
    const look = () => !document.hidden && connection.view.status === "playing" && this.#sync(true);
    document.addEventListener("visibilitychange", look);
    addEventListener("focus", look);
    connection.on("view", ({ view, previous }) => {
      const { turn } = view.game ?? {};
      const mine = view.seats[turn ?? -1]?.guest === connection.me;
      // In a live game, nobody has the time to go to another device.
      if (mine && turn !== previous?.game?.turn && view.options.pace.kind === "slow") look();
    });
    this.#sync(true);
  }

  get any() {
    return [...this.#plans.values()].some(({ actions }) => actions.length > 0);
  }

  /** @type {(seat: number, round: number) => Plan | undefined} */
  find(seat, round) {
    const plan = this.#plans.get(seat);
    return plan?.round === round ? plan : undefined;
  }

  /** @param {Plan} plan */
  keep(plan) {
    this.#plans.set(plan.seat, plan);
    const others = allUnsent().filter((old) => old.table !== this.#table || old.seat !== plan.seat);
    remember("plans", [...others, { ...plan, table: this.#table }].slice(-MOST_UNSENT));
    this.#sync(false);
  }

  get #unsent() {
    return allUnsent().filter(({ table }) => table === this.#table);
  }

  /** @param {boolean} read */
  #sync(read) {
    clearTimeout(this.#retry);
    this.#latest = this.#latest.then(async () => {
      try {
        for (const plan of this.#unsent) await this.#send(plan);
        if (read) await this.#read();
      } catch (error) {
        if (!isRefusal(error)) throw error;
        if (PASSING.includes(error.code))
          this.#retry = setTimeout(() => this.#sync(true), TRY_AGAIN);
      }
    });
  }

  /** One that is refused is for a turn that is over. @param {Unsent} plan */
  async #send(plan) {
    const { table, seat, round, actions, on_timeout } = plan;
    await api("PUT", `/tables/${table}/plans/${String(seat)}`, {
      round,
      actions,
      on_timeout,
    }).catch((error) => {
      if (!isRefusal(error) || PASSING.includes(error.code)) throw error;
    });
    const sent = JSON.stringify(plan);
    remember(
      "plans",
      allUnsent().filter((each) => JSON.stringify(each) !== sent),
    );
  }

  async #read() {
    const before = JSON.stringify([...this.#plans.values()]);
    const { plans } = await api("GET", `/tables/${this.#table}/plans`);
    // What was planned meanwhile is newer than the answer.
    if (before !== JSON.stringify([...this.#plans.values()])) return;
    this.#plans = new Map([...plans, ...this.#unsent].map((plan) => [plan.seat, plan]));
    if (before !== JSON.stringify([...this.#plans.values()])) this.#changed();
  }
}
