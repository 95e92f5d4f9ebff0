/** What can still be changed once a game has begun: by asking the others, or by the host. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { slowLength, slowLengthText, turnsLeft } from "../seats/game-length.js";
import { botSpeedField, slowPace } from "../seats/pace-fields.js";
import { isHost } from "../seats/roles.js";
import { paceText } from "../seats/table-summary.js";
import { confirmDialog } from "../ui/dialog.js";
import { toggle } from "../ui/forms.js";
import { sendCommand } from "../ui/table-binding.js";
import { openMenuSheet } from "./menu-sheet.js";
import { suggestPace } from "./pace-dialog.js";
import { maySuggest } from "./suggesting.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @param {TableConnection} connection */
async function switchHintsOff(connection) {
  const sure = await confirmDialog({
    title: t("menu.hints_off_title"),
    text: t("menu.hints_off_text"),
    confirm: t("menu.hints_off"),
  });
  if (sure) await sendCommand(connection, { type: "configure", options: { hints: false } });
}

/** The longest first. Fewer hours than the last do not outlast a morning's work. */
const SLOW_PACES = [24, 12, 8, 6, 4].map(slowPace);
const WEEK = 7;

/**
 * It promises a week only with a pace that keeps the promise.
 * @type {(connection: TableConnection, item: import("./menu-sheet.js").Item) => HTMLElement}
 */
function overDays(connection, item) {
  const turns = turnsLeft(connection.view);
  const fitting = SLOW_PACES.find((each) => slowLength(each, turns).most <= WEEK);
  const pace = fitting ?? SLOW_PACES[SLOW_PACES.length - 1];
  const ask = () => sendCommand(connection, { type: "ask_pace", pace });
  const words = { pace: paceText(pace), length: slowLengthText(pace, turns) };
  const label = t(fitting ? "menu.over_the_week" : "menu.over_days");
  return item(label, "home", ask, t("menu.over_days_help", words));
}

/** A lobby has its own. @param {TableConnection} connection */
export const hasOptions = (connection) =>
  (isHost(connection) && connection.view.status !== "lobby") ||
  maySuggest(connection, "pace") ||
  mayAskForHints(connection);

/** @param {TableConnection} connection */
const mayAskForHints = (connection) =>
  !connection.view.options.hints && maySuggest(connection, "hints");

/** @param {TableConnection} connection */
export function openOptions(connection) {
  const askHints = () => sendCommand(connection, { type: "ask_hints" });
  /** Drawing again sets a refused switch back. @param {Partial<import("../api/types.js").Options>} options */
  const configure = (options) =>
    sendCommand(connection, { type: "configure", options }).then(() => redraw());

  function hostFields() {
    const { status, options, seats } = connection.view;
    const running = status === "playing";
    return [
      running &&
        seats.some(({ bot }) => bot) &&
        botSpeedField(options.bot_speed, (bot_speed) => configure({ bot_speed })),
      toggle(
        t("option.spectators"),
        t("option.spectators_help"),
        options.spectators,
        (spectators) => configure({ spectators }),
      ),
      running &&
        toggle(t("menu.chances"), "", options.chances, (chances) => configure({ chances })),
      options.visibility === "public" &&
        toggle(t("option.public"), "", true, () => configure({ visibility: "private" })),
    ];
  }

  /** @type {() => unknown} */
  const redraw = openMenuSheet(connection, t("menu.options"), (item) => {
    const { status, options } = connection.view;
    return [
      h(
        "div",
        { class: "rows" },
        maySuggest(connection, "pace") && [
          options.pace.kind !== "slow" && overDays(connection, item),
          item(t("menu.pace"), "clock", suggestPace),
        ],
        mayAskForHints(connection) &&
          item(t("menu.hints_on"), "bot", askHints, t("menu.hints_on_help")),
        status === "playing" &&
          options.hints &&
          isHost(connection) &&
          item(t("menu.hints_off"), "bot", switchHintsOff),
      ),
      isHost(connection) && hostFields(),
    ];
  });
}
