/** What an open table does for a browser that has notifications turned on. */

import { listOf, t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { closeOutdated, notifyHere } from "../settings/push.js";

/** @typedef {import("../api/types.js").View} View */

/** @param {View} view */
const turnOf = ({ status, paused, game }) => String([status, paused, game?.turn, game?.round]);

/**
 * Call this with each view that the server sends.
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {{view: View, previous: View | null}} change
 */
export async function keepNotified({ me }, { view, previous }) {
  if (!previous) return;
  const turnPassed = turnOf(previous) !== turnOf(view);
  if (turnPassed && document.hidden) await notify(view, me);
  if (turnPassed || JSON.stringify(previous.seats) !== JSON.stringify(view.seats))
    await closeOutdated();
}

/**
 * A hidden page is still connected, so the server does not take its player for away. In a game
 * without a clock, it shows the notification itself.
 * @type {(view: View, me: string | null) => Promise<void>}
 */
async function notify(view, me) {
  const people = new Set(view.seats.flatMap(({ guest }) => guest ?? []));
  if (view.options.pace.kind !== "untimed" || people.size < 2 || !people.has(me ?? "")) return;
  const over = view.status === "finished";
  const seat = view.seats[view.game?.turn ?? 0];
  if (!over && (!view.game || view.paused || seat.bot || seat.guest !== me)) return;
  const players = listOf(view.seats.map((_, index) => seatLabel(view, index)));
  await notifyHere(over ? "result" : "turn", t(over ? "push.over" : "push.turn"), players, view.id);
}
