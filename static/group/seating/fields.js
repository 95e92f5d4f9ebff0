/** What the dialogs that seat members share: who plays, and what. */

import { h } from "../../browser/dom.js";
import { t } from "../../i18n/translate.js";
import { lengthText } from "../../seats/game-length.js";
import { changeFor, PRESETS, presetOf } from "../../seats/presets.js";
import { optionWords } from "../../seats/table-summary.js";
import { select } from "../../ui/controls.js";
import { field, toggle } from "../../ui/forms.js";
import { labelOf, person } from "../labels.js";

/** @typedef {import("../feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../../api/types.js").Options} Options */

/**
 * A companion brings their keeper along, and goes with them.
 * @param {GroupFeed} feed
 * @param {string[]} chosen
 * @param {(guests: string[]) => unknown} choose
 * @param {string[]} fixed  those who cannot be ticked or unticked
 */
export function peoplePicker(feed, chosen, choose, fixed) {
  const boxes = feed.group.members.map(({ guest, keeper }) => {
    const checked = chosen.includes(guest);
    const screen = [guest, ...feed.companionsOf(guest).map((each) => each.guest)];
    const onchange = () =>
      choose(
        checked
          ? chosen.filter((each) => !screen.includes(each))
          : [...new Set([...chosen, keeper ?? guest, guest])],
      );
    const box = { type: "checkbox", checked, disabled: fixed.includes(guest), onchange };
    return h("label", { class: "pick" }, h("input", box), person(labelOf(feed, guest)));
  });
  return h("div", { class: "picks", role: "group", "aria-label": t("seating.who") }, boxes);
}

/**
 * @param {Options} options
 * @param {number} people  at the largest table
 * @param {(options: Options) => unknown} choose
 */
export function gameFields(options, people, choose) {
  const [players, chosen] = [{ people: Math.max(2, people), bots: 0 }, presetOf(options)];
  const withPreset = (/** @type {(typeof PRESETS)[number]} */ preset) => ({
    ...options,
    ...changeFor(preset, options),
  });
  /** @type {[string, string][]} */
  const choices = PRESETS.map((preset) => {
    const length = !preset.options.minutes && lengthText(withPreset(preset), players);
    return [preset.id, [t(`preset.${preset.id}`), length].filter(Boolean).join(" · ")];
  });
  if (!chosen) choices.unshift(["own", optionWords(options).join(" · ")]);
  /** @param {string} id */
  function pick(id) {
    const preset = PRESETS.find((each) => each.id === id);
    if (preset) choose(withPreset(preset));
  }
  return [
    field(t("seating.game"), select(choices, chosen?.id ?? "own", pick)),
    toggle(t("even.title"), "", options.even_out, (even_out) => choose({ ...options, even_out })),
    toggle(t("option.friendly"), t("option.friendly_help"), options.friendly, (friendly) =>
      choose({ ...options, friendly }),
    ),
  ];
}
