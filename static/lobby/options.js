/** The table's options: a few presets, and the rest under More. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { lengthText } from "../seats/game-length.js";
import { botSpeedField, paceFields } from "../seats/pace-fields.js";
import { presetOf } from "../seats/presets.js";
import { isHost } from "../seats/roles.js";
import { optionChips } from "../seats/table-summary.js";
import { segmented, toggle } from "../ui/forms.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { evenOut } from "./even-out.js";
import { playersOf, presetChoice, presetWords } from "./presets.js";

/** @typedef {import("../api/types.js").Options} Options */

/**
 * @param {Options} options
 * @param {import("../api/types.js").Seat[]} taken
 * @param {boolean} publicTables  whether this server lists any
 * @param {(change: Partial<Options>) => unknown} set
 */
function fields(options, taken, publicTables, set) {
  const { rules } = options;
  /** @param {"shade_blocks" | "last_light"} rule */
  const ruleToggle = (rule) =>
    toggle(t(`option.${rule}`), t(`option.${rule}_help`), rules[rule], (on) =>
      set({ rules: { ...rules, [rule]: on } }),
    );
  /** @param {"hints" | "spectators" | "chances"} option */
  const optionToggle = (option) =>
    toggle(t(`option.${option}`), t(`option.${option}_help`), options[option], (on) =>
      set({ [option]: on }),
    );
  /** @type {Options["order"][]} */
  const orders = ["random", "seated"];
  return [
    h(
      "div",
      { class: "stack" },
      segmented(
        t("lobby.seats"),
        [2, 3, 4].map((count) => [count, count, count < taken.length]),
        options.seats,
        (seats) => set({ seats }),
      ),
      segmented(
        t("option.length"),
        /** @type {const} */ ([2, 3, 4]).map((revolutions) => [
          revolutions,
          t("summary.rounds", { count: revolutions * 6 }),
        ]),
        rules.revolutions,
        (revolutions) => set({ rules: { ...rules, revolutions } }),
      ),
      rules.revolutions === 2 && h("p", { class: "soft small" }, t("option.short_help")),
      segmented(
        t("option.order"),
        orders.map((order) => [order, t(`option.order_${order}`)]),
        options.order,
        (order) => set({ order }),
      ),
      paceFields(options.pace, (pace) => set({ pace })),
      taken.some(({ bot }) => bot) &&
        botSpeedField(options.bot_speed, (bot_speed) => set({ bot_speed })),
    ),
    h(
      "div",
      { class: "stack" },
      ruleToggle("shade_blocks"),
      ruleToggle("last_light"),
      optionToggle("hints"),
      optionToggle("spectators"),
      options.spectators && optionToggle("chances"),
      publicTables &&
        toggle(t("option.public"), t("option.public_help"), options.visibility === "public", (on) =>
          set({ visibility: on ? "public" : "private" }),
        ),
    ),
  ];
}

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {boolean} publicTables
 * @param {AbortSignal} signal
 */
export function optionsCard(connection, publicTables, signal) {
  const card = h("div", { class: "lobby-options card", "data-own": true });
  /**
   * Changes that the server has not confirmed yet, so that a second one made quickly builds on the first.
   * @type {Set<Partial<Options>>}
   */
  const pending = new Set();

  /** @param {Partial<Options>} change */
  async function set(change) {
    pending.add(change);
    redraw();
    await sendCommand(connection, { type: "configure", options: change });
    pending.delete(change);
    redraw();
  }

  function draw() {
    const { view } = connection;
    /** @type {Options} */
    const options = Object.assign({}, view.options, ...pending);
    const host = isHost(connection);
    const preset = presetOf(options);
    const length = lengthText(options, playersOf(view.seats));
    const chips = [
      ...optionChips({ ...options, even_out: false }, preset && presetWords(preset)),
      // One more tile would move the fields from under the host's finger.
      host && !preset && h("span", { class: "chip gold" }, length),
    ];
    return [
      presetChoice(options, view.seats, host ? set : null),
      evenOut(connection, options.even_out, (even_out) => set({ even_out })),
      host &&
        view.group_status === "belongs" &&
        !view.fixture &&
        toggle(t("option.friendly"), t("option.friendly_help"), options.friendly, (friendly) =>
          set({ friendly }),
        ),
      h(
        "details",
        { class: "fold" },
        h("summary", null, h("span", { class: "cluster" }, h("b", null, t("option.more")), chips)),
        !host && h("p", { class: "soft small" }, t("option.host_only")),
        h(
          "fieldset",
          { class: "option-fields", disabled: !host },
          fields(options, view.seats, publicTables, set),
        ),
      ),
    ];
  }

  /** @type {() => unknown} */
  const redraw = keepDrawn(connection, card, draw, signal);
  return card;
}
