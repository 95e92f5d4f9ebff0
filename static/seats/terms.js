/** What sets a seat apart: its handicap and its help, in words. */

import { lightIcon } from "../art/emblems.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";

/** @typedef {import("../api/types.js").Seat} Seat */

export const ANSWERS = /** @type {const} */ (["new", "some", "well"]);

/** @param {Seat} seat */
export const helpWords = ({ help }) =>
  [
    help?.hints && t("terms.hints"),
    help?.takebacks && t("terms.takebacks"),
    help && help.time !== "usual" && t(`terms.time_${help.time}`),
  ].flatMap((word) => word || []);

/** A sun and "+9", or nothing. @param {{handicap: number}} seat */
export function handicapMark({ handicap }) {
  const label = t("terms.light", { count: handicap });
  const named = { class: "handicap-mark extra", role: "img", "aria-label": label, title: label };
  return handicap > 0 && h("span", named, lightIcon(), `+${handicap}`);
}

/** Whether nothing but their own word tells how well this person plays. @param {Seat} seat */
export const isUnknown = ({ guest, basis }) => Boolean(guest) && basis?.games === 0;

/** @param {Seat} seat */
export const isUnanswered = (seat) => isUnknown(seat) && !seat.basis?.experience;
