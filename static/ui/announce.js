/** Words for screen readers only. */

import { h, topLayer } from "../browser/dom.js";

const region = h("div", { class: "visually-hidden", "aria-live": "polite", role: "log" });
document.body.append(region);

/** Screen readers ignore a live region outside the topmost dialog, and may miss one just moved. */
export function raiseAnnouncer() {
  if (region.parentNode !== topLayer()) topLayer().append(region);
}

/** @param {...string} sentences  Each but the last gets a full stop if it has none. */
export function announce(...sentences) {
  const text = sentences
    .map((each) => each.trim())
    .filter(Boolean)
    .reduce(
      (said, next) => (said ? `${said}${/[.!?…]$/.test(said) ? "" : "."} ${next}` : next),
      "",
    );
  raiseAnnouncer();
  region.append(h("p", null, text));
  while (region.childElementCount > 20) region.firstElementChild?.remove();
}
