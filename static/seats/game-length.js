/** About how long a game takes. docs/game-night.md gives the method, and what is only assumed. */

import { t } from "../i18n/translate.js";
import { roundsOf } from "./table-summary.js";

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

/**
 * The time that one person is likely to take in all, and the most that their clock allows.
 * @param {import("../api/types.js").Pace} pace
 * @param {number} turns
 */
function personsTime(pace, turns) {
  if (pace.kind === "slow") return [turns * SLOW_TURN, turns * pace.days * DAY];
  const most =
    pace.kind === "live" ? pace.bank + turns * Math.max(pace.increment, LEAST_TURN) : Infinity;
  return [Math.min(turns * ACTIONS_A_TURN * PERSONS_ACTION, most), most];
}

/**
 * "About 50 min".
 * @param {Pick<import("../api/types.js").Options, "rules" | "pace">} options
 * @param {{people: number, bots: number}} players
 */
export function lengthText({ rules, pace }, { people, bots }) {
  const turns = roundsOf(rules) + SETUP_TURNS;
  const [likely, most] = personsTime(pace, turns).map((time) => time * people);
  if (pace.kind === "slow")
    return t("length.days", { days: Math.round(likely / DAY), most: most / DAY });
  const minutes = (likely + bots * turns * ACTIONS_A_TURN * BOTS_ACTION) / MINUTE;
  return t("length.minutes", { minutes: Math.max(5, Math.round(minutes / 5) * 5) });
}
