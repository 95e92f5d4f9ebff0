/** After a game: who had extra light, and at an evened table how the result has moved that. */

import { h } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";

/** @param {import("../api/types.js").View} view */
export function handicapNews(view) {
  const next = view.next_handicaps;
  const moved = view.seats.some(({ handicap }, index) => next && next[index] !== handicap);
  const figures = view.seats.flatMap(({ handicap }, index) => {
    const coming = next?.[index] ?? handicap;
    const figure = coming === handicap ? `+${handicap}` : `+${handicap}\u00a0→\u00a0+${coming}`;
    return handicap || coming ? `${seatLabel(view, index)}\u00a0${figure}` : [];
  });
  if (!next && !figures.length) return null;
  const kind = moved ? "moved" : !next ? "played" : figures.length ? "stay" : "none";
  const text = t(`end.handicaps_${kind}`, { list: listOf(figures) });
  return h("p", { class: "rematch-news soft", "data-key": "handicaps" }, text);
}
