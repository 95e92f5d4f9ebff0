/** A finished game's results, as the server gives them, for lists, the ending and its picture. */

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "./names.js";
import { handicapMark } from "./terms.js";

/** @typedef {import("../api/types.js").PersonsResult} PersonsResult */

/** One for each seat, the best first. @param {PersonsResult[]} results */
const bestFirst = (results) =>
  results.filter((row) => !row.took_over).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));

/**
 * Why a seat is placed otherwise than by its score.
 * @param {PersonsResult[]} results
 * @param {(seat: number) => string} nameOf
 */
export const forfeitNotes = (results, nameOf) =>
  bestFirst(results).flatMap(({ seat, forfeit }) =>
    forfeit ? t(`outcome.${forfeit}`, { name: nameOf(seat) }) : [],
  );

/**
 * Why the game does not count for the people in it, where that is not plain.
 * @param {PersonsResult[]} results
 */
export function whyNotCounted(results) {
  const people = results.filter(({ guest }) => guest);
  const reason = people.some(({ counts }) => counts) ? null : people[0]?.why_not;
  return reason === "not_begun" || reason === "seat_given" ? reason : null;
}

/** @typedef {import("../api/types.js").Schemas["GroupTable" | "OwnSummary"]} Listed */

/** The players in the order that they finished, each with their score. @param {Listed} table */
export function finishers(table) {
  const players = bestFirst(table.results).map(({ seat, won, score }) =>
    h(
      "span",
      { class: `finisher ${won ? "winner" : ""}` },
      treeIcon(table.seats[seat].species),
      h("span", { class: "whole-words" }, seatLabel(table, seat)),
      score !== null && h("b", null, score),
      handicapMark(table.seats[seat]),
      won && h("span", { class: "visually-hidden" }, t("outcome.won")),
    ),
  );
  return h("span", { class: "finishers" }, players);
}

/** A few words for a list, beside the finishers. @param {Listed} table */
export function resultNotes(table) {
  const { results, result } = table;
  const forfeits = forfeitNotes(results, (seat) => seatLabel(table, seat));
  const reason = whyNotCounted(results);
  const early = forfeits.length === 0 && result && result.reason !== "completed";
  return [
    early && t(`outcome.ended_${result.reason}`),
    forfeits.join(" ").replace(/\.$/, ""),
    reason && t(reason === "seat_given" ? "outcome.not_counted_yet" : "outcome.not_counted"),
  ].filter(Boolean);
}
