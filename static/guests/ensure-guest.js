/** Watching needs no name, but talking and pointing do. */

import { t } from "../i18n/translate.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { becomeGuest, currentGuest, nameField } from "./guest.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * Ask an anonymous spectator for a name. False if they decline.
 * @param {TableConnection} connection
 */
export async function ensureGuest(connection) {
  if (connection.me) return true;
  // Another tab may have given the name already.
  if (await currentGuest().catch(() => null)) {
    await rejoin(connection);
    return true;
  }
  return promptDialog({
    title: t("table.who"),
    text: t("table.who_text"),
    fields: nameField(),
    confirm: t("continue"),
    async submit({ name }) {
      await becomeGuest(name);
      await rejoin(connection);
    },
  });
}

/**
 * Reconnect as whoever this browser is now.
 * @param {TableConnection} connection
 */
export function rejoin(connection) {
  connection.reconnect();
  return new Promise((resolve) => connection.on("view", resolve, { once: true }));
}
