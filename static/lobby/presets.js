/** The choice of a preset, each with about how long it takes for those at the table. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { lengthText } from "../seats/game-length.js";
import { changeFor, PRESETS, presetOf } from "../seats/presets.js";
import { optionWords } from "../seats/table-summary.js";

/** @typedef {import("../api/types.js").Options} Options */
/** @typedef {import("../api/types.js").Seat} Seat */

/** A host who is still alone waits for at least one more. @param {Seat[]} seats */
export function playersOf(seats) {
  const bots = seats.filter(({ bot }) => bot).length;
  return { people: Math.max(2, seats.length) - bots, bots };
}

/** All that is unusual in what a preset sets. @param {import("../seats/presets.js").Preset} preset */
export const presetWords = ({ options }) => (options.minutes ? [] : optionWords(options));

/**
 * The host has them all to choose from. The others see the one that the table has.
 * @param {Options} options
 * @param {Seat[]} seats
 * @param {((change: Partial<Options>) => unknown) | null} set  for the host
 */
export function presetChoice(options, seats, set) {
  const [chosen, players] = [presetOf(options), playersOf(seats)];

  /** @param {import("../seats/presets.js").Preset} [preset]  none, for the table's own mix */
  function tile(preset) {
    const change = preset && changeFor(preset, options);
    const checked = preset === chosen;
    const fitted = preset?.options.minutes;
    const words = fitted ? [t("preset.fitted")] : preset ? presetWords(preset) : [];
    const radio = { type: "radio", name: "preset", checked, onchange: () => set?.(change ?? {}) };
    return h(
      set ? "label" : "div",
      { class: `preset ${checked ? "chosen" : ""}`, "data-key": preset?.id },
      set && h("input", radio),
      h("b", null, t(`preset.${preset?.id ?? "own"}`)),
      h(
        "span",
        null,
        fitted ? t("preset.at_most") : lengthText({ ...options, ...change }, players),
      ),
      words.map((word) => h("small", { class: "soft" }, word)),
    );
  }

  const tiles = set ? PRESETS.map(tile) : tile(chosen);
  const title = t("preset.title", { count: players.people + players.bots });
  return h(
    "fieldset",
    { class: "presets" },
    h("legend", null, h("h2", null, title)),
    h("div", null, tiles),
  );
}
