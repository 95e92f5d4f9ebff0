/** Phrases that one tap sends, and that everyone reads in their own language. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";

/** @typedef {import("../api/types.js").ChatMessage} ChatMessage */
/** @typedef {NonNullable<ChatMessage["phrase"]>} Phrase */

/** @type {Record<Phrase, string>} */
const EMOJI = {
  hello: "👋",
  good_luck: "🍀",
  well_played: "👏",
  wow: "😮",
  oops: "🙈",
  one_moment: "⏳",
  thanks: "🙏",
  good_game: "🤝",
};

export const PHRASES = /** @type {Phrase[]} */ (Object.keys(EMOJI));

/** What a line says, in the reader's language. @param {ChatMessage} message */
export const wordsOf = ({ phrase, text }) => (phrase ? t(`phrase.${phrase}`) : text);

/** With a phrase's emoji. @param {ChatMessage} message */
export const shownWords = (message) =>
  message.phrase ? `${EMOJI[message.phrase]} ${wordsOf(message)}` : wordsOf(message);

/** @type {(phrase: Phrase, onclick: () => unknown, disabled?: boolean) => HTMLElement} */
export function phraseButton(phrase, onclick, disabled) {
  const words = t(`phrase.${phrase}`);
  // Its words are hidden where there is little room.
  const named = { title: words, "aria-label": words };
  return h(
    "button",
    { type: "button", class: "button phrase", ...named, onclick, disabled },
    h("span", { class: "emoji", "aria-hidden": true }, EMOJI[phrase]),
    h("span", { class: "phrase-words" }, words),
  );
}
