// Nudging whoever is on turn, and telling them of it.

import { t } from "../i18n/translate.js";
import { seatLabel, seatLabels } from "../seats/names.js";
import { mySeats } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { sendCommand } from "../ui/table-binding.js";
import { toast } from "../ui/toast.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** The nudge that this person could give now. @param {TableConnection} connection */
export function nudgeOffer(connection) {
  const { view, me } = connection;
  const [turn, own] = [view.game?.turn ?? -1, mySeats(connection)];
  const seat = view.status === "playing" && !view.paused && view.seats[turn];
  if (!seat || seat.bot || seat.guest === me || view.options.pace.kind === "live") return null;
  if (own.every(({ bot }) => bot) || own.some(({ id }) => view.nudged.includes(id))) return null;
  const name = seatLabel(view, turn);
  async function give() {
    if (seat && (await sendCommand(connection, { type: "nudge", seat_id: seat.id })))
      toast(t("nudge.given", { name }));
  }
  return { turn, label: t("nudge.give", { name }), give };
}

/** @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel} */
export function nudging({ table }) {
  const { connection } = table;
  connection.on("view", ({ view, previous }) => {
    const fresh = view.seats.filter(
      ({ id }) => view.nudged.includes(id) && !previous?.nudged.includes(id),
    );
    if (fresh.length > 0 && table.own.includes(view.game?.turn ?? -1))
      toast(t("nudge.got", { names: seatLabels(view, fresh) }));
  });
  return {
    seatButton(seat) {
      const offer = nudgeOffer(connection);
      return offer?.turn === seat && button(offer.label, offer.give, { icon: "bell" });
    },
  };
}
