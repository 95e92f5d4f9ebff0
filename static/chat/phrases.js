/** Phrases that one tap sends, and that everyone reads in their own language. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { pathIcon, ring } from "../ui/icons.js";

/** @typedef {import("../api/types.js").ChatMessage} ChatMessage */
/** @typedef {NonNullable<ChatMessage["phrase"]>} Phrase */

const FACE = ring(12, 12, 9.5);
const EYES = "M9 9v1M15 9v1";

/** Drawn, since a television may have no emoji. @type {Record<Phrase, string>} */
const SIGNS = {
  hello: `${FACE}${EYES}M8 14c2 3.5 6 3.5 8 0`,
  good_luck: `${ring(12, 6, 3.5)}${ring(6.5, 12.5, 3.5)}${ring(17.5, 12.5, 3.5)}M12 11q1 7-2 11`,
  well_played: "M3 11h4v10H3zM7 11l4-8c3 0 3 3 2 7h6q2 0 2 2l-2 8q0 1-2 1H7",
  wow: `${FACE}${EYES}${ring(12, 15.5, 2)}`,
  oops: `${FACE}${EYES}M7.5 16l2.25-1.5L12 16l2.25-1.5L16.5 16`,
  one_moment: "M5 3h14M5 21h14M7 3c0 10 10 8 10 18M17 3c0 10-10 8-10 18",
  thanks: "M12 21C-6 10 6-2 12 7c6-9 18 3 0 14",
  good_game: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3q0 6 4 6M17 5h4q0 6-4 6M12 14v6M7 21h10",
};

export const PHRASES = /** @type {Phrase[]} */ (Object.keys(SIGNS));

const sign = (/** @type {Phrase} */ phrase) =>
  h("span", { class: "phrase-sign" }, pathIcon(SIGNS[phrase]));

/** What a line says, in the reader's language. @param {ChatMessage} message */
export const wordsOf = ({ phrase, text }) => (phrase ? t(`phrase.${phrase}`) : text);

/** With a phrase's sign. @param {ChatMessage} message */
export const shownWords = (message) =>
  h("span", null, message.phrase && [sign(message.phrase), " "], wordsOf(message));

/** @type {(phrase: Phrase, onclick: () => unknown, disabled?: boolean) => HTMLElement} */
export function phraseButton(phrase, onclick, disabled) {
  const words = t(`phrase.${phrase}`);
  // Its words are hidden where there is little room.
  const named = { title: words, "aria-label": words };
  return h(
    "button",
    { type: "button", class: "button phrase", ...named, onclick, disabled },
    sign(phrase),
    h("span", { class: "phrase-words" }, words),
  );
}
