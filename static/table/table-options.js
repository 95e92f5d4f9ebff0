/** What can still be changed once a game has begun: by asking the others, or by the host. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { botSpeedField, USUAL_PACES } from "../seats/pace-fields.js";
import { isHost } from "../seats/roles.js";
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
  const overTheWeek = () => sendCommand(connection, { type: "ask_pace", pace: USUAL_PACES.slow });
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
          options.pace.kind !== "slow" &&
            item(t("menu.over_the_week"), "home", overTheWeek, t("menu.over_the_week_help")),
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
