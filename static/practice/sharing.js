// Telling friends of a solved puzzle, without giving it away.

import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { copy, PREVIEW, publicAddress } from "../share/links.js";
import { effortSigns, effortText } from "./words.js";

let base = location.origin + root;

/** Ahead of the tap: a browser opens its share sheet only at once, and the server may be asleep. */
export const learnAddress = () =>
  publicAddress().then(
    (address) => {
      ({ base } = address);
    },
    () => {},
  );

/** @type {(solve: import("./puzzles.js").Solve, isTodays: boolean) => Promise<void>} */
export async function shareSolve(solve, isTodays) {
  const what = t(isTodays ? "puzzle.share.daily" : "puzzle.share.any");
  const text = `${what} ${effortSigns(solve)} ${effortText(solve)}\n${base}/practice${PREVIEW}#puzzle/${solve.puzzle}`;
  // Closing the share sheet rejects, and is no fault.
  await (navigator.share ? navigator.share({ text }).catch(() => {}) : copy(text));
}
