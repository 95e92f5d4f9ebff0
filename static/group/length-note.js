/** A note on a game that was shorter or longer than usual. */

import { t } from "../i18n/translate.js";
import { roundsOf } from "../seats/table-summary.js";

/** @param {number} revolutions */
export function lengthNote(revolutions) {
  const count = roundsOf({ revolutions });
  return count !== roundsOf({}) && t("summary.rounds", { count });
}
