/** Short notes that go away by themselves, one at a time. */

import { isRefusal } from "../api/http.js";
import { h, topLayer } from "../browser/dom.js";
import { refusalText } from "../i18n/translate.js";
import { announce, raiseAnnouncer } from "./announce.js";

const MOST_WAITING = 3;
/** How long a note stays once another waits behind it. */
const HURRIED = 1200;

const shelf = h("div", { class: "toasts", "aria-hidden": true, onclick: nextToast });
/** @type {HTMLElement[]} */
let waiting = [];
let timer = 0;

/** A modal dialog covers everything outside it, so toasts move into the topmost one. */
export function raiseToasts() {
  const layer = topLayer();
  // At a game they take the dial's room, and so cover neither the bar nor the cards.
  const place = layer.querySelector(".surface") ?? layer;
  if (shelf.parentNode !== place) place.prepend(shelf);
  raiseAnnouncer();
}

/** Put the note that shows away. */
export function nextToast() {
  const note = waiting.shift();
  shelf.replaceChildren(...(note ? [note] : []));
  clearTimeout(timer);
  const reading = 2500 + (note?.textContent?.length ?? 0) * 50;
  if (note) timer = setTimeout(nextToast, waiting.length ? reading / 2 : reading);
}

/**
 * Show a note, and have it read aloud. An error goes ahead of the others.
 * @param {string} text
 * @param {"info" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  raiseToasts();
  announce(text);
  const note = h("p", { class: `toast ${kind}` }, text);
  const shown = shelf.firstElementChild;
  waiting = waiting.filter((old) => old.textContent !== text).slice(1 - MOST_WAITING);
  if (!shown || kind === "error" || shown.textContent === text) {
    waiting.unshift(note);
    nextToast();
  } else if (waiting.push(note) === 1 && !shown.matches(".error")) {
    clearTimeout(timer);
    timer = setTimeout(nextToast, HURRIED);
  }
}

/**
 * Explain a refusal: `connection.send(command).catch(toastRefusal)`. Other errors are thrown on.
 * @param {unknown} error
 */
export function toastRefusal(error) {
  if (!isRefusal(error)) throw error;
  toast(refusalText(error), "error");
}
