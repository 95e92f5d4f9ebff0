/** A table in a few words and trees, for lists, invitations and the lobby. */

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { SUNS } from "../rules/light.js";
import { seatLabel } from "./names.js";
import { handicapMark } from "./terms.js";

/** @typedef {import("../api/types.js").Options} Options */

/** @param {number} seconds */
export function durationText(seconds) {
  return seconds % 60 === 0 && seconds > 0
    ? t("pace.minutes", { count: seconds / 60 })
    : t("pace.seconds", { count: seconds });
}

/** @param {import("../api/types.js").Pace} pace */
export function paceText(pace) {
  if (pace.kind === "untimed") return t("pace.untimed");
  if (pace.kind === "slow")
    return t(pace.hours ? "pace.hours" : "pace.days", { count: pace.hours ?? pace.days });
  return t("pace.clock", {
    bank: durationText(pace.bank),
    increment: durationText(pace.increment),
  });
}

/** @param {{revolutions?: number}} rules */
export const roundsOf = ({ revolutions = 3 }) => revolutions * SUNS;

/**
 * The game's length and pace, and whatever else is not as usual.
 * @param {Partial<Omit<Options, "rules">> & {rules: Partial<Options["rules"]>}} options
 */
export function optionWords({ rules, pace, hints, even_out, spectators, visibility, order }) {
  return [
    t("summary.rounds", { count: roundsOf(rules) }),
    pace && paceText(pace),
    rules.shade_blocks && t("summary.shade_blocks"),
    rules.last_light && t("summary.last_light"),
    even_out && t("summary.even_out"),
    hints && t("summary.hints"),
    order === "seated" && t("summary.seated_order"),
    spectators === false && t("summary.no_spectators"),
    visibility === "public" && t("summary.public"),
  ].flatMap((word) => word || []);
}

/**
 * @param {Options} options
 * @param {string[]} [told]  words that stand nearby already
 */
export const optionChips = (options, told = []) =>
  optionWords(options)
    .filter((word) => !told.includes(word))
    .map((word) => h("span", { class: "chip" }, word));

/**
 * What a group's table counts for.
 * @param {Pick<import("../api/types.js").Summary, "options" | "fixture">} table
 */
export function countingText({ options, fixture }) {
  if (options.friendly) return t("summary.friendly");
  if (!fixture) return t("summary.counted");
  return fixture.round ? t("summary.round", { round: fixture.round }) : t("summary.final");
}

/** @param {import("../api/types.js").Summary} table */
export function seatList(table) {
  const seats = table.seats.map((seat, index) =>
    h(
      "li",
      null,
      treeIcon(seat.species),
      h("span", { class: "whole-words" }, seatLabel(table, index)),
      handicapMark(seat),
    ),
  );
  return h("ul", { class: "seat-list" }, seats);
}

/** @param {Pick<import("../api/types.js").Summary, "fixture">} table */
export const isFinal = ({ fixture }) => fixture?.round === null;

/** @param {Pick<import("../api/types.js").Summary, "fixture" | "status" | "options" | "seats">} table */
export const freeSeats = (table) =>
  table.status === "lobby" && !isFinal(table) ? table.options.seats - table.seats.length : 0;
