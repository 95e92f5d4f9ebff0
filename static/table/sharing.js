/** The ways to take a table elsewhere: to spectators, a television, another device or a file. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { saveFile } from "../browser/save-file.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { isSeated } from "../seats/roles.js";
import { openDeviceLink } from "../settings/device-link.js";
import { watchLink } from "../share/watch-link.js";
import { openDialog } from "../ui/dialog.js";
import { openMenuSheet } from "./menu-sheet.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @param {TableConnection} connection */
async function downloadRecord({ id }) {
  const record = await api("GET", `/tables/${id}/record`);
  const file = new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" });
  // The table's id lets its holder watch, so it stays out of a file that may be passed on.
  saveFile(file, `photosynthesis-${new Date().toISOString().slice(0, 10)}.json`);
}

/** @param {TableConnection} connection */
async function showWatchLink(connection) {
  openDialog({ title: t("menu.watch_link"), content: await watchLink(connection.id) });
}

/** In a tab of its own, which can be cast while this one plays. @param {TableConnection} connection */
function openBigScreen({ id }) {
  open(`${tablePath(id)}?screen`, "_blank", "noopener");
}

/** @param {TableConnection} connection */
export function openSharing(connection) {
  openMenuSheet(connection, t("menu.share"), (item) =>
    h(
      "div",
      { class: "rows" },
      connection.view.options.spectators && item(t("menu.watch_link"), "eye", showWatchLink),
      item(t("menu.big_screen"), "screen", openBigScreen, t("menu.big_screen_help")),
      isSeated(connection) && item(t("menu.device"), "device", ({ id }) => openDeviceLink(id)),
      connection.view.game && item(t("menu.download"), "download", downloadRecord),
    ),
  );
}
