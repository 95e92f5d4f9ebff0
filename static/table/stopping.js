/** The ways out of a running game. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { confirmWho } from "../seats/confirm-who.js";
import { seatLabels } from "../seats/names.js";
import { mySeats } from "../seats/roles.js";
import { leave } from "../seats/seat-dialog.js";
import { sendCommand } from "../ui/table-binding.js";
import { deleteLabel, deleteTable } from "./deleting.js";
import { openMenuSheet } from "./menu-sheet.js";
import { isPlaying, maySuggest } from "./suggesting.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** What abandoning would mean for those who cannot be asked. @param {TableConnection} connection */
function abandonText({ view, me }) {
  const company = view.seats.some(({ guest, bot }) => guest && guest !== me && !bot);
  const others = view.at_stake.map((seat) => view.seats[seat]).filter(({ guest }) => guest !== me);
  const unasked = others.filter(({ guest, bot }) => bot && !(company && guest));
  const names = seatLabels(view, unasked);
  if (unasked.length === 0) return t("menu.ask_abandon_text");
  const hasLost = !view.at_stake.some((seat) => view.seats[seat].guest === me);
  const overruling = !company && (hasLost || unasked.some(({ guest }) => guest));
  return t(overruling ? "menu.ask_abandon_alone" : "menu.ask_abandon_removed", { names });
}

/**
 * @param {"resign" | "ask_abandon"} type  the command
 * @returns {(connection: TableConnection) => Promise<unknown>}
 */
const afterConfirming = (type) => async (connection) => {
  const words = {
    title: t(`menu.${type}_title`),
    text: type === "resign" ? t("menu.resign_text") : abandonText(connection),
    confirm: t(`menu.${type}_confirm`),
  };
  const choices = mySeats(connection)
    .filter(({ bot }) => !bot)
    .map((seat) => [seat]);
  const chosen = await confirmWho(
    connection,
    choices,
    { ...words, danger: true },
    `menu.${type}_who`,
  );
  if (chosen) await sendCommand(connection, { type, seat_id: chosen[0].id });
};

/**
 * @param {TableConnection} connection
 * @param {Promise<boolean>} mayDelete
 */
export function openStopping(connection, mayDelete) {
  let deletable = false;
  const redraw = openMenuSheet(connection, t("menu.stop"), (item) =>
    h(
      "div",
      { class: "rows parting" },
      isPlaying(connection) && [
        item(t("menu.leave"), "leave", leave),
        connection.view.seats.length === 2 &&
          item(t("menu.resign"), "flag", afterConfirming("resign")),
      ],
      maySuggest(connection, "abandon") &&
        item(t("menu.ask_abandon"), "close", afterConfirming("ask_abandon")),
      deletable && item(deleteLabel(connection), "close", deleteTable),
    ),
  );
  mayDelete.then((allowed) => {
    deletable = allowed;
    redraw();
  });
}
