/** Confirming what one person does. A shared screen is asked who that is. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { seatLabels } from "./names.js";
import { mySeats } from "./roles.js";

/** @typedef {import("../api/types.js").Seat} Seat */

/**
 * The seats that were chosen, or null.
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {Seat[][]} choices
 * @param {Parameters<typeof confirmDialog>[0]} question
 * @param {string} key  the message for a choice's button, with `name` and `count`
 * @returns {Promise<Seat[] | null>}
 */
export async function confirmWho(connection, choices, question, key) {
  if (mySeats(connection).length === 1) return (await confirmDialog(question)) ? choices[0] : null;
  return new Promise((resolve) => {
    const rows = choices.map((seats) => {
      const label = t(key, { name: seatLabels(connection.view, seats), count: seats.length });
      const choose = () => {
        resolve(seats);
        dialog.close();
      };
      return button(label, choose, { kind: question.danger ? "danger" : "primary" });
    });
    const cancel = button(t("cancel"), () => dialog.close());
    const content = [h("p", null, question.text), h("div", { class: "stack" }, rows, cancel)];
    const dialog = openDialog({ title: question.title, content, onClose: () => resolve(null) });
  });
}
