/** About how long a game takes. docs/game-night.md gives the method, and what is only assumed. */

import { t } from "../i18n/translate.js";
import { roundsOf } from "./table-summary.js";

/** @typedef {import("../api/types.js").Pace} Pace */

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const SETUP_TURNS = 2;
/** Measured in bots' games, with the turn's end and without purchases. */
const ACTIONS_A_TURN = 2.5;
/** Assumed. All times here are seconds. */
const PERSONS_ACTION = 15;
const BOTS_ACTION = 1;
const SLOW_TURN = 4 * HOUR;
/** The server leaves this much for a turn, however empty the bank is. */
const LEAST_TURN = 10;
/** The hours of a day that a turn of hours is charged. */
const WAKING_HOURS = 14;

/**
 * How many days so many people's turns are likely to take, and how many if each takes all its time.
 * @type {(pace: Extract<Pace, {kind: "slow"}>, turns: number) => {days: number, most: number}}
 */
export function slowLength({ days, hours }, turns) {
  const most = turns * (hours ? hours / WAKING_HOURS : days);
  return { days: Math.ceil(Math.min((turns * SLOW_TURN) / DAY, most / 2)), most: Math.ceil(most) };
}

/** @type {(pace: Extract<Pace, {kind: "slow"}>, turns: number) => string} */
export function slowLengthText(pace, turns) {
  const { days, most } = slowLength(pace, turns);
  return t("length.days", { count: days, most });
}

/** Those of people, with the one that is on. @param {import("../api/types.js").View} view */
export function turnsLeft({ options, seats, log }) {
  const ended = log.filter(({ actions }) => /^(end|place)/.test(actions.at(-1) ?? ""));
  const played = ended.filter(({ seat }) => !seats[seat].bot).length;
  return seats.filter(({ bot }) => !bot).length * (roundsOf(options.rules) + SETUP_TURNS) - played;
}

/**
 * "About 50 min".
 * @param {Pick<import("../api/types.js").Options, "rules" | "pace">} options
 * @param {{people: number, bots: number}} players
 */
export function lengthText({ rules, pace }, { people, bots }) {
  const turns = roundsOf(rules) + SETUP_TURNS;
  if (pace.kind === "slow") return slowLengthText(pace, people * turns);
  const most =
    pace.kind === "live" ? pace.bank + turns * Math.max(pace.increment, LEAST_TURN) : Infinity;
  const person = Math.min(turns * ACTIONS_A_TURN * PERSONS_ACTION, most);
  const minutes = (people * person + bots * turns * ACTIONS_A_TURN * BOTS_ACTION) / MINUTE;
  return t("length.minutes", { minutes: Math.max(5, Math.round(minutes / 5) * 5) });
}
