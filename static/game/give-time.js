// Giving another player a minute, and telling the table of it.

import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { sendCommand } from "../ui/table-binding.js";
import { toast } from "../ui/toast.js";

/** @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel} */
export function giveTime({ table }) {
  const { connection } = table;
  const isMine = (/** @type {number} */ seat) =>
    table.own.includes(seat) && connection.view.seats[seat].own;

  connection.on("view", ({ view, previous }) => {
    const gift = view.time_given;
    if (!gift || gift.version === previous?.time_given?.version) return;
    const seats = [gift.by, gift.to].map((id) => view.seats.findIndex((seat) => seat.id === id));
    const [by, to] = seats.map((seat) => seatLabel(view, seat));
    const whose = isMine(seats[0]) ? "given" : isMine(seats[1]) ? "got" : "seen";
    toast(t(`game.minute.${whose}`, { by, to }));
  });

  /** @param {number} seat */
  function seatButton(seat) {
    const { options, seats } = connection.view;
    const { id, bot, help } = seats[seat];
    const timed = options.pace.kind === "live" && !bot && help?.time !== "unlimited";
    if (!timed || table.finished || table.own.length === 0 || isMine(seat)) return null;
    const give = () => sendCommand(connection, { type: "give_time", seat_id: id });
    return button(t("game.minute"), give, { icon: "clock" });
  }

  return { seatButton };
}
