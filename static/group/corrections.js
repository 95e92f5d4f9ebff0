/** For admins: which of the games that have begun count. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabels } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";
import { gameNotes, rulingNote } from "./history.js";

/** @param {import("./feed.js").GroupFeed} feed */
export async function openCorrections(feed) {
  const dialog = openDialog({ title: t("ruling.title") });

  /** @param {import("./feed.js").GroupTable} table */
  function row(table) {
    /** @param {boolean} counts */
    async function choose(counts) {
      const path = /** @type {const} */ (`/groups/${feed.id}/games/${table.id}`);
      await api("PATCH", path, { friendly: !counts }).catch(toastRefusal);
      await feed.refresh();
    }
    const state = table.status === "playing" && t("ruling.playing");
    const notes = [state, ...gameNotes(table), rulingNote(feed, table)].filter(Boolean);
    const players = seatLabels(table, table.seats);
    const control = toggle(players, notes.join(" · "), !table.options.friendly, choose);
    return h("li", { "data-key": table.id }, control);
  }

  function draw() {
    const games = [
      ...feed.open.filter(({ status }) => status === "playing"),
      ...feed.history.tables,
    ];
    render(
      dialog.body,
      h("p", { class: "soft" }, t("ruling.text")),
      h("ul", { class: "group-list" }, games.map(row)),
      feed.history.more &&
        button(t("group.more"), () => feed.showMoreHistory(), { kind: "quiet", icon: "down" }),
    );
  }
  feed.onChange(draw, dialog.signal);
  draw();
}
