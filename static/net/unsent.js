/** The moves that the server does not have yet: when they are late, and a warning on leaving. */

/** @typedef {import("./outbox.js").Entry} Entry */

/** Longer than a move takes on a fair connection, so that the mark does not flicker. */
const LATE = 800;

/** @param {BeforeUnloadEvent} event */
function warn(event) {
  event.preventDefault();
  event.returnValue = true;
}

export class Unsent {
  /** @type {Entry[]} */
  moves = [];
  late = false;
  #timer = 0;
  #becameLate;

  /** @param {() => void} becameLate */
  constructor(becameLate) {
    this.#becameLate = becameLate;
  }

  /** @type {(moves: Entry[]) => boolean} whether they differ from those before */
  update(moves) {
    const before = this.moves;
    if (moves.length === before.length && moves.every((move, at) => move === before[at]))
      return false;
    this.moves = moves;
    if (moves.length === 0) {
      clearTimeout(this.#timer);
      this.late = false;
      removeEventListener("beforeunload", warn);
    } else if (before.length === 0) {
      this.#timer = setTimeout(() => {
        this.late = true;
        this.#becameLate();
      }, LATE);
      addEventListener("beforeunload", warn);
    }
    return true;
  }
}
