/** The choice of a preset, each with about how long it takes for those at the table. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { lengthText } from "../seats/game-length.js";
import { changeFor, presetOf, presetsFor } from "../seats/presets.js";
import { optionWords } from "../seats/table-summary.js";

/** @typedef {import("../api/types.js").Options} Options */
/** @typedef {import("../api/types.js").Seat} Seat */

/** A host who is still alone waits for at least one more. @param {Seat[]} seats */
export function playersOf(seats) {
  const bots = seats.filter(({ bot }) => bot).length;
  return { people: Math.max(2, seats.length) - bots, bots };
}

/** What a preset says of itself: all that is unusual in what it sets, but for the switch below. */
export const presetWords = (/** @type {import("../seats/presets.js").Preset} */ { options }) =>
  optionWords({ ...options, even_out: false });

/**
 * The host has them all to choose from. The others see the one that the table has.
 * @param {Options} options
 * @param {Seat[]} seats
 * @param {((change: Partial<Options>) => unknown) | null} set  for the host
 */
export function presetChoice(options, seats, set) {
  const players = playersOf(seats);
  const chosen = presetOf(options, players.people);

  /** @param {import("../seats/presets.js").Preset} [preset]  none, for the table's own mix */
  function tile(preset) {
    const change = preset && changeFor(preset, options);
    const checked = preset?.id === chosen?.id;
    const radio = { type: "radio", name: "preset", checked, onchange: () => set?.(change ?? {}) };
    return h(
      set ? "label" : "div",
      { class: `preset ${checked ? "chosen" : ""}`, "data-key": preset?.id },
      set && h("input", radio),
      h("b", null, t(`preset.${preset?.id ?? "own"}`)),
      h("span", null, lengthText({ ...options, ...change }, players)),
      preset && presetWords(preset).map((word) => h("small", { class: "soft" }, word)),
    );
  }

  const tiles = set ? presetsFor(players.people).map(tile) : tile(chosen);
  const title = t("preset.title", { count: players.people + players.bots });
  return h(
    "fieldset",
    { class: "presets" },
    h("legend", null, h("h2", null, title)),
    h("div", null, tiles),
  );
}
