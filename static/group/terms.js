/** Notes on a game that was not played on the usual terms. */

import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { roundsOf } from "../seats/table-summary.js";

/** @param {number} revolutions */
export function lengthNote(revolutions) {
  const count = roundsOf({ revolutions });
  return count !== roundsOf({}) && t("summary.rounds", { count });
}

/** @param {import("./feed.js").GroupTable} table */
export function handicapNote(table) {
  const handicaps = table.seats.flatMap(({ handicap }, index) =>
    handicap > 0 ? `${seatLabel(table, index)}\u00a0+${handicap}` : [],
  );
  return handicaps.length > 0 && t("group.handicaps", { handicaps: handicaps.join(", ") });
}
