/** A phrase shows for a moment by its sender's card. */

import { h, patch, topLayer } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { identify } from "../seats/speaker.js";
import { announce } from "../ui/announce.js";
import { toast } from "../ui/toast.js";
import { shownWords, wordsOf } from "./phrases.js";

const STAYS = 4000;
const EDGE = 2;

/** How to take away the bubble of each seat, by its id. @type {Map<number, () => void>} */
const shown = new Map();

/** What stands for a seat on screen: its card, or its place in a lobby. */
function cardOf(/** @type {number} */ index) {
  if (topLayer() !== document.body) return undefined;
  const cards = document.querySelectorAll(`[data-seat="${index}"]`);
  const frame = document.querySelector(".table-main")?.getBoundingClientRect();
  return [...cards].find((card) => {
    const { top, bottom, height } = card.getBoundingClientRect();
    return frame && height > 0 && top >= frame.top - EDGE && bottom <= frame.bottom + EDGE;
  });
}

/** The layout has the card say where there is room. @type {(bubble: HTMLElement, card: Element) => void} */
function place(bubble, card) {
  const style = getComputedStyle(card);
  const box = card.getBoundingClientRect();
  patch(bubble, "data-side", style.getPropertyValue("--bubble").trim());
  bubble.style.fontSize = style.fontSize;
  for (const name of /** @type {const} */ (["left", "top", "width", "height"]))
    bubble.style[name] = `${box[name]}px`;
}

/**
 * Without a card in sight, as for a spectator or at the end, it is a passing note with their name.
 * @param {import("./chat.js").Chat} chat
 * @param {import("../api/types.js").ChatMessage} message
 */
export function showPhrase(chat, message) {
  const { connection } = chat;
  const { seat } = identify(connection, message);
  const find = () => cardOf(connection.view.seats.findIndex(({ id }) => id === seat?.id));
  const said = (/** @type {string} */ text) => t("labelled", { label: chat.nameOf(message), text });
  const inSheet = topLayer().matches(".chat-dialog");
  if (!find() && !inSheet) return toast(said(wordsOf(message)));
  announce(said(wordsOf(message)));
  if (!seat) return;

  const bubble = h(
    "div",
    { class: `bubble ${seat.species}`, "aria-hidden": true },
    h("p", null, shownWords(message)),
  );
  let frame = 0;
  /** Cards move when a notice comes, a lobby scrolls or the game ends. */
  function follow() {
    const card = find();
    bubble.toggleAttribute("hidden", !card);
    if (card) place(bubble, card);
    frame = requestAnimationFrame(follow);
  }
  function remove() {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    bubble.remove();
  }
  const timer = setTimeout(remove, STAYS);
  shown.get(seat.id)?.();
  shown.set(seat.id, remove);
  follow();
  document.body.append(bubble);
}
