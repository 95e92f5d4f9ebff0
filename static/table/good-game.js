/** "Good game", at hand beside the results until it has been said. */

import { h } from "../browser/dom.js";
import { phraseButton } from "../chat/phrases.js";
import { isSeated } from "../seats/roles.js";
import { keepDrawn } from "../ui/table-binding.js";

/** @param {import("../chat/chat.js").Chat} chat */
export function goodGame(chat) {
  const { connection } = chat;
  const place = h("div", { class: "good-game", "data-own": true });
  const redraw = keepDrawn(connection, place, () => {
    const { view, me } = connection;
    const rivals = view.seats.some(({ guest }) => guest && guest !== me);
    const said = chat.messages.some(
      ({ guest, phrase, ply }) => guest === me && phrase === "good_game" && ply !== null,
    );
    const due = isSeated(connection) && rivals && !said && !chat.muted;
    return due && phraseButton("good_game", () => chat.say({ phrase: "good_game" }));
  });
  chat.addEventListener("change", redraw);
  return place;
}
