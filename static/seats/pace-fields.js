/** The fields for how fast people and bots play, in the lobby and during a game. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { select } from "../ui/controls.js";
import { field, segmented } from "../ui/forms.js";
import { durationText, paceText } from "./table-summary.js";

/** @typedef {import("../api/types.js").Pace} Pace */

/** @type {Record<Pace["kind"], Pace>} */
export const USUAL_PACES = {
  untimed: { kind: "untimed" },
  live: { kind: "live", bank: 600, increment: 15 },
  slow: { kind: "slow", days: 1 },
};
const BANKS = [1, 3, 5, 10, 15, 20, 30, 60].map((minutes) => minutes * 60);
const INCREMENTS = [0, 5, 10, 15, 30, 60];
/** In hours. */
const TURNS = [1, 2, 3, 4, 6, 8, 12, ...[1, 2, 3, 5, 7, 14].map((days) => days * 24)];

/** @type {(hours: number) => Extract<Pace, {kind: "slow"}>} */
export const slowPace = (hours) =>
  hours < 24 ? { kind: "slow", days: 0, hours } : { kind: "slow", days: hours / 24 };

/**
 * The API allows values between the usual ones, so the current one is always on offer.
 * @param {string} label
 * @param {number[]} usual
 * @param {number} current
 * @param {(value: number) => string} text
 * @param {(value: number) => unknown} choose
 */
function amount(label, usual, current, text, choose) {
  const values = [...new Set([...usual, current])].sort((a, b) => a - b);
  return field(
    label,
    select(
      values.map((value) => [value, text(value)]),
      current,
      choose,
    ),
  );
}

/**
 * @param {Extract<Pace, {kind: "slow"}>} pace
 * @param {(pace: Pace) => unknown} choose
 */
export const turnField = (pace, choose) => [
  amount(
    t("option.days"),
    TURNS,
    pace.hours ?? pace.days * 24,
    (hours) => paceText(slowPace(hours)),
    (hours) => choose(slowPace(hours)),
  ),
  h("p", { class: "soft small" }, t(pace.hours ? "option.hours_help" : "option.days_help")),
];

/**
 * @param {Pace} pace
 * @param {(pace: Pace) => unknown} choose
 */
export function paceFields(pace, choose) {
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("option.pace"),
      Object.values(USUAL_PACES).map(({ kind }) => [kind, t(`option.pace_${kind}`)]),
      pace.kind,
      (kind) => choose(USUAL_PACES[kind]),
    ),
    pace.kind === "live" &&
      h(
        "div",
        { class: "option-pair" },
        amount(t("option.bank"), BANKS, pace.bank, durationText, (bank) =>
          choose({ ...pace, bank }),
        ),
        amount(t("option.increment"), INCREMENTS, pace.increment, durationText, (increment) =>
          choose({ ...pace, increment }),
        ),
      ),
    pace.kind === "slow" && turnField(pace, choose),
    pace.kind !== "untimed" && h("p", { class: "soft small" }, t("option.timeout_help")),
  );
}

/** @typedef {import("../api/types.js").Options["bot_speed"]} BotSpeed */

/** @type {BotSpeed[]} */
const BOT_SPEEDS = ["slow", "normal", "fast", "instant"];

/**
 * @param {BotSpeed} speed
 * @param {(speed: BotSpeed) => unknown} choose
 */
export function botSpeedField(speed, choose) {
  return segmented(
    t("option.bot_speed"),
    BOT_SPEEDS.map((each) => [each, t(`option.bot_speed_${each}`)]),
    speed,
    choose,
  );
}
