/** A table as it is shown to someone who has come to sit down. */

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { becomeGuest, nameField } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { guestLabel } from "../seats/roles.js";
import { freeSeats, optionChips, seatList } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { form, formError, submitButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { askSeatFromOutside } from "./ask-seat.js";
import { NO_SEAT, takeSeat } from "./invites.js";

/** @typedef {import("../api/types.js").Summary} Summary */
/**
 * @typedef {object} Visit
 * @property {string} [knownName]
 * @property {() => unknown} again  looks at the table anew
 */

/** @type {(main: HTMLElement, table: Summary, visit: Visit) => void} */
export const showInvitation = (main, table, visit) =>
  freeSeats(table) > 0 ? offerSeat(main, table, visit) : explainNoSeat(main, table, visit.again);

/** @type {(main: HTMLElement, table: Summary, visit: Visit) => void} */
function offerSeat(main, table, { knownName, again }) {
  /** @param {Record<string, string>} fields */
  async function sit({ name }) {
    await becomeGuest(name);
    try {
      await takeSeat(table.id);
      goTo(tablePath(table.id), "replace");
    } catch (error) {
      if (!isRefusal(error, ...NO_SEAT)) throw error;
      await again();
    }
  }

  const host = guestLabel(table, table.host);
  return showNotice(
    main,
    host ? t("join.invited_by", { name: host }) : t("join.invited"),
    knownName ? t("join.what") : `${t("join.what")} ${t("join.new")}`,
    seatList(table),
    h("p", { class: "cluster" }, optionChips(table.options)),
    form(sit, nameField(knownName), formError(), submitButton(t("join.sit"), "primary large")),
    h(
      "div",
      { class: "notice-links" },
      watchLink(table, t("join.just_watch"), "quiet"),
      seatBack(main, table),
    ),
  );
}

/**
 * @param {HTMLElement} main
 * @param {Summary} table
 * @param {() => unknown} again
 */
function explainNoSeat(main, table, again) {
  const { status, options } = table;
  const watch = t(status === "finished" ? "join.see_result" : "join.watch");
  return showNotice(
    main,
    t(`join.${status}`),
    t(options.spectators ? `join.${status}_text` : "join.no_spectators"),
    seatList(table),
    watchLink(table, watch, "primary large"),
    status === "lobby" && button(t("join.look_again"), again),
    h("div", { class: "notice-links" }, seatBack(main, table), homeLink("quiet")),
  );
}

/**
 * @param {Summary} table
 * @param {string} label
 * @param {string} kind
 */
function watchLink(table, label, kind) {
  const link = { class: `button ${kind}`, href: tablePath(table.id) };
  return table.options.spectators && h("a", link, icon("eye"), label);
}

/**
 * @param {HTMLElement} main
 * @param {Summary} table
 */
function seatBack(main, table) {
  const late = table.status === "playing" && table.seats.some((seat) => !seat.guest);
  return button(
    t(late ? "seat.ask" : "seat.lost"),
    () => askSeatFromOutside(main, table.id, table),
    { kind: "quiet" },
  );
}
