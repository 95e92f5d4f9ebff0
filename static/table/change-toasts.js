/** Says what changed at a table, where the change alone is easy to miss. */

import { listOf, refusalText, t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { guestLabel } from "../seats/roles.js";
import { helpWords } from "../seats/terms.js";
import { toast } from "../ui/toast.js";
import { describeOutcomes } from "./request-words.js";

/** @typedef {import("../api/types.js").View} View */
/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * @param {View} before
 * @param {View} view
 * @param {string | null} me
 */
function* describeChanges(before, view, me) {
  for (const [index, seat] of view.seats.entries()) {
    const old = before.seats.find(({ id }) => id === seat.id);
    const name = seatLabel(view, index);
    const more = old && view.game ? helpWords(seat).filter((w) => !helpWords(old).includes(w)) : [];
    if (more.length) yield t("changed.help", { name, help: listOf(more) });
    if (!old) {
      if (seat.guest && seat.guest !== me) yield t("changed.joined", { name });
    } else if (seat.guest && seat.guest !== old.guest) {
      yield seat.guest === me ? t("changed.seat_yours") : t("changed.back", { name });
    } else if (seat.guest !== me || !me) {
      if (seat.bot && !old.bot)
        yield t("seat.bot_plays_for", { name: seatLabel(before, before.seats.indexOf(old)) });
      if (old.held && !seat.held) yield t("changed.in", { name });
      if (old.bot && !seat.bot) yield t("changed.back", { name });
    }
  }
  for (const [index, old] of before.seats.entries()) {
    const gone = !view.seats.some(({ id }) => id === old.id);
    if (!gone || !old.guest) continue;
    if (old.guest !== me)
      yield t(old.held ? "changed.out" : "changed.left", { name: seatLabel(before, index) });
    else if (old.held && view.game) yield t("changed.without_you");
  }
  if (view.host && view.host !== before.host) {
    yield view.host === me
      ? t("changed.you_host")
      : t("changed.host", { name: guestLabel(view, view.host) });
  }
  if (before.status === "playing" && view.options.hints !== before.options.hints)
    yield t(view.options.hints ? "changed.hints_on" : "changed.hints_off");
  for (const entry of view.log.slice(before.log.length))
    if (entry.timeout || entry.planned) yield timeoutText(view, entry, me);
}

/** @type {(view: View, entry: import("../api/types.js").LogEntry, me: string | null) => string} */
function timeoutText(view, { seat, planned }, me) {
  const mine = view.seats.filter(({ guest }) => me && guest === me);
  const whose = mine.length === 1 && mine[0] === view.seats[seat] ? "_mine" : "";
  return t(`changed.${planned ? "planned" : "timeout"}${whose}`, { name: seatLabel(view, seat) });
}

/** This person's latest turn, if it ran out. @param {TableConnection} connection */
function lostTurn({ view, me }) {
  const last = view.log.filter(({ seat }) => me && view.seats[seat].guest === me).at(-1);
  return last?.timeout || last?.planned ? last : null;
}

/** Someone who was away hears of it when they come back. @param {TableConnection} connection */
export function toastLostTurn(connection) {
  const lost = connection.view.status === "playing" && lostTurn(connection);
  if (lost) toast(timeoutText(connection.view, lost, connection.me));
}

/** @type {(connection: TableConnection, previous: View, view: View) => void} */
export function toastChanges(connection, previous, view) {
  for (const text of describeChanges(previous, view, connection.me)) toast(text);
  if (view.settled.at(-1)?.id === previous.settled.at(-1)?.id) return;
  for (const text of describeOutcomes(connection, previous, view)) toast(text);
}

/**
 * Says why queued commands were dropped, once there is someone to read it.
 * @param {TableConnection} connection
 * @param {import("../net/outbox.js").Dropped} dropped
 */
export async function toastDropped(connection, { refusal, moves }) {
  const tooLate = moves > 0 && lostTurn(connection);
  if (document.hidden)
    await new Promise((shown) =>
      document.addEventListener("visibilitychange", shown, { once: true }),
    );
  const what = moves ? t("status.dropped_moves", { count: moves }) : t("status.dropped");
  const why = tooLate ? t("status.too_late") : refusalText({ code: "", ...refusal });
  toast(`${what} ${why}`, "error");
}
