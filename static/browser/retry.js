/** Trying a failed load again until it works, with a note on screen meanwhile. */

/** index.html has the note and its first text, for when no catalogue could be loaded. */
const note = /** @type {HTMLElement} */ (document.getElementById("load-note"));

/** @param {string} text in the reader's language */
export function showFailuresAs(text) {
  note.textContent = text;
}

let failing = 0;

function drawNote() {
  note.hidden = failing === 0;
  if (note.hidden) return;
  // A modal dialog covers everything outside it.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const parent = dialog ?? document.querySelector(".troubles") ?? document.body;
  if (note.parentNode !== parent) parent.append(note);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(error: unknown) => boolean} [isTemporary]  other errors are thrown on
 * @returns {Promise<T>}
 */
export async function keepTrying(attempt, isTemporary = () => true) {
  let failures = 0;
  try {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!isTemporary(error)) throw error;
      }
      if (failures++ === 0) failing++;
      drawNote();
      // Spread out, so that a crowd does not return at once.
      await pause(Math.min(500 * 2 ** failures, 4000) * (0.75 + Math.random() / 2));
    }
  } finally {
    if (failures > 0) {
      failing--;
      drawNote();
    }
  }
}
