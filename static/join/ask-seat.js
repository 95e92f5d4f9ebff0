/** Asking for a seat: one's own after losing the cookie, or a bot's after coming late. */

import { api, isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goTo, reloadPage } from "../browser/history.js";
import { pause } from "../browser/retry.js";
import { tablePath } from "../browser/site.js";
import { becomeGuest, currentGuest, nameField } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { showNotice } from "../layout/notice.js";
import { newId } from "../net/outbox.js";
import { seatLabels } from "../seats/names.js";
import { button, select, textInput } from "../ui/controls.js";
import { field, toggle } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { openWaysBack } from "./ways-back.js";

/** @typedef {import("../api/types.js").Seat} Seat */
/** @typedef {{seats: Seat[]}} Seating */

const LOOK_EVERY = 3000;

/**
 * Each seat alone, and then each shared screen as a whole.
 * @param {Seat[]} seats
 */
function seatGroups(seats) {
  const screens = seats
    .filter(({ own }) => own)
    .map((first) => [first, ...seats.filter((seat) => seat.guest === first.guest && !seat.own)]);
  return [...seats.map((seat) => [seat]), ...screens.filter((screen) => screen.length > 1)];
}

/**
 * True once the request for a seat has been sent.
 * @param {string} id  the table's
 * @param {Seating | null} table  null where outsiders may not see who is playing
 * @param {Seat[]} [offered]  the seats to choose from
 */
export async function askSeat(id, table, offered = table?.seats ?? []) {
  const guest = await currentGuest().catch(() => null);
  const groups = seatGroups(offered);
  let nobodyToAsk = false;
  let seatId = 0;

  /** @param {Record<string, string>} fields */
  async function submit({ group: index, name, shared }) {
    const group = groups.at(Number(index));
    await becomeGuest(name, group?.[0].guest && !group[0].unnamed ? group[0].name : "");
    seatId = group?.[0].id ?? 0;
    const which = group
      ? { seat_id: seatId, all_seats: group.length > 1 }
      : { name, all_seats: Boolean(shared) };
    try {
      await api("POST", `/tables/${id}/commands`, {
        type: "ask_seat",
        id: newId(),
        lost: true,
        ...which,
      });
    } catch (error) {
      if (!isRefusal(error, "nobody_to_ask")) throw error;
      nobodyToAsk = true;
    }
  }

  const sent = await promptDialog({
    title: t("ask.title"),
    text: t("ask.text"),
    fields: table ? [groupField(table, groups), nameField(guest?.name)] : nameFields(),
    confirm: t("ask.confirm"),
    submit,
  });
  if (nobodyToAsk) await openWaysBack(id, seatId);
  return sent && !nobodyToAsk;
}

/**
 * @param {Seating} table
 * @param {Seat[][]} groups
 */
function groupField(table, groups) {
  /** @type {[number, string][]} */
  const choices = groups.map((group, index) => [index, seatLabels(table, group)]);
  return field(
    t("ask.which"),
    select(choices, 0, () => {}, { name: "group" }),
  );
}

function nameFields() {
  const shared = toggle(t("ask.shared"), "", false, () => {});
  shared.querySelector("input")?.setAttribute("name", "shared");
  return [field(t("ask.name"), textInput("name")), shared];
}

/**
 * The last table of this one's run of rematches. Null if it cannot be found or is barred.
 * @param {string} id
 */
export async function currentTable(id) {
  try {
    return (await api("GET", `/tables/${id}/current`)).id;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return null;
  }
}

/**
 * Ask for a seat, then wait for the answer: at the table if it allows spectators, or on this page.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {import("../api/types.js").Summary | null} table
 */
export async function askSeatFromOutside(main, id, table) {
  const current = (await currentTable(id)) ?? id;
  const known = current === id ? table : null;
  if (!(await askSeat(current, known))) return;
  if (!known?.options.spectators) {
    const back = button(t("ask.back"), () => reloadPage(), { kind: "quiet" });
    showNotice(main, t("ask.waiting"), t("ask.waiting_text"), h("span", { class: "dots" }), back);
    while (!(await waitIsOver(current))) await pause(LOOK_EVERY);
  }
  goTo(tablePath(current), "replace");
}

/** Whether the table lets this guest in, or has moved on to a rematch. @param {string} id */
async function waitIsOver(id) {
  try {
    await api("GET", `/tables/${id}`);
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return ((await currentTable(id)) ?? id) !== id;
  }
}
