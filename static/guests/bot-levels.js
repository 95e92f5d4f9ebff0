/** The choice of a bot's level. */

import { api } from "../api/http.js";
import { recall, remember } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { LADDER } from "../rules/numbers.js";
import { select } from "../ui/controls.js";

/** @typedef {import("../api/types.js").Level} Level */

/** The level that this browser chose last. @returns {Level} */
export function chosenLevel() {
  const level = recall("level", LADDER[0]);
  return LADDER.includes(level) ? level : LADDER[0];
}

/** @param {Level} level */
export const chooseLevel = (level) => remember("level", level);

/** @type {(level: Level) => string} */
export const levelLabel = (level) => `${LADDER.indexOf(level) + 1} · ${t(`level.${level}`)}`;

/**
 * A list of the levels, which sets `chosenLevel`.
 * @param {boolean} known  whether there is a guest, whose record against each level is then shown
 */
export function levelSelect(known) {
  const choices = LADDER.map(
    (level) => /** @type {[Level, string]} */ ([level, levelLabel(level)]),
  );
  const list = select(choices, chosenLevel(), chooseLevel, { "aria-label": t("level.choose") });
  // The list is as usable without the record.
  if (known) showRecord(list).catch(() => {});
  return list;
}

/** @param {HTMLSelectElement} list */
async function showRecord(list) {
  for (const { level, games, wins } of (await api("GET", "/me/results")).bots) {
    const record = t("level.record", { wins, games });
    list.options[LADDER.indexOf(level)].text = `${levelLabel(level)} (${record})`;
  }
}
