/** One guest's unanswered commands at one table, in order. It knows no socket and no browser. */

import { act, gameKey, undo } from "../rules/play.js";

/** @typedef {import("../api/types.js").View} View */
/** @typedef {import("../rules/types.js").State} State */
/** @typedef {{type: "act", actions: string[]} | {type: "undo"}} Move */
/** @typedef {(import("../api/types.js").Command | Move) & {step?: number}} Command */
/** @typedef {{type: string, code?: string, details?: Record<string, any>}} Answer */

/**
 * @typedef {object} Entry
 * @property {Command & {id: string}} command
 * @property {number} order
 * @property {number} step the step that was on screen
 * @property {number} [until] for a phrase, when it is no longer worth sending
 * @property {string} [seen] for a move, the `gameKey` of the position that it was chosen in
 * @property {Answer} [answer] stored for a moment before the entry goes, so that other tabs hear it
 *
 * @typedef {object} Store shared by the tabs; each entry has its own key, so none overwrites another
 * @property {() => Entry[]} all
 * @property {(id: string, entry: Entry | null) => void} put
 *
 * @typedef {{refusal: Answer, moves: number}} Dropped a refusal that no caller is waiting for
 */

const MOVED_ON = { type: "refused", code: "stale_step" };
const PHRASE_LATE = { type: "refused", code: "phrase_late" };
/** After this, "One moment" or "Oops" would be taken for a remark on something else. */
const PHRASE_KEEPS = 20_000;

/** `crypto.randomUUID` is withheld over plain HTTP; `getRandomValues` is not. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
}

export const isMove = (/** @type {Entry} */ { command }) =>
  command.type === "act" || command.type === "undo";

/**
 * A view's game with unsent moves on top.
 * `blocked` says that a move no longer fits. It will be dropped, so nothing may be built on it.
 * @type {(view: View, moves: Entry[]) => State & {blocked: boolean}}
 */
export function predict({ game, log, step }, moves) {
  let state = /** @type {State} */ ({ game, log });
  const earlier = [];
  for (const [index, move] of moves.entries()) {
    const fits = move.step === step + index && move.seen === gameKey(state.game);
    if (!fits) return { ...state, blocked: true };
    if (move.command.type === "undo") state = earlier.pop() ?? undo(state);
    else if (move.command.type === "act") {
      earlier.push(state);
      state = act(state, move.command.actions);
    }
  }
  return { ...state, blocked: false };
}

export class Outbox {
  /** @type {Entry[]} */
  entries = [];
  /** This page's own commands, other than moves. @type {Map<string, (answer: Answer) => void>} */
  #callers = new Map();
  /** Commands that another open tab is sending. @type {Set<string>} */
  #leftToOthers = new Set();
  #store;
  #dropped;

  /**
   * @param {Store} store
   * @param {(dropped: Dropped) => void} dropped
   */
  constructor(store, dropped) {
    this.#store = store;
    this.#dropped = dropped;
  }

  /** The moves that a view does not have yet. */
  unsent(/** @type {View} */ { step, result }) {
    return result ? [] : this.entries.filter((entry) => isMove(entry) && entry.step >= step);
  }

  /**
   * @param {Command} command a move is given its step here
   * @param {View} view
   * @param {{seen?: string, answered?: (answer: Answer) => void}} [options]
   */
  add(command, view, { seen, answered } = {}) {
    const step = Number(command.step ?? view.step + this.unsent(view).length);
    const order = (this.entries.at(-1)?.order ?? 0) + 1;
    /** @type {Entry} */
    const entry = { command: { id: newId(), ...command }, order, step, seen };
    if (isMove(entry)) entry.command.step = step;
    if ("phrase" in command) entry.until = Date.now() + PHRASE_KEEPS;
    if (answered) this.#callers.set(entry.command.id, answered);
    // The server keeps no record of a point, so a second tab would repeat it.
    if (command.type !== "point") this.#store.put(entry.command.id, entry);
    this.#insert(entry);
    this.#leftToOthers.clear();
  }

  /** Take on all that is stored: the tab that made it may be gone. */
  adopt() {
    for (const entry of this.#store.all()) this.hear(entry);
    this.#leftToOthers.clear();
  }

  /** Another tab has stored an entry. */
  hear(/** @type {Entry} */ entry) {
    if (entry.answer) this.#remove(entry.command.id, entry.answer);
    else if (!this.#find(entry.command.id)) {
      this.#insert(entry);
      this.#leftToOthers.add(entry.command.id);
    }
  }

  /**
   * The command to send now, after dropping what the game has moved past. A move goes out only
   * once the one before is acknowledged, and only into the position that it was chosen in.
   * @param {View} view
   * @param {boolean} [current] the server has just confirmed that `view` is its latest
   * @returns {Entry | undefined}
   */
  next(view, current = false) {
    const [first] = this.entries;
    // Moves wait out a pause. Other commands pass them, or nobody could resume.
    const waits = view.paused && first && isMove(first) && first.step === view.step;
    const entry = waits ? this.entries.find((other) => !isMove(other)) : first;
    if (!entry || this.#leftToOthers.has(entry.command.id)) return undefined;
    // Another tab had the last move's ack, and its patch is still on the way here.
    if (isMove(entry) && entry.step > view.step && !current) return undefined;
    const late = Date.now() > (entry.until ?? Infinity);
    if (!late && !this.#outdated(entry, view)) return entry;
    this.settle(entry.command.id, late ? PHRASE_LATE : MOVED_ON);
    return this.next(view, current);
  }

  /** @type {(id: string, answer: Answer) => void} */
  settle(id, answer) {
    const entry = this.#find(id);
    if (entry) this.#remove(id, answer, () => this.#store.put(id, { ...entry, answer }));
  }

  /** @type {(entry: Entry, view: View) => boolean} */
  #outdated(entry, { step, game }) {
    const { command, seen } = entry;
    // An earlier page's "resign" must not strike a game that has gone on elsewhere since.
    if (!isMove(entry))
      return entry.step < step && command.type !== "chat" && !this.#callers.has(command.id);
    // A move for a past step cannot be played. Only its answer tells whether it already was.
    if (entry.step < step) return false;
    return entry.step > step || seen !== (game && gameKey(game));
  }

  /** @type {(id: string, answer: Answer, tellOthers?: () => void) => void} */
  #remove(id, answer, tellOthers) {
    const entry = this.#find(id);
    const refused = answer.type !== "ack";
    // The moves behind a refused one were chosen in positions that never came.
    const broken = entry && refused && isMove(entry);
    const moves = broken ? this.entries.slice(this.entries.indexOf(entry)).filter(isMove) : [];
    this.entries = this.entries.filter((other) => other !== entry && !moves.includes(other));
    // They go first, so that no tab finds them stored without it.
    for (const { command } of moves.slice(1)) this.#store.put(command.id, null);
    tellOthers?.();
    this.#store.put(id, null);

    const caller = this.#callers.get(id);
    this.#callers.delete(id);
    if (caller) caller(answer);
    else if (entry && refused && (tellOthers || broken) && answer !== PHRASE_LATE)
      this.#dropped({ refusal: answer, moves: moves.length });
  }

  #find(/** @type {string} */ id) {
    return this.entries.find(({ command }) => command.id === id);
  }

  #insert(/** @type {Entry} */ entry) {
    this.entries = [...this.entries, entry].sort((a, b) => a.order - b.order);
  }
}
