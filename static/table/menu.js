/** The table's menu. */

import { h } from "../browser/dom.js";
import { pause } from "../browser/retry.js";
import { nudgeOffer } from "../game/nudge.js";
import { addToGroup } from "../group/add-game.js";
import { goToGroup } from "../group/address.js";
import { addLabel } from "../group/at-table.js";
import { rejoin } from "../guests/ensure-guest.js";
import { t } from "../i18n/translate.js";
import { askSeat } from "../join/ask-seat.js";
import { isolate } from "../seats/names.js";
import { isSeated, seatsToAskFor } from "../seats/roles.js";
import { leave } from "../seats/seat-dialog.js";
import { openSettings } from "../settings/settings.js";
import { openSlowGames } from "../settings/slow-games.js";
import { sendCommand } from "../ui/table-binding.js";
import { deleteLabel, deleteTable, mayDelete } from "./deleting.js";
import { openMenuSheet } from "./menu-sheet.js";
import { openSharing } from "./sharing.js";
import { openStopping } from "./stopping.js";
import { isPlaying } from "./suggesting.js";
import { hasOptions, openOptions } from "./table-options.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** How long the menu waits for its last entry, which would move the others if it came later. */
const PATIENCE = 500;

/** @param {TableConnection} connection */
async function askSeatBack(connection) {
  const asked = await askSeat(connection.id, connection.view, seatsToAskFor(connection));
  if (asked) await rejoin(connection);
}

/**
 * @param {TableConnection} connection
 * @param {import("../group/tables-group.js").TablesGroup} tablesGroup
 */
export async function openMenu(connection, tablesGroup) {
  let deletable = false;
  const asked = mayDelete(connection).then((allowed) => (deletable = allowed));
  if (!isPlaying(connection)) await Promise.race([asked, pause(PATIENCE)]);

  const redraw = openMenuSheet(connection, t("table.menu"), (item) => {
    const { status, paused, rematch, options } = connection.view;
    const nudge = nudgeOffer(connection);
    const [group, adding] = [tablesGroup.own, addLabel(tablesGroup)];
    const playing = isPlaying(connection);
    const mayAsk = !rematch && seatsToAskFor(connection).some((seat) => seat.guest);
    return [
      h(
        "div",
        { class: "rows" },
        playing &&
          !paused &&
          item(t("menu.pause"), "pause", () => sendCommand(connection, { type: "pause" })),
        nudge && item(nudge.label, "bell", nudge.give),
        playing && options.pace.kind === "slow" && item(t("away.menu"), "calendar", openSlowGames),
        mayAsk && item(t("seat.ask"), "undo", askSeatBack),
        hasOptions(connection) && item(t("menu.options"), "clock", openOptions),
        item(t("menu.share"), "share", openSharing),
        group &&
          item(t("group_table.back", { name: isolate(group.name) }), "people", () =>
            goToGroup(group.id),
          ),
        adding && item(adding, "people", () => addToGroup(tablesGroup)),
        item(t("settings"), "settings", ({ id }) => openSettings(id)),
      ),
      h(
        "div",
        { class: "rows parting" },
        isSeated(connection) && status === "lobby" && item(t("people.free_seat"), "leave", leave),
        playing
          ? item(t("menu.stop"), "leave", () => openStopping(connection, asked))
          : deletable && item(deleteLabel(connection), "close", deleteTable),
      ),
    ];
  });
  asked.then(redraw);
}
