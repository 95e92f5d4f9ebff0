// A player's practice as this browser has it: what the server last said, and what it has yet to hear.

import { onStored, recall, remember } from "../browser/storage.js";
import { dayNumber } from "./puzzles.js";

/** @typedef {import("../api/types.js").Schemas} Schemas */
/** @typedef {import("./puzzles.js").Solve} Solve */
/**
 * @typedef {object} Unsent
 * @property {(Solve & {actions: string[]})[]} solves
 * @property {Schemas["PracticeGame"][]} games
 * @property {{table: string, ply: number}[]} found
 */
/**
 * @typedef {object} Heard
 * @property {number} ahead  how far the server's clock is ahead of this device's
 * @property {Solve[]} solves
 * @property {Schemas["CostlyGame"][]} costly
 */

const changes = new EventTarget();

/** Also of those in another tab. @type {(listener: () => void, signal?: AbortSignal) => void} */
export function onPracticeChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  onStored("practice.", listener, { signal });
}

/** @type {(key: string, value: unknown) => void} */
export function keep(key, value) {
  remember(`practice.${key}`, value);
  changes.dispatchEvent(new Event("change"));
}

/** @returns {Heard} */
export const heard = () => recall("practice.heard", { ahead: 0, solves: [], costly: [] });

/** @returns {Unsent} */
export const unsent = () => ({
  solves: [],
  games: [],
  found: [],
  ...recall("practice.unsent", {}),
});

/** @type {<K extends keyof Unsent>(kind: K, change: (entries: Unsent[K]) => Unsent[K]) => void} */
export function changeUnsent(kind, change) {
  const all = { ...unsent(), [kind]: change(unsent()[kind]) };
  keep("unsent", Object.values(all).flat().length > 0 ? all : null);
}

/** By the server's clock, so that a device's wrong date gives no other puzzle. */
export const now = () => Date.now() + heard().ahead;

/** The latest of each puzzle. */
export const solves = () => [
  ...new Map([...heard().solves, ...unsent().solves].map((each) => [each.puzzle, each])).values(),
];

/** @type {(id: string, isTodays: boolean) => Solve | undefined} the day's is to be solved that day */
export const solveOf = (id, isTodays) =>
  solves().find(
    ({ puzzle, solved_at }) =>
      puzzle === id && (!isTodays || dayNumber(solved_at) === dayNumber(now())),
  );

/** @typedef {{misses: number, hints: number}} Effort */

/** @returns {Record<string, Effort | undefined>} */
const efforts = () => recall("practice.efforts", {});

/** @type {(id: string) => Effort} at an unsolved puzzle, which a reload must not undo */
export const effortAt = (id) => efforts()[id] ?? { misses: 0, hints: 0 };

/** @type {(id: string, effort?: Effort) => void} */
export const noteEffort = (id, effort) => keep("efforts", { ...efforts(), [id]: effort });

/** More than a whole game takes. */
const ROOM = 30_000;

/** False where storage is blocked or full. */
export function hasRoom() {
  try {
    localStorage.setItem("room", "x".repeat(ROOM));
    localStorage.removeItem("room");
    return true;
  } catch {
    return false;
  }
}
