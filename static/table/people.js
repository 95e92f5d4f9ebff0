/** Who is playing and who is watching, with the host's tools. */

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { isHost } from "../seats/roles.js";
import { canManage, canRemove, openSeat, removePerson, seatNotes } from "../seats/seat-dialog.js";
import { presenceMark } from "../seats/seat-status.js";
import { identify } from "../seats/speaker.js";
import { optionChips } from "../seats/table-summary.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/forms.js";
import { icon, iconButton } from "../ui/icons.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * @param {TableConnection} connection
 * @param {import("../api/types.js").Seat} seat
 * @param {number} index
 */
function seatRow(connection, seat, index) {
  const name = seatLabel(connection.view, index);
  const manage = () => openSeat(connection, seat.id);
  return h(
    "li",
    { "data-key": seat.id },
    treeIcon(seat.species),
    h(
      "div",
      null,
      h(
        "p",
        { class: "person-name" },
        h("b", { class: "truncate" }, name),
        presenceMark(connection, seat),
      ),
      h("p", { class: "soft small" }, seatNotes(connection, seat).join(" · ")),
    ),
    canManage(connection, seat) && iconButton("more", t("people.manage", { name }), manage),
  );
}

/**
 * @param {TableConnection} connection
 * @param {{guest: string, name: string}} watcher
 */
function watcherRow(connection, watcher) {
  const { guest } = watcher;
  const { name, mark, warn } = identify(connection, watcher);
  const muted = connection.view.muted.guests.includes(guest);
  const mute = () => sendCommand(connection, { type: "mute", guest, muted: !muted });
  const notes = [guest === connection.me && t("people.you"), muted && t("people.muted")];
  return h(
    "li",
    { "data-key": guest },
    icon("eye"),
    h(
      "div",
      null,
      h("p", { class: "truncate" }, name),
      warn && h("p", { class: "namesake small" }, mark),
      h("p", { class: "soft small" }, notes.filter(Boolean).join(" · ")),
    ),
    isHost(connection) && [
      iconButton(
        muted ? "mute" : "sound",
        t(muted ? "people.unmute" : "people.mute", { name }),
        mute,
      ),
      canRemove(connection, guest) &&
        iconButton("leave", t("people.remove", { name }), () =>
          removePerson(connection, guest, name),
        ),
    ],
  );
}

/** @param {TableConnection} connection */
function watchers(connection) {
  const { spectators: named, spectator_count: watching } = connection.presence;
  const unnamed = watching - named.length;
  return [
    h("h3", null, t("people.watching")),
    named.length > 0 &&
      h(
        "ul",
        { class: "people", "data-key": "watchers" },
        named.map((one) => watcherRow(connection, one)),
      ),
    unnamed > 0 && h("p", { class: "soft" }, t("people.unnamed", { count: unnamed })),
    watching === 0 && h("p", { class: "soft" }, t("people.nobody")),
  ];
}

/** @param {TableConnection} connection */
export function openPeople(connection) {
  const dialog = openDialog({ title: t("table.people") });
  /** @param {boolean} muted */
  const muteAll = (muted) => sendCommand(connection, { type: "mute", muted }).then(() => redraw());

  /** @type {() => unknown} */
  const redraw = keepDrawn(
    connection,
    dialog.body,
    () => [
      h(
        "ul",
        { class: "people" },
        connection.view.seats.map((seat, index) => seatRow(connection, seat, index)),
      ),
      h("div", { class: "cluster" }, optionChips(connection.view.options)),
      watchers(connection),
      isHost(connection) &&
        connection.view.options.spectators &&
        toggle(t("people.mute_spectators"), "", connection.view.muted.spectators, muteAll),
    ],
    dialog.signal,
  );
}
