/** Choosing another pace to suggest in mid-game. */

import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { slowLengthText, turnsLeft } from "../seats/game-length.js";
import { paceFields } from "../seats/pace-fields.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { sendCommand } from "../ui/table-binding.js";

/** @param {import("../net/connection.js").TableConnection} connection */
export function suggestPace(connection) {
  const dialog = openDialog({ title: t("menu.pace") });

  /** @param {import("../api/types.js").Pace} pace */
  function draw(pace) {
    const same = JSON.stringify(pace) === JSON.stringify(connection.view.options.pace);
    const suggest = () => {
      dialog.close();
      return sendCommand(connection, { type: "ask_pace", pace });
    };
    render(
      dialog.body,
      h("p", { class: "soft" }, t("menu.pace_text")),
      paceFields(pace, draw),
      pace.kind === "slow" &&
        h("p", { class: "note" }, slowLengthText(pace, turnsLeft(connection.view))),
      button(t("menu.pace_confirm"), suggest, { kind: "primary", disabled: same }),
    );
  }
  draw(connection.view.options.pace);
}
